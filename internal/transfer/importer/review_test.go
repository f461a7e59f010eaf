package importer_test

import (
	"archive/zip"
	"bytes"
	"mime/multipart"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/transfer/importer"
)

func upload(t *testing.T, c *apptest.Client, path, name, content string) *apptest.Reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	require.NoError(t, form.WriteField("review", "true"))
	part, _ := form.CreateFormFile("file", name)
	_, _ = part.Write([]byte(content))
	require.NoError(t, form.Close())
	return c.With("Content-Type", form.FormDataContentType()).Do("POST", path, &body)
}

func importPage(b *apptest.Blog, author *apptest.Client) *apptest.Reply {
	b.Settle()
	return author.Get("/admin/import")
}

// review uploads a file as the page does, and returns what the page then shows, with the id of the upload.
func review(t *testing.T, b *apptest.Blog, author *apptest.Client, name, content string) (*apptest.Reply, string) {
	upload(t, author, "/admin/import", name, content).Expect(303)
	page := importPage(b, author)
	return page, page.Find("[name=upload]").AttrOr("value", "")
}

func waitingFiles(b *apptest.Blog) []string {
	files, _ := filepath.Glob(filepath.Join(b.Config.DataDir, "incoming", "*"))
	imports, _ := filepath.Glob(filepath.Join(b.Config.MediaDir, ".imports", "*"))
	return append(files, imports...)
}

func TestTheAdminShowsWhatWillBePublicBeforeItImports(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	author := b.Author()
	page, replaced := review(t, b, author, "a.xml", wxr(post(1, "one", ""), membership))
	page.Has("used MemberPress", "Import and publish 1 anyway")
	page, id := review(t, b, author, "b.xml", wxr(post(1, "one", ""), post(2, "one", withPassword)))
	page.Has("One article will become public", "Import everything as drafts", "It had a password",
		"or with its password").Lacks("MemberPress")
	author.Form("/admin/import/confirm", "upload", replaced).Expect(409)
	assert.Zero(t, b.Raw.Exists(t.Context(), "article:ids").Val())
	assert.Len(t, waitingFiles(b), 1)
	author.Form("/admin/import/confirm", "upload", id, "drafts", "true").Expect(303)
	importPage(b, author).Has("Report on b.xml")
	author.Form("/admin/import/confirm", "upload", id).Expect(409)
	assert.Equal(t, blog.Draft, b.Stored(1).Status)

	_, id = review(t, b, author, "c.xml", wxr(post(3, "one", ""), membership))
	author.Form("/admin/import/confirm", "upload", id).Expect(303)
	importPage(b, author)
	assert.Equal(t, blog.Published, b.Stored(3).Status)

	_, id = review(t, b, author, "d.xml", wxr(post(4, "one", "")))
	author.Form("/admin/import/cancel", "upload", id).Expect(303)
	importPage(b, author).Has("Check the file").Lacks("d.xml")
	assert.EqualValues(t, 3, b.Raw.ZCard(t.Context(), "article:ids").Val())
	assert.Empty(t, waitingFiles(b))
}

// backedUp is the backup of a blog with a post and a draft.
func backedUp(t *testing.T) (path, content string) {
	b, path := apptest.New(t), filepath.Join(t.TempDir(), "blog.zip")
	b.Post("Tea", "one")
	b.Draft("SECRET", "two")
	_, err := b.Backups.Write(t.Context(), path, b.Clock.Now())
	require.NoError(t, err)
	bytes, err := os.ReadFile(path)
	require.NoError(t, err)
	return path, string(bytes)
}

func expectRestored(t *testing.T, b *apptest.Blog, reply *apptest.Reply) {
	b.Visitor().Get(reply.Expect(303).Header.Get("Location")).Has("The backup is restored")
	b.Settle()
	b.Visitor().Get("/").Has("Tea").Lacks("SECRET")
	b.Author().Get("/admin/article/list").Has("SECRET")
	b.ExpectConsistent()
	assert.Empty(t, waitingFiles(b))
}

func TestABackupIsRestoredAndNeverImported(t *testing.T) {
	t.Parallel()
	path, content := backedUp(t)
	b, unpacked := apptest.New(t), t.TempDir()
	archive, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	require.NoError(t, err)
	require.NoError(t, os.CopyFS(filepath.Join(unpacked, "blog"), archive))
	author, api := b.Author(), b.API()
	b.ExpectNoWrite("importing a backup", func() {
		_, err := b.Importer.Import(t.Context(), path, importer.Options{})
		require.ErrorIs(t, err, importer.ErrBackup)
		_, err = b.Importer.Import(t.Context(), unpacked, importer.Options{})
		require.ErrorContains(t, err, "backup that has been unpacked")
	})

	page, id := review(t, b, author, "blog.zip", content)
	page.Has("is a Redink backup", "Articles: 2", "Restore this backup")
	api.Form("/admin/import/restore", "upload", id).Expect(403)
	b.Clock.Advance(20 * time.Minute)
	author.Get("/admin/import").Has("Confirm that it is you").Lacks("Restore this backup")
	author.Form("/admin/import/restore", "upload", id).Expect(403)
	expectRestored(t, b, b.Author().Form("/admin/import/restore", "upload", id))

	author = b.Author()
	page, id = review(t, b, author, "blog.zip", content)
	page.Has("only into an empty blog").Lacks("Restore this backup")
	b.Post("Later", "three")
	author.Form("/admin/import/restore", "upload", id).Expect(409)
	assert.Equal(t, "Later", b.Stored(3).Title)
}

func TestTheSetupLinkRestoresABackup(t *testing.T) {
	t.Parallel()
	_, content := backedUp(t)
	b := apptest.Unclaimed(t)
	secret, err := b.Auth.NewSetupLink(t.Context())
	require.NoError(t, err)
	visitor, path := b.Visitor(), "/setup/restore?token="+secret
	visitor.Get("/setup?token=" + secret).Has(path)
	b.ExpectNoWrite("a refused restore", func() {
		upload(t, visitor, "/setup/restore?token=wrong", "blog.zip", content).Expect(403)
		upload(t, visitor, "/setup/restore", "blog.zip", content).Expect(403)
		upload(t, visitor, path, "blog.zip", strings.Repeat("x", 2<<20)).Expect(400).Has("is damaged",
			"Restore this backup")
	})
	expectRestored(t, b, upload(t, visitor, path, "blog.zip", content))
	b.ExpectNoWrite("a used link", func() { upload(t, visitor, path, "blog.zip", content).Expect(403) })
}

func TestTheReviewAndTheReportSayWhatHappens(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	author := b.Author()
	file := wxr(post(1, `<img src="/a.png"><img src="/b.png">`, ""), membership,
		strings.Replace(post(2, "one", ""), "2021-01-10", "2999-01-10", 1))
	page, id := review(t, b, author, "a.xml", file)
	page.Has("Import and publish 1 anyway", "public. One scheduled article", "2 files are missing. /a.png, /b.png")
	author.Get("/admin/import/report").Has("b.png", "It will be scheduled")

	author.Form("/admin/import/confirm", "upload", id, "drafts", "true").Expect(303)
	page = importPage(b, author)
	page.Has("The import is finished", "No article became public")
	assert.Zero(t, page.Find("#rd-import section .is-error").Length())

	page, _ = review(t, b, author, "a.xml", file)
	page.Has("nothing new to import")
	assert.Equal(t, "Choose another file", strings.TrimSpace(page.Find(".import-choices button").Text()))
}
