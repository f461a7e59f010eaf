package importer_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/app"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/outbound"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/transfer/importer"
)

const uploads = "/wp-content/uploads/2021/03/"

func picture(t *testing.T) []byte {
	var encoded bytes.Buffer
	require.NoError(t, png.Encode(&encoded, image.NewGray(image.Rect(0, 0, 8, 8))))
	return encoded.Bytes()
}

func attachment(rawURL string) string {
	return "<item><wp:post_type>attachment</wp:post_type><wp:attachment_url>" + rawURL + "</wp:attachment_url></item>"
}

// filesBesideMedia lists the files in the media folder's parent, since the folder itself may not exist yet.
func filesBesideMedia(t *testing.T, b *apptest.Blog) (names []string) {
	require.NoError(t,
		filepath.WalkDir(filepath.Dir(b.Config.MediaDir), func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				names = append(names, name)
			}
			return err
		}))
	return names
}

func TestAMediaFolderFillsTheLibraryExceptInADryRun(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	file := saved(t, "a.xml", wxr(post(7, `<img src="https://old.example`+uploads+`tea-4x4.png">`, ""),
		attachment("https://old.example"+uploads+"tea.png")))
	folder := fstest.MapFS{"2021/03/tea.png": {Data: picture(t)}}
	b.ExpectNoWrite("a dry run", func() {
		report, err := b.Importer.Import(t.Context(), file, importer.Options{Media: folder, DryRun: true})
		require.NoError(t, err)
		assert.Equal(t, counts{importer.Imported: 1}, report.Counts[importer.FileItem])
	})
	assert.Empty(t, filesBesideMedia(t, b))

	posts(t, b, file, importer.Options{Media: folder})
	b.Settle()
	assert.NotEmpty(t, filesBesideMedia(t, b))
	visitor := b.Visitor()
	moved := visitor.Get(uploads + "tea.png").Expect(301).Header.Get("Location")
	assert.Equal(t, moved, visitor.Get(uploads+"tea-4x4.png").Expect(301).Header.Get("Location"))
	assert.Equal(t, "image/png", visitor.Get(moved).Expect(200).Header.Get("Content-Type"))
	assert.Equal(t, moved, visitor.Get(b.Stored(1).Path()).Lacks("wp-content").Find(".prose img").AttrOr("src", ""))
}

func TestAFileIsFetchedUnlessItIsTooLarge(t *testing.T) {
	t.Parallel()
	b, small := apptest.New(t, func(cfg *app.ServerConfig) { cfg.MaxUploadBytes = 1 << 20 }), picture(t)
	large := append([]byte("%PDF-1.7\n"), make([]byte, 2<<20)...)
	server := httptest.NewServer(http.FileServerFS(fstest.MapFS{"tea.png": {Data: small}, "menu.pdf": {Data: large}}))
	defer server.Close()
	options := importer.Options{Fetch: outbound.New(netip.Addr.IsLoopback)}

	report, err := b.Importer.Import(t.Context(), saved(t, "a.xml", wxr(attachment(server.URL+"/menu.pdf"))), options)
	require.NoError(t, err)
	assert.Equal(t, counts{importer.Skipped: 1}, report.Counts[importer.FileItem])
	assert.Contains(t, fmt.Sprint(report.Items), blog.FileTooLarge(0).Message)
	assert.Empty(t, filesBesideMedia(t, b))
	b.Visitor().Get("/menu.pdf").Expect(404)

	report, err = b.Importer.Import(t.Context(), saved(t, "a.xml", wxr(attachment(server.URL+"/tea.png"))), options)
	require.NoError(t, err)
	assert.Equal(t, counts{importer.Imported: 1}, report.Counts[importer.FileItem])
	fetched := b.Visitor().Get(b.Visitor().Get("/tea.png").Expect(301).Header.Get("Location")).Expect(200)
	assert.Equal(t, "image/png", fetched.Header.Get("Content-Type"))
}
