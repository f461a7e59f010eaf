package journeys

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

func TestNothingInAnArticleIsHiddenOrSqueezedOnADarkPhone(t *testing.T) {
	t.Parallel()
	b, tab := apptest.New(t), browsertest.New(t).NewTab()
	const pixel = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEAAAAALAAAAAABAAEAAAIBRAA7"
	article := b.Post("Phone", `<pre><code>sudo apt-get install redis-server now</code></pre><img alt="" src="`+pixel+`">`+
		"<table><tr>"+strings.Repeat("<td>1</td>", 7)+"<td>A note that is about as long as a sentence is.</td></tr></table>")
	tab.SetViewport(390, 800)
	tab.SetDark(true)
	tab.Go(b.URL + article.Path())
	tab.WaitFor(".code-block")

	measure := func(selector, side string) (pixels float64) {
		tab.Eval(`document.querySelector("`+selector+`").getBoundingClientRect().`+side, &pixels)
		return pixels
	}
	assert.LessOrEqual(t, measure(".code-block button", "bottom"), measure("pre code", "top"))
	assert.Less(t, measure(".prose tr", "height"), 100.0)
	assert.LessOrEqual(t, measure(".table-scroll", "right"), 390.0)

	var backing string
	tab.Eval(`getComputedStyle(document.querySelector(".prose img")).backgroundColor`, &backing)
	assert.Equal(t, "rgb(243, 239, 231)", backing)
}
