package journeys

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/browsertest"
)

// compose types through an input method, with its keys: each reading in turn, Enter to confirm, and the last as text.
func compose(t *testing.T, tab *browsertest.Tab, readings ...string) {
	t.Helper()
	press := func(key string) {
		_, err := chromedp.Call(tab.Context(), input.DispatchKeyEvent,
			input.DispatchKeyEventParams{Type: "rawKeyDown", Key: key, WindowsVirtualKeyCode: 229})
		require.NoError(t, err)
	}
	tab.Eval(`window.compositions = 0; document.addEventListener("compositionstart", window.countComposition ??=
		() => compositions++, true)`, nil)
	for _, reading := range readings {
		press("Process")
		end := int64(len([]rune(reading)))
		_, err := chromedp.Call(tab.Context(), input.ImeSetComposition,
			input.ImeSetCompositionParams{Text: reading, SelectionStart: end, SelectionEnd: end})
		require.NoError(t, err)
		nextFrame(tab)
	}
	press("ArrowDown")
	press("Enter")
	_, err := chromedp.Call(tab.Context(), input.InsertText, input.InsertTextParams{Text: readings[len(readings)-1]})
	require.NoError(t, err)
	nextFrame(tab)
	var compositions int
	tab.Eval("compositions", &compositions)
	assert.Equal(t, 1, compositions, "the composition of %s was interrupted", readings)
}

func TestCompositionIsLeftAloneInEveryBlock(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	for _, content := range markupFixtures(t, b)[:2] {
		before := b.Draft("Everything", content)
		openEditor(tab, b, before.ID)
		tab.WaitUntil(`document.querySelector("#rd-body pre .k, #rd-body pre .n")`)
		places := 0
		for ; caretInText(tab, places); places += 2 {
			compose(t, tab, "k", "＊＊き＊＊", "今日")
		}
		saveNow(tab)
		after := b.Stored(before.ID).Content
		assert.Equal(t, places/2, strings.Count(after, "今日"))
		assert.Equal(t, before.Content, strings.ReplaceAll(after, "今日", ""))
	}

	for start, want := range map[string]string{
		"":          "<p>今日</p>",
		"-‹ ›":      "<ul><li>今日</li></ul>",
		"```go\n":   `<pre><code class="language-go">今日</code></pre>`,
		"$$\n":      `<pre class="rd-math">今日</pre>`,
		"/toggle\n": "<details><summary>今日</summary></details>",
		"‹Ctrl+b›":  "<p><strong>今日</strong></p>",
	} {
		setBody(tab, "")
		write(tab, start)
		compose(t, tab, "・", "＃　", "今日")
		assert.Equal(t, want, bodyOf(tab))
	}

	setBody(tab, "")
	compose(t, tab, "／", "／がぞう", "／画像")
	tab.WaitText("#rd-insert [aria-selected=true]", "Image")
	assert.Zero(t, tab.Count("dialog[open]"), "the Enter that confirms a word chooses nothing")

	openEditor(tab, b, b.PostMarkdown("List", "- a").ID)
	tab.Type(editorMarkdown, "")
	compose(t, tab, "k", "きょう", "今日")
	assert.Equal(t, "- a今日", bodyOf(tab))
}

func TestTheEnterOfAnInputMethodIsNoCommand(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	openEditor(tab, b, 0)

	tab.Click(editorTitle)
	compose(t, tab, "きょう")
	assert.Equal(t, "きょう", tab.Value(editorTitle+":focus"))
	assert.Empty(t, tab.Text(editorBody))

	tab.Press("Enter")
	compose(t, tab, "きょう")
	assert.Equal(t, 1, tab.Count(editorBody+" p"))

	tab.Click("#rd-settings")
	tab.Click("#rd-field-tags")
	compose(t, tab, "きょう")
	assert.Equal(t, "きょう", tab.Value("#rd-field-tags:focus"))
	assert.Zero(t, tab.Count("#rd-tags li"))
	tab.Press("Enter")
	saveNow(tab)

	stored := b.Stored(1)
	assert.Equal(t, []string{"きょう"}, stored.Tags)
	assert.Equal(t, "<p>きょう</p>", stored.Content)
	assert.Equal(t, blog.Draft, stored.Status)
}
