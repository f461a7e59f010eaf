package backup_test

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"filippo.io/age"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/app"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/blob/blobtest"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/transfer/backup"
)

func saved(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "downloaded.zip")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestABackupInTheBucketIsDownloadedWithItsMedia(t *testing.T) {
	t.Parallel()
	s3, ctx := blobtest.Start(t), t.Context()
	remote := remoteAt(t, s3)
	b := fullBlog(t).Instance(sendingTo(remote, 2))
	require.NoError(t, b.Backups.MakeNow(ctx))
	other := b.Instance(sendingTo(remote, 2), func(cfg *app.ServerConfig) { cfg.Base.Prefix = "/blog" })
	api := other.API()
	link := api.Get("/blog/admin/backup").Expect(200).Find(".backup-rows a").AttrOr("href", "")
	other.Visitor().Get(link).Expect(303)
	api.Get("/blog/admin/backup/file/redink-20200101-000000.zip").Expect(404)
	api.Get(link[:len(link)-len(".zip")] + ".needs.json").Expect(404)

	empty := apptest.Unclaimed(t)
	require.NoError(t, restore(t, empty, saved(t, api.Get(link).Expect(200).Body)))
	assert.Equal(t, contentsOf(t, bringBack(t, remote, "")), contentsOf(t, empty))

	require.NoError(t, remote.Objects.Remove(ctx, objectsIn(t, remote.Objects, "files/")[0]))
	lacking := ok(backup.Open(ctx, saved(t, api.Get(link).Expect(200).Body)))
	defer lacking.Close()
	assert.Len(t, lacking.MissingMedia, 1)
	s3.Cut()
	api.Get(link).Expect(503).Has("Cannot use the bucket s3://redink/")
}

func TestADownloadThatLosesTheBucketDoesNotEndWell(t *testing.T) {
	t.Parallel()
	s3, ctx := blobtest.Start(t), t.Context()
	b := apptest.New(t, sendingTo(remoteAt(t, s3), 2))
	addFile(t, b, 0, 2<<20)
	require.NoError(t, b.Backups.MakeNow(ctx))
	name := ok(b.Backups.Status(ctx)).Sent[0].Name
	request := ok(http.NewRequestWithContext(ctx, http.MethodGet, b.URL+"/admin/backup/file/"+name, nil))
	request.Header.Set("Authorization", "Bearer "+ok(b.Auth.CreateToken(ctx, "test", string(blog.AllScope))))
	s3.CutAfter(1 << 20)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	require.Equal(t, http.StatusOK, response.StatusCode)
	_, err = io.Copy(io.Discard, response.Body)
	assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
}

func TestThePageSaysHowToGetAnEncryptedBackupBack(t *testing.T) {
	t.Parallel()
	identity, ctx := ok(age.GenerateX25519Identity()), t.Context()
	b := apptest.New(t, sendingTo(remoteAt(t, blobtest.Start(t), identity), 2))
	require.NoError(t, b.Backups.MakeNow(ctx))
	page := b.Author().Get("/admin/backup").Has("cannot be downloaded here")
	assert.Zero(t, page.Find(".backup-rows a").Length())
	command := strings.Split(page.Texts(".backup-facts p code")[0], "'")
	remote, name, err := backup.OpenRemote(command[1], backup.Key{}, t.TempDir())
	require.NoError(t, err)
	assert.Equal(t, ok(b.Backups.Status(ctx)).Sent[0].Name, name)
	bringBack(t, remote, name, identity)
	b.Author().Get("/admin/backup/file/" + name).Expect(404)
}

func TestABucketsFailureIsToldInTheAuthorsLanguage(t *testing.T) {
	t.Parallel()
	s3 := blobtest.Start(t)
	b := apptest.New(t, sendingTo(remoteAt(t, s3), 2))
	b.Set(object{"language": "ja"})
	s3.Cut()
	require.NoError(t, b.Backups.MakeNow(t.Context()))
	b.Author().Get("/admin/backup").Has("バケット s3://redink/", "接続が途中で切れました")
}

func TestThePageOfBackupsAsksTheBucket(t *testing.T) {
	t.Parallel()
	s3, ctx := blobtest.Start(t), t.Context()
	remote := remoteAt(t, s3)
	b := apptest.New(t, sendingTo(remote, 2))
	for range 2 {
		require.NoError(t, b.Backups.MakeNow(ctx))
		b.Clock.Advance(time.Minute)
	}
	sent := ok(b.Backups.Status(ctx)).Sent
	page := func() *apptest.Reply { return b.API().Get("/admin/backup").Expect(200) }
	page().Has(sent[0].Name, sent[1].Name).Lacks("gone from the bucket", "could not be asked")

	require.NoError(t, remote.Objects.Remove(ctx, sent[1].Name))
	page().Has(sent[0].Name, "One backup has gone from the bucket").Lacks(sent[1].Name)
	require.NoError(t, remote.Objects.Remove(ctx, sent[0].Name))
	page().Has("2 backups have gone from the bucket").Lacks(sent[0].Name)

	s3.Cut()
	page().Has("could not be asked", "Cannot use the bucket s3://redink/").Lacks("gone from the bucket")
}
