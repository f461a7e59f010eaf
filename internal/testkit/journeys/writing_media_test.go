package journeys

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

func TestALongArticleWithATableCodeAndImages(t *testing.T) {
	t.Parallel()
	inEachBrowser(t, func(t *testing.T, b *apptest.Blog, tab *browsertest.Tab) {
		openEditor(tab, b, 0)

		const paragraphs = 300
		tab.Type(editorTitle, "Tide tables\n")
		pasteText(tab, strings.Repeat("The water rises twice a day, and twice it falls.\n\n", paragraphs)+"So:", "")
		tab.WaitText("#rd-count", "3,001 words")

		tab.Keys("\n/table\nPort\tHigh\tLow\tDover\t6.7\t0.8\tLeith\t5.6\t0.9\tWick")
		tab.Click("#rd-inspector [data-command=addColumn]")
		write(tab, "\t")
		tab.Click("#rd-inspector [data-command=removeColumn]")
		write(tab, "‹Ctrl+Enter›```\nfunc high()")
		tab.Type("#rd-setting-language", "go")
		tab.Type("#rd-setting-file", "tide.go\n")
		tab.WaitText(editorBody+" pre .k", "func")
		write(tab, "‹Ctrl+Enter›")

		handOverImage(tab, "paste", "teal")
		tab.Click(editorBody + " figure img[src]")
		tab.Click("#rd-inspector [value=rd-wide]")
		tab.Type("#rd-setting-alt", "The sea\n")
		tab.Keys("Dover at noon\n/photo\n")
		tab.Click("#rd-library-grid button span")
		tab.WaitFor(editorBody + ":focus")
		tab.Keys("The end.")

		tab.Click("#rd-cover-add")
		tab.Click("#rd-library-grid button")
		tab.WaitFor("#rd-cover-image")
		publishNow(tab)

		stored := b.Stored(1)
		page := b.Visitor().Get(stored.Path())
		assert.Equal(t, paragraphs, strings.Count(stored.Content, "<p>The water rises"))
		assert.Equal(t, []string{"Port", "High", "Low"}, page.Texts(".prose th"))
		assert.Equal(t, []string{"Dover", "6.7", "0.8", "Leith", "5.6", "0.9", "Wick", "", ""}, page.Texts(".prose td"))
		assert.Contains(t, stored.Content, `tide.go</figcaption><pre><code class="language-go">func high()</code>`)
		assert.Contains(t, stored.Content, "<figcaption>Dover at noon</figcaption></figure><figure>")
		assert.Contains(t, stored.Content, "</figure><p>The end.</p>")
		assert.Equal(t, "320", page.Find(".rd-wide img[alt='The sea']").AttrOr("width", ""))
		assert.Contains(t, stored.Cover.URL, "/media/")
		b.ExpectConsistent()
	})
}

func TestAnUploadHoldsItsPlaceAndIsRetried(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	for _, c := range []struct {
		id         int64
		text, want string
	}{
		{b.Draft("Files", "<p>Before</p>").ID, editorBody,
			`^<p>Before</p><figure><img src="/media/[^>]+></figure><p>After</p>$`},
		{b.PostMarkdown("Files", "Before").ID, editorMarkdown, `^Before\n\n!\[\]\(/media/\S+\)\n\nAfter$`},
	} {
		openEditor(tab, b, c.id)
		tab.Type(c.text, "")
		tab.SetOffline(true)
		handOverImage(tab, "drop", "navy")
		tab.WaitText(c.text+" .upload", "cannot be reached")
		tab.Keys("After")
		tab.Type(editorTitle, " and")
		tab.SetOffline(false)
		tab.WaitGone(".upload")
		tab.Keys(" more")
		assert.Regexp(t, c.want, bodyOf(tab))
		assert.Equal(t, "Files and more", tab.Value(editorTitle))
		saveNow(tab)
	}

	b.Upload("tables.pdf", []byte("%PDF-1.4\n"))
	openEditor(tab, b, 0)
	uploadAProgram(t, tab)
	tab.Click(".upload button")
	tab.Type(editorBody, "/pdf\n")
	tab.Type("#rd-library-search", "tables")
	tab.WaitUntil(`document.querySelectorAll("#rd-library-grid button").length === 1`)
	tab.Click("#rd-library-grid button")
	tab.WaitText(editorBody+" .rd-file", "PDF")
	assert.Regexp(t, `^<p class="rd-file"><a href="/media/\w+\.pdf">tables`, bodyOf(tab))
}

func TestTheRefusalOfAnUploadIsSeen(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	const isInWindow = `(({top, bottom}) => top >= 0 && bottom <= innerHeight)(
		document.querySelector("%s").getBoundingClientRect())`
	var tall bytes.Buffer
	require.NoError(t, png.Encode(&tall, image.NewGray(image.Rect(0, 0, 40, 70_000))))
	path := filepath.Join(t.TempDir(), "scroll.png")
	require.NoError(t, os.WriteFile(path, tall.Bytes(), 0o600))
	openEditor(tab, b, 0)
	tab.Type(editorBody, "/photo\n")
	tab.Click("#rd-library-upload")
	tab.Upload("#rd-file", path)
	tab.WaitText(".upload .problem", "65535")
	tab.WaitFor(".is-uploading canvas")
	tab.WaitUntil(fmt.Sprintf(isInWindow, ".upload"))
	tab.Click(".upload button")

	// The author has written on, far below a file that fails once more.
	tab.Type(editorBody, "")
	tab.SetOffline(true)
	handOverImage(tab, "paste", "navy")
	tab.WaitText(".upload", "cannot be reached")
	tab.Keys(strings.Repeat("a\n", 40))
	tab.Eval(`dispatchEvent(new Event("online"))`, nil)
	tab.WaitText(".toast", "navy.png")
	tab.WaitUntil(fmt.Sprintf(isInWindow, ".toast") + " && !" + fmt.Sprintf(isInWindow, ".upload"))
}
