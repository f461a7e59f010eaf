package handlers_test

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/app"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/blob"
	"example.com/redink/internal/platform/blob/blobtest"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/transfer/export"
)

const bucketAway = "Cannot use the bucket s3://redink/"

// inBucket gives an instance no folder in common with any other.
func inBucket(t *testing.T, address string) apptest.Option {
	return func(cfg *app.ServerConfig) { cfg.MediaURL, cfg.MediaDir = address, t.TempDir() }
}

func namesIn(t *testing.T, b *apptest.Blog) (names []string) {
	for object, err := range b.Media.List(t.Context(), "") {
		require.NoError(t, err)
		names = append(names, object.Name)
	}
	return names
}

func TestTwoInstancesShareUploadsThroughABucket(t *testing.T) {
	t.Parallel()
	option := inBucket(t, blobtest.Start(t).URL("media"))
	b := apptest.New(t, option)
	other, photo := b.Instance(option, withBase("https://example.test", "/blog")), greyPhoto(t, 1000, 500)
	file := uploaded(t, b.API(), "harbour.jpg", photo)
	reader, address := other.Visitor(), "/blog"+file.URL
	whole := reader.Get(address).Expect(200)
	assert.Equal(t, photo, whole.Body)
	assert.Equal(t, "image/jpeg", whole.Header.Get("Content-Type"))
	assert.Equal(t, photo[100:200], reader.With("Range", "bytes=100-199").Get(address).Expect(206).Body)
	reader.With("If-None-Match", whole.Header.Get("ETag")).Get(address).Expect(304)
	reader.Get("/blog" + file.Thumbnail).Expect(200)
	onDisk, _ := filepath.Glob(filepath.Join(b.Config.MediaDir, "*.jpg"))
	assert.Empty(t, onDisk)

	site := t.TempDir()
	_, err := export.Write(t.Context(), other.Store, other.Media, site)
	require.NoError(t, err)
	assert.FileExists(t, filepath.Join(site, "static", file.URL))

	b.API().JSON("/api/admin/media/"+file.Name+"/del", struct{}{}).Expect(200)
	reader.Get(address).Expect(404)
	assert.Empty(t, namesIn(t, b))
}

func TestPagesAreServedAndUploadsExplainedWhileTheBucketIsAway(t *testing.T) {
	t.Parallel()
	bucket := blobtest.Start(t)
	b := apptest.New(t, inBucket(t, bucket.URL("")))
	api, large := b.API(), tinyPDF+strings.Repeat(" ", 10<<20)
	file := uploaded(t, api, "harbour.jpg", greyPhoto(t, 100, 50))
	post := b.Post("Harbour", `<p><img src="`+file.URL+`" alt="Boats"></p>`)

	bucket.CutAfter(9 << 20)
	sendFile(t, api, "book.pdf", large).Expect(503).Has(bucketAway)
	b.Visitor().Get(post.Path()).Expect(200).Has("Boats")
	refusal := b.Visitor().Get(file.URL).Expect(503).Lacks("s3://")
	assert.NotContains(t, refusal.Header.Get("Cache-Control"), "immutable")
	api.JSON("/api/admin/media/"+file.Name+"/del", map[string]bool{"force": true}).Expect(503)
	assert.Equal(t, []string{"harbour.jpg"}, mediaTitles(api, ""))

	bucket.Resume()
	assert.Equal(t, []string{file.Name}, namesIn(t, b))
	assert.Len(t, b.Visitor().Get(uploaded(t, api, "book.pdf", large).URL).Expect(200).Body, len(large))
	b.ExpectConsistent()
}

func TestOnlyWhatIsSafeWithoutOurHeadersGoesToTheCDN(t *testing.T) {
	t.Parallel()
	const cdn = "https://cdn.example.test/media/"
	b := apptest.New(t, inBucket(t, blobtest.Start(t).URL("")), func(cfg *app.ServerConfig) { cfg.MediaPublicURL = cdn })
	api, reader := b.API(), b.Visitor()
	photo := uploaded(t, api, "harbour.jpg", greyPhoto(t, 100, 50))
	assert.Equal(t, cdn+photo.Name, reader.Get(photo.URL).Expect(302).Header.Get("Location"))
	api.Get(photo.URL).Expect(200)
	reader.Get("/media/.imports").Expect(404)
	assert.Contains(t, reader.Get("/").Header.Get("Content-Security-Policy"), "img-src * data:; media-src *;")
	for title, content := range map[string]string{
		"a.pdf": tinyPDF, "a.txt": "Notes",
		"a.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"><path d="M0 0"/></svg>`,
	} {
		reply := reader.Get(uploaded(t, api, title, content).URL).Expect(200)
		assert.Contains(t, reply.Header.Get("Content-Security-Policy"), "default-src 'none'", title)
	}
}

func TestAnImportReachesAnotherInstanceThroughTheBucketEncrypted(t *testing.T) {
	t.Parallel()
	bucket := blobtest.Start(t)
	option := inBucket(t, bucket.URL(""))
	b := apptest.New(t, option)
	other, author := b.Instance(option), b.Author()
	send := func() {
		body, contentType := uploadForm(t, "2020-01-02-tides.md", "---\ntitle: Tides\n---\nA private draft.\n")
		author.With("Content-Type", contentType).Do(http.MethodPost, "/admin/import", body).Expect(303)
	}
	bucket.Cut()
	send()
	author.Get("/admin/import").Has(bucketAway)

	bucket.Resume()
	send()
	waiting := namesIn(t, b)
	require.Len(t, waiting, 1)
	sealed, err := blob.ReadAll(t.Context(), b.Media, waiting[0])
	require.NoError(t, err)
	assert.NotContains(t, string(sealed), "private draft")
	other.Settle()
	assert.Equal(t, "Tides", b.Stored(1).Title)
	assert.Empty(t, namesIn(t, b))
}

func TestASocialImageShowsTheIconOrWaitsForTheBucket(t *testing.T) {
	t.Parallel()
	bucket := blobtest.Start(t)
	b := apptest.New(t, inBucket(t, bucket.URL("")))
	drawn := func() *apptest.Reply { return b.Visitor().Get(blog.ArticlePath(b.Post("Tides", "").ID, "/social.png")) }
	plain, icon := drawn().Expect(200).Body, b.Upload("icon.jpg", apptest.Picture(900, 600))
	b.Set(object{"icon": icon.Path()})
	assert.NotEqual(t, plain, drawn().Expect(200).Body)
	bucket.Cut()
	drawn().Expect(503).Lacks("s3://")
	bucket.Resume()
	require.NoError(t, b.Media.Remove(t.Context(), icon.CopyName(icon.Widths[0])))
	assert.NotEqual(t, plain, drawn().Expect(200).Body, "the picture stands in for its copy")
	require.NoError(t, b.Library.Files().Remove(t.Context(), icon.Name))
	assert.Equal(t, plain, drawn().Expect(200).Body)
}
