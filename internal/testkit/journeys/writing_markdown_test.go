package journeys

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

func TestWritingInMarkdown(t *testing.T) {
	t.Parallel()
	inEachBrowser(t, func(t *testing.T, b *apptest.Blog, tab *browsertest.Tab) {
		openEditor(tab, b, b.Draft("Notes", "<h2>Head</h2>").ID)
		tab.SetValue("#rd-format", "markdown")
		tab.WaitText("#rd-live h2", "Head")
		tab.Type(editorMarkdown, "")
		write(tab, "‹Ctrl+a›これは**「大事」**です\n\n- [x] done\nnext\n\n/table\na\t\t\tb‹Ctrl+End›\n\n"+
			"‹Ctrl+k›example.com\n")
		tab.WaitText("#rd-live a[href='https://example.com']", "example.com")
		assert.Equal(t, []string{"「大事」", "a"}, []string{tab.Text("#rd-live strong"), tab.Text("#rd-live th")})
		assert.Equal(t, "b", tab.Text("#rd-live td"), "Tab goes to the next cell")
		assert.Equal(t, 2, tab.Count("#rd-live [type=checkbox]"), "Enter continues the list")
		assert.Equal(t, "「大事」", strings.Trim(tab.Text(editorMarkdown+" .md-strong:not(.md-mark)"), "*"))
		saveNow(tab)
		typed := bodyOf(tab)
		assert.Equal(t, typed, b.Stored(1).Source)

		tab.Reload()
		tab.WaitText("#rd-live strong", "「大事」")
		assert.Equal(t, typed, bodyOf(tab))
	})
}

func TestThePreviewFollowsTheCaret(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	openEditor(tab, b, b.PostMarkdown("Long", strings.Repeat("The tide rises.\n\n", 200)+"## Last").ID)
	const isLastInSight = `document.querySelector("#rd-live h2").getBoundingClientRect().bottom < innerHeight`
	tab.WaitUntil("!(" + isLastInSight + ")")
	tab.Type(editorMarkdown, "!")
	tab.WaitUntil(isLastInSight)
}

func TestSwitchingFormatLosesNothingAndWarnsOfHTML(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	const more = "| a |\n|---|\n| b |\n\n- [x] done\n\n"
	before := b.PostMarkdown("Rain", more+b.PostEveryBlock("en").Source)
	openEditor(tab, b, before.ID)

	tab.SetValue("#rd-format", "html")
	tab.Click(editorBody + " h2")
	tab.Keys("Ω")
	tab.SetValue("#rd-format", "markdown")
	tab.WaitFor(editorMarkdown)
	assert.NotRegexp(t, "<[a-z]", bodyOf(tab))
	tab.Click("#rd-update")
	tab.WaitUntil(`document.getElementById("rd-publishing").open || document.querySelector("#rd-toast a")`)
	tab.Eval(`document.querySelector("#rd-publishing[open] #rd-publish-confirm")?.click()`, nil)
	tab.WaitText("#rd-toast", "Updated")
	// A paragraph's lines are joined.
	after := strings.Replace(b.Stored(before.ID).Content, "Ω", "", 1)
	assert.Equal(t, strings.Fields(before.Content), strings.Fields(after))

	const terms = "<dl><dt>Neap</dt><dd>Weak</dd></dl>"
	openEditor(tab, b, b.Draft("Terms", terms).ID)
	tab.SetValue("#rd-format", "markdown")
	tab.WaitText("#rd-kept-as-html", "<dl>")
	tab.Press("Escape")
	tab.WaitFor(editorBody + ":focus")
	assert.Equal(t, []string{"html", terms}, []string{tab.Value("#rd-format"), bodyOf(tab)})
}
