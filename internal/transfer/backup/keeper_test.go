package backup_test

import (
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/app"
	"example.com/redink/internal/testkit/apptest"
)

const day = 24 * time.Hour

func keeping(folder string, kept int) apptest.Option {
	return func(cfg *app.ServerConfig) { cfg.BackupDir, cfg.BackupsKept = folder, kept }
}

func namesIn(folder string) (names []string) {
	for _, entry := range ok(os.ReadDir(folder)) {
		names = append(names, entry.Name())
	}
	return names
}

func after(b *apptest.Blog, wait time.Duration) {
	b.Clock.Advance(wait)
	b.Settle()
}

func TestDailyBackupsAreMadeOnceAndRotated(t *testing.T) {
	t.Parallel()
	folder, otherFolder := t.TempDir(), t.TempDir()
	b := apptest.New(t, keeping(folder, 2))
	other := b.Instance(keeping(otherFolder, 2))
	b.Post("Rain", "x")
	after(b, 5*time.Minute)
	assert.Empty(t, namesIn(folder), "not just after the start")

	b.Clock.Advance(time.Hour)
	var both sync.WaitGroup
	for _, instance := range []*apptest.Blog{b, other} {
		both.Go(func() { assert.NoError(t, instance.Server.Settle(t.Context())) })
	}
	both.Wait()
	after(b, 23*time.Hour)
	other.Settle()
	assert.Len(t, append(namesIn(folder), namesIn(otherFolder)...), 1)

	for _, name := range []string{"mine.zip", ".redink-1.partial"} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), nil, 0o600))
	}
	for range 3 {
		after(b, day)
	}
	want := []string{"mine.zip", "redink-20270213-170328.zip", "redink-20270214-170328.zip"}
	assert.Equal(t, want, namesIn(folder))
	for range 7 {
		b.Clock.Advance(time.Second)
		require.NoError(t, b.Backups.MakeNow(t.Context()))
	}
	assert.Subset(t, namesIn(folder), want)
	assert.Len(t, namesIn(folder), len(want)+5)

	emptied := apptest.New(t, keeping(folder, 2))
	after(emptied, 30*day)
	assert.Subset(t, namesIn(folder), want, "a blog that lost its articles keeps the backups that hold them")
}

func TestNoDailyBackupWhenOffOrUnclaimed(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	after(apptest.New(t, keeping(folder, 0)), 2*day)
	after(apptest.Unclaimed(t, keeping(folder, 7)), 2*day)
	assert.Empty(t, namesIn(folder))
}

func TestAFailureIsShownAndSparesOlderBackups(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	b := apptest.New(t, keeping(folder, 1))
	b.Post("Rain", "x")
	after(b, day)
	older, author := namesIn(folder), b.Author()
	require.Len(t, older, 1)

	// Media is read last, so this fails with the archive half written.
	require.NoError(t, os.WriteFile(b.Config.MediaDir, nil, 0o600))
	after(b, day)
	assert.Equal(t, older, namesIn(folder))
	author.Get("/admin/backup").Has("failed", "not a directory", older[0])
	assert.NotEmpty(t, ok(b.Instance().Backups.Status(t.Context())).Failure)

	require.NoError(t, os.Remove(b.Config.MediaDir))
	after(b, time.Minute)
	assert.Equal(t, older, namesIn(folder))
	after(b, time.Hour)
	assert.NotEqual(t, older, namesIn(folder))
	author.Get("/admin/backup").Lacks("failed")

	b.Raw.ConfigSet(t.Context(), "maxmemory", "1")
	b.Clock.Advance(day)
	require.NoError(t, b.Backups.Schedule(t.Context()))
	author.Get("/admin/backup").Has("failed", "OOM")
}

func TestTheAuthorMakesAndDownloadsABackup(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	b.Post("Rain", "x")
	author := b.Author()
	author.Get("/admin/backup").Has("No backups", "are off")
	require.NoError(t, b.Store.HoldBackupLock(t.Context(), "another", time.Minute))
	author.Form("/admin/backup/add").Expect(303)
	author.Get("/admin/backup").Has("being made already", "No backups")
	require.NoError(t, b.Store.HoldBackupLock(t.Context(), "another", 0))

	author.Form("/admin/backup/add").Expect(303)
	link := author.Get("/admin/backup").Has("is ready", "Last backup").Find(".backup-rows a").AttrOr("href", "")
	file := ok(os.ReadFile(filepath.Join(b.Backups.Folder, filepath.Base(link))))
	assert.Equal(t, string(file), author.Get(link).Expect(200).Body)
	b.Visitor().Get(link).Expect(303)
	require.NoError(t, os.WriteFile(filepath.Join(b.Backups.Folder, "mine.zip"), nil, 0o600))
	author.Get("/admin/backup/file/mine.zip").Expect(404)

	impatient := httptest.NewUnstartedServer(b.HTTP)
	impatient.Config.WriteTimeout = time.Nanosecond
	impatient.Start()
	defer impatient.Close()
	author.Origin = impatient.URL
	assert.Equal(t, string(file), author.Get(link).Expect(200).Body, "a download outlives the write timeout")
	author.Form("/admin/backup/add").Expect(303)
}
