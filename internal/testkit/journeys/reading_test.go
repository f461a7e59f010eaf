package journeys

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

// pasted is what the clipboard holds, read by pasting it into the comment form.
func pasted(tab *browsertest.Tab) string {
	const field = "#rd-comment-form [name=content]"
	tab.SetValue(field, "")
	tab.Click(field)
	tab.Press("v", browsertest.Ctrl)
	tab.WaitUntil(`document.activeElement.value`)
	return tab.Value(field)
}

func TestCopyingCodeAndTheLink(t *testing.T) {
	t.Parallel()
	b, tab := apptest.New(t), browsertest.New(t).NewTab()
	article := b.Add(publish.Input{
		Title: new("雨 and code"), Status: new(blog.Published),
		Content: new("<pre><code class=\"language-go\">if a &lt; b {\n\treturn \"猫\"\n}</code></pre><p>Between.</p>" +
			"<details><summary>More</summary><pre>folded away</pre></details>"),
		Options: func(o *blog.Options) { o.AllowShare = true },
	})
	tab.Go(b.URL + article.Path())
	tab.WaitFor(".code-block")
	expectNoLayoutShift(t, tab)

	copyWith := func(button string) string {
		tab.Click(button)
		tab.WaitText(button, "Copied")
		return pasted(tab)
	}
	assert.Equal(t, "if a < b {\n\treturn \"猫\"\n}", copyWith(".prose > .code-block button"))
	tab.Click(".prose summary")
	assert.Equal(t, "folded away", copyWith("details .code-block button"))

	// A blog on plain HTTP has no clipboard API.
	tab.Eval(`delete Navigator.prototype.clipboard`, nil)
	assert.Equal(t, b.URL+article.Path(), copyWith(".share button"))
	tab.WaitText(".share button", "Copy link")
}
