package importer_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/platform/jobs"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/transfer/importer"
	"example.com/redink/store"
)

// die takes the import's job as a worker does, and is never heard from again.
func die(t *testing.T, b *apptest.Blog) {
	now := b.Clock.Now()
	job, err := b.Store.LeaseJob(t.Context(), []string{store.ImportJob}, now, now.Add(jobs.LeaseLife))
	require.NoError(t, err)
	require.NotNil(t, job)
}

func TestAnImportOutlivesItsInstanceAndShowsOnAnother(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	other := b.Instance()
	author, elsewhere := b.Author(), other.Author()
	_, id := review(t, b, author, "a.xml", wxr(post(1, "one", ""), post(2, "two", "")))
	elsewhere.Get("/admin/import").Has("2 articles will become public")
	elsewhere.Form("/admin/import/confirm", "upload", id).Expect(303)

	die(t, b)
	_, err := b.Importer.Import(t.Context(), saved(t, "a.xml", wxr(post(1, "one", ""))), importer.Options{})
	require.NoError(t, err)
	require.NoError(t, b.Store.SaveImportProgress(t.Context(), 1, 2))
	assert.Equal(t, 1, importPage(other, elsewhere).Find("#rd-import progress[value='1']").Length())
	upload(t, elsewhere, "/admin/import", "b.xml", wxr()).Expect(409)

	b.Clock.Advance(jobs.LeaseLife)
	importPage(other, elsewhere).Has("The import is finished", "interrupted and carried on")
	author.Get("/admin/import").Has("Report on a.xml")
	assert.EqualValues(t, 2, b.Raw.ZCard(t.Context(), "article:ids").Val())
	assert.Empty(t, waitingFiles(b))
	b.ExpectConsistent()
}

func TestAnImportThatKeepsDyingCanBeRetriedUnderJobs(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	author := b.Author()
	_, id := review(t, b, author, "a.xml", wxr(post(1, "one", "")))
	author.Form("/admin/import/confirm", "upload", id).Expect(303)
	for range 3 {
		die(t, b)
		b.Clock.Advance(jobs.LeaseLife)
	}
	importPage(b, author).Has("stopped three times").Lacks("Nothing was")
	author.Get("/admin/job/list").Has("Import", "the process stopped")
	author.Form("/admin/job/retry", "kind", "import", "job", id).Expect(303)
	importPage(b, author).Has("The import is finished")
	author.Get("/admin/job/list").Has("Nothing is waiting")
	author.Form("/admin/job/discard", "kind", "import", "job", id).Expect(303)
	author.Get("/admin/job/list").Has("has already ended")
}

func TestAnUploadIsPrivateAndLapses(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	author := b.Author()
	_, id := review(t, b, author, "a.xml", wxr(post(1, "one", "")))
	for _, path := range []string{"/media/.imports/" + id + "/a.xml", "/media/.imports%2F" + id + "%2Fa.xml"} {
		b.Visitor().Get(path).Expect(404)
	}
	b.Clock.Advance(2 * time.Hour)
	require.NoError(t, os.Chtimes(filepath.Join(waitingFiles(b)[0], "a.xml"), time.Unix(1, 0), time.Unix(1, 0)))
	importPage(b, author).Has("no longer waiting")
	assert.Empty(t, waitingFiles(b))
	author.Form("/admin/import/confirm", "upload", id).Expect(409)
}
