package journeys

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/app"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

func pictureOnDisk(t *testing.T, name string, width int) string {
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 30))))
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, file.Bytes(), 0o600))
	return path
}

func TestUploadingFindingAndDeletingMedia(t *testing.T) {
	t.Parallel()
	b := apptest.New(t, func(cfg *app.ServerConfig) { cfg.MaxUploadBytes = 25 << 20 })
	browser := browsertest.New(t)
	tab := browser.NewTab()
	signIn(tab, b)
	tab.Go(b.URL + "/admin/media/list")
	tab.WaitText(".empty", "No files yet")

	withoutPageLoad(t, tab, func() {
		tab.Upload("#rd-upload input", pictureOnDisk(t, "harbour.png", 40))
		tab.WaitText(".media-name", "harbour.png")
		tab.WaitUntil(`document.querySelector(".media-card img").naturalWidth === 40`)
		tab.Eval(`{
			const carrying = (name, content) => {
				const data = new DataTransfer();
				data.items.add(new File([content], name));
				return data;
			};
			document.dispatchEvent(new ClipboardEvent("paste", {clipboardData: carrying("pasted.pdf", "%PDF-1.7 one")}));
			for (const [name, content] of [["dropped.pdf", "%PDF-1.7 two"], ["logo.png", "<html>"],
				["film.mp4", new Uint8Array(26 << 20)]]) {
				document.dispatchEvent(new DragEvent("drop", {dataTransfer: carrying(name, content)}));
			}
		}`, nil)
		tab.WaitUntil(`document.querySelectorAll(".media-card").length === 3`)
		tab.WaitText("#rd-uploads", "named as PNG")
		tab.WaitText("#rd-uploads", "25 MB")
		tab.Click("#rd-uploads button")
		assert.Equal(t, 1, tab.Count("#rd-uploads li"))

		tab.Type("[name=q]", "pasted")
		tab.WaitUntil(`document.querySelectorAll(".media-card").length === 1`)
		tab.Click(".quick-delete")
		tab.WaitText(".empty", "No file matches")
		assert.Equal(t, 1, tab.Dialogs(), "it asked first")
	})

	deleteUsedFileWithoutJavaScript(t, browser.NewTab(), b)
}

func deleteUsedFileWithoutJavaScript(t *testing.T, tab *browsertest.Tab, b *apptest.Blog) {
	tab.DisableJavaScript()
	tab.Go(b.URL + "/admin/media/list")
	tab.Upload("#rd-upload input", pictureOnDisk(t, "lighthouse.png", 50))
	tab.ClickAndLoad("#rd-upload button")
	assert.Equal(t, "Uploaded.", tab.Text(".banner"))

	page, err := b.Library.List(t.Context(), blog.MediaFilter{Query: "lighthouse"}, blog.Paging{No: 1, Size: 1})
	require.NoError(t, err)
	require.Len(t, page.Items, 1)
	b.Post("The keeper", `<img src="`+page.Items[0].Path()+`" alt="A lighthouse">`)
	tab.Reload()
	assert.Equal(t, "In 1 article", tab.Text(".media-card [data-used]"))
	tab.ClickAndLoad(".media-card:has([data-used]) a")
	tab.Click(".media-delete summary")
	assert.Contains(t, tab.Text(".media-delete form"), "“The keeper”")
	tab.ClickAndLoad(".media-delete button")
	assert.Equal(t, "Deleted for good.", tab.Text(".banner"))
	assert.Equal(t, 2, tab.Count(".media-card"))
}
