package journeys

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/testkit/browsertest"
)

func TestALongArticleWithATableCodeAndImages(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	openEditor(tab, b, 0)

	const paragraphs = 300
	tab.Type(editorTitle, "Tide tables\n")
	pasteText(tab, strings.Repeat("The water rises twice a day, and twice it falls.\n\n", paragraphs)+"So:", "")
	tab.WaitText("#rd-count", "3,001 words")

	tab.Keys("\n/table\nPort\tHigh\tLow\tDover\t6.7\t0.8\tLeith\t5.6\t0.9\tWick")
	tab.Click("#rd-inspector [data-action=addColumn]")
	tab.Click("#rd-inspector [data-action=removeColumn]")
	tab.Press("Enter", browsertest.Ctrl)

	tab.Keys("```func high() {\n  return\n}")
	tab.Type("#rd-code-language", "go\n")
	tab.Press("Enter", browsertest.Ctrl)

	handOverImage(tab, "paste", "teal")
	tab.Click(editorBody + " figure img")
	tab.Type("#rd-image-alt", "The sea")
	tab.Type("#rd-image-caption", "Dover at noon\n")
	tab.Click(toolbarButton("image"))
	tab.Click("#rd-library-grid button span")
	tab.WaitUntil(`document.getElementById("rd-body").contains(getSelection().anchorNode)`)
	tab.Keys("The end.")
	tab.WaitText(editorBody, "The end.")

	tab.Click("#rd-cover-add")
	tab.Click("#rd-library-grid button")
	tab.WaitFor("#rd-cover-image")
	publishNow(tab)

	stored := b.Stored(1)
	page := b.Visitor().Get(stored.Path())
	assert.Equal(t, paragraphs, strings.Count(stored.Content, "<p>The water rises"))
	assert.Equal(t, []string{"Port", "High", "Low"}, page.Texts(".prose th"))
	assert.Equal(t, []string{"Dover", "6.7", "0.8", "Leith", "5.6", "0.9", "Wick", "", ""}, page.Texts(".prose td"))
	assert.Contains(t, stored.Content, "<pre><code class=\"language-go\">func high() {\n  return\n}</code></pre>")
	assert.Contains(t, stored.Content, "<figcaption>Dover at noon</figcaption></figure><figure>")
	assert.Contains(t, stored.Content, "</figure><p>The end.</p>")
	assert.Equal(t, "320", page.Find(".prose img[alt='The sea']").AttrOr("width", ""))
	assert.Contains(t, stored.Cover.URL, "/media/")
	b.ExpectConsistent()
}

func TestUploadsSayWhyTheyFail(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	openEditor(tab, b, b.Draft("Files", "<p>Before</p>").ID)

	tab.Click(editorBody + " p")
	tab.SetOffline(true)
	handOverImage(tab, "drop", "navy")
	tab.WaitText("#rd-uploads", "cannot be reached")
	tab.SetOffline(false)
	tab.Click("#rd-uploads button")
	tab.WaitFor(editorBody + " p + figure img[src*='/media/']")

	program := filepath.Join(t.TempDir(), "photo.png")
	require.NoError(t, os.WriteFile(program, []byte("MZ\x00\x01"), 0o600))
	tab.Click("#rd-insert-open")
	tab.Click("#rd-insert-file")
	tab.Upload("#rd-file", program)
	tab.WaitText("#rd-uploads .problem", "PNG")

	tab.SetValue("#rd-format", "markdown")
	tab.WaitFor("#rd-live img")
	handOverImage(tab, "paste", "gold")
	tab.WaitUntil(`document.querySelectorAll("#rd-live img").length === 2`)
}
