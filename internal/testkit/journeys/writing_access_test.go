package journeys

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEachOfTheEditorsToolsIsAccessible(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	sample := b.PostEveryBlock("en")
	openEditor(tab, b, b.Draft("Rain", "<ul><li><input type=checkbox> Read</li></ul>"+sample.Content).ID)
	tab.WaitFor(editorBody + " math")
	tab.Click(editorBody + " h2")
	write(tab, "‹Shift+Home›")
	tab.WaitFor("#rd-toolbar")
	for _, tool := range []struct{ keys, shows string }{
		{"‹Alt+F10›", "#rd-toolbar :focus"},
		{"‹Escape›‹Ctrl+k›", "#rd-link-articles"},
		{"‹Escape›‹Ctrl+.›", "#rd-block-menu :focus"},
		{"‹Escape›‹Ctrl+Enter›/", "#rd-insert"},
		{"code\n‹Alt+F10›", "#rd-inspector :focus"},
		{"‹Escape›‹Ctrl+Alt+o›‹Ctrl+f›rain", "#rd-outline"},
		{"‹Ctrl+/›", "#rd-shortcuts"},
	} {
		write(tab, tool.keys)
		tab.WaitFor(tool.shows)
		assert.Empty(t, faultsOf(t, tab), tool.shows)
	}
	write(tab, "‹Escape›")
	saveNow(tab)
	openEditor(tab, b, sample.ID)
	tab.WaitFor("#rd-live math")
	assert.Empty(t, faultsOf(t, tab))
}

func TestOnAPhoneTheToolsSitAboveTheKeyboard(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	tab.SetViewport(360, 700)
	openEditor(tab, b, b.Draft("Tides", "<p>Words</p>").ID)
	tab.Type(editorBody, "")
	// A phone's keyboard shrinks what is in sight, and leaves the page as large as it was.
	tab.Eval(`Object.defineProperty(visualViewport, "height", {value: 400});
		visualViewport.dispatchEvent(new Event("resize"))`, nil)
	tab.WaitUntil(`document.getElementById("rd-toolbar").getBoundingClientRect().bottom === 400`)
	tab.WaitUntil(`document.querySelector("` + toolbarButton("image") + `").getBoundingClientRect().right < 360`)
	assert.Equal(t, "Draft", tab.Text(".standing"))

	var small []string
	tab.Eval(`[...document.querySelectorAll("#rd-editor :is(button, a, select)")].filter((control) =>
		control.checkVisibility() && Math.min(control.offsetWidth, control.offsetHeight) < 44)
		.map((e) => e.outerHTML)`, &small)
	assert.Empty(t, small)
}
