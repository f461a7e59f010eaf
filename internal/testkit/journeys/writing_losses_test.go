package journeys

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPastedMarkdownKeepsItsWordsOrNamesThem(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	openEditor(tab, b, b.Draft("Notes", "").ID)
	tab.Type(editorBody, "")
	pasteText(tab, "---\ntitle: A\n---\n## Notes\n\nPut <script> and `<b>` last.\n\n<!-- ask -->\n\nVec<String>", "")
	tab.WaitText("#rd-toast", "<!-- ask -->")
	tab.WaitFor(editorBody + " h2")
	assert.Regexp(t, `(?s)language-yaml">title: A.*<h2>Notes</h2>.*Put &lt;script&gt; and <code>&lt;b&gt;</code> last.*`+
		`Vec&lt;String&gt;`, bodyOf(tab))

	setBody(tab, "")
	write(tab, "/table\n")
	pasteText(tab, "a\tb", "<table><tr><td>a</td><td>b</td></tr><tr><td>1</td><td>2</td></tr></table>")
	assert.Contains(t, bodyOf(tab), "<thead><tr><th>a</th><th>b</th><th></th></tr></thead><tbody><tr><td>1</td>")
}

func TestNoConversionDropsWordsUnasked(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	const source = "one two\n\n<!-- ask -->\n\n[^b]: unused\n\nthree"
	openEditor(tab, b, b.PostMarkdown("Asides", source).ID)
	tab.WaitText("#rd-count", "3 words")
	tab.SetValue("#rd-format", "html")
	tab.WaitText("#rd-dropping", "[^b]: unused")
	tab.Press("Enter")
	tab.WaitFor(editorMarkdown + ":focus")
	assert.Equal(t, source, bodyOf(tab))

	openEditor(tab, b, b.Draft("Claims", "").ID)
	tab.Type(editorBody, "Rain[^1] fell.\n[^1]: Says Ann.")
	write(tab, "‹Escape›‹Ctrl+Alt+c›")
	tab.WaitText("#rd-toast", "only plain text")
	noted := bodyOf(tab)
	assert.Regexp(t, `(?s)^<p>Rain<sup.*</sup> fell.</p><div class="footnotes".*<p>Says Ann\.`, noted)

	write(tab, "‹End›‹Backspace›")
	tab.SetValue("#rd-format", "markdown")
	tab.WaitFor(editorMarkdown + ":focus")
	write(tab, "‹Ctrl+z›")
	tab.WaitFor(editorBody + ":focus")
	write(tab, "‹Ctrl+z›")
	assert.Equal(t, noted, bodyOf(tab), "undo goes back through a switch")

	uploadAProgram(t, tab)
	tab.SetValue("#rd-format", "markdown")
	tab.WaitText("#rd-toast", "photo.png")
	assert.Equal(t, "html", tab.Value("#rd-format"))

	tab.Click(".upload button")
	setBody(tab, `<p class="rd-button"><a>Join</a></p>`)
	tab.Click("#rd-publish")
	tab.WaitText("#rd-publishing", "“Join” has no address")
}
