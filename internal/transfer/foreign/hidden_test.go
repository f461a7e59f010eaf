package foreign_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/transfer/foreign"
)

func TestHiddenWordsAndPicturesAreFound(t *testing.T) {
	for _, text := range []string{
		`<p style="color:red; DISPLAY : None !important">a</p>`, `<div HIDDEN><div></div><b>a</b></div>`,
		`<span style='visibility:hidden'>a</span>`, `<img hidden src="a.jpg">`, `<ul><li hidden>a<li>b</ul>`,
	} {
		assert.True(t, foreign.HidesContent(text), text)
	}
	for _, text := range []string{
		`<p>hidden, display:none</p>`, `<p aria-hidden="true" style="overflow:hidden">a</p>`, `<p hidden> </p>a`,
		`<input hidden>a`, `<img src="a.gif" width="1" style="display:none">a`, `<p hidden="until-found">a</p>`,
		`<div hidden><script>a()</script></div>`, `<iframe style="visibility:hidden"></iframe>a`,
	} {
		assert.False(t, foreign.HidesContent(text), text)
	}
}
