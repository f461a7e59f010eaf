package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/app"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/transfer/backup"
	"example.com/redink/store"
)

func newMachineWithOldData(t *testing.T) *machine {
	m := newMachine(t)
	unpackData(t, firstRelease, filepath.Join(m.dir, "data"))
	return m
}

func TestAnyCommandUpgradesAfterABackupOfTheOldLayout(t *testing.T) {
	t.Parallel()
	m := newMachineWithOldData(t)
	plan := m.run("upgrade", "--dry-run", "--backup-dir", "safe")
	assert.Regexp(t, `(?s)is in layout 1.*write a backup into \S+safe.*scope all.*Nothing was changed`, plan)
	assert.Equal(t, plan, m.run("upgrade", "--dry-run", "--backup-dir", "safe"))
	assert.NoDirExists(t, filepath.Join(m.dir, "safe"))

	check := m.start("", "check", "--backup-dir", "safe").expect(0)
	assert.Equal(t, "No faults found.\n", check.stdout.String())
	assert.Contains(t, check.stderr.String(), "upgrade progress")
	archive, err := backup.Open(t.Context(), check.await(&check.stderr, `file=(\S+/safe/\S+-before-upgrade.zip)`))
	require.NoError(t, err)
	defer archive.Close()
	assert.Equal(t, []int{1, 1, 7}, []int{archive.Format, archive.Schema, archive.Articles})
	assert.Contains(t, m.run("upgrade"), "up to date")
}

func TestAnUpgradeWhoseBackupFailsOffersAWayOn(t *testing.T) {
	t.Parallel()
	m := newMachineWithOldData(t)
	require.NoError(t, os.WriteFile(filepath.Join(m.dir, "data", "backups"), nil, 0o600))
	assert.Regexp(t, `(?s)nothing was changed.*not a directory.*redink upgrade --no-backup`, m.fail("token", "list"))
	assert.Contains(t, m.run("upgrade", "--no-backup"), "Upgraded the data from layout 1")
}

func TestTheBackupBeforeAnUpgradeIsListedAndOutlivesRotation(t *testing.T) {
	t.Parallel()
	b := apptest.New(t, func(cfg *app.ServerConfig) { cfg.BackupsKept = 1 })
	b.Post("Rain", "<p>Rain</p>")
	path, err := b.Backups.WriteBeforeUpgrade(t.Context(), b.Backups.Folder, 1, b.Clock.Now())
	require.NoError(t, err)
	for range 2 {
		b.Clock.Advance(25 * time.Hour)
		b.Settle()
	}
	assert.Len(t, backup.FilesIn(b.Backups.Folder), 2)
	b.Author().Get("/admin/backup").Has("Before an upgrade")
	b.Author().Get("/admin/backup/file/" + filepath.Base(path)).Expect(http.StatusOK)
}

func TestAHalfRestoredBlogIsUpgradedWithoutABackup(t *testing.T) {
	t.Parallel()
	b := apptest.Unclaimed(t)
	b.Raw.MSet(t.Context(), "schema:version", 1, "backup:restoring", 1)
	upgraded := b.Instance()
	assert.Equal(t, fmt.Sprint(store.SchemaVersion), b.Raw.Get(t.Context(), "schema:version").Val())
	assert.Empty(t, backup.FilesIn(upgraded.Backups.Folder))
}

func TestARunningServerStopsWritingWhenALaterReleaseUpgrades(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	post, api, author := b.Post("Rain", "<p>Rain</p>"), b.API(), b.Author()
	b.Raw.Set(t.Context(), "schema:version", fmt.Sprint(store.SchemaVersion, " to ", store.SchemaVersion+1), 0)
	b.Clock.Advance(time.Hour)
	b.ExpectNoWrite("after the upgrade began", func() {
		for path, body := range map[string]apptest.Object{
			"/api/admin/article/add": {"title": "Late"}, "/api/admin/article/1/del": nil,
			"/api/admin/settings/edit": {"title": "Late"}, "/api/admin/comment/rules": {"mode": "all"},
		} {
			api.JSON(path, body).Expect(http.StatusServiceUnavailable)
		}
		b.Visitor().JSON("/api/article/1/like", nil).Expect(http.StatusServiceUnavailable)
		author.Get(post.Path()).Expect(http.StatusOK)
		b.Visitor().Get(post.Path()).Expect(http.StatusOK)
		assert.ErrorIs(t, b.Server.Settle(t.Context()), store.ErrUpgraded)
	})
}
