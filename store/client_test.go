package store_test

import (
	"context"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/redisd/redistest"
	"example.com/redink/store"
	"example.com/redink/store/storetest"
)

func openStore(t *testing.T, url string) *store.Store {
	t.Helper()
	s, err := store.Open(url)
	require.NoError(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestIdleConnectionsThatTheServerClosedAreNotUsedOverTLS(t *testing.T) {
	t.Parallel()
	group := redistest.StartSecureSentinel(t, 0, 1)
	for name, url := range map[string]string{"direct": group.PrimaryURL(), "Sentinel": group.URL()} {
		s, ctx := openStore(t, url), t.Context()
		limit := store.Limit{Name: "test", Subject: name, Most: 3, Window: time.Hour}
		for range limit.Most {
			require.NoError(t, s.Spend(ctx, limit), "%s: a script", name)
			require.NoError(t, s.SaveSetupLink(ctx, "secret", time.Hour), "%s: a transaction", name)
			group.Primary.DropClients()
		}
		_ = storetest.RequireKind(t, blog.Throttled, s.Spend(ctx, limit)) // each was counted, and just once
	}
}

func TestAFrozenRedisIsSentNothingUntilItAnswers(t *testing.T) {
	t.Parallel()
	db, ctx := storetest.New(t), t.Context()
	s, limit := openStore(t, db.Server.URL()+"?read_timeout=500ms"), store.Limit{Name: "test", Most: 9, Window: time.Hour}
	require.NoError(t, s.Spend(ctx, limit))
	_, err := s.ReloadSettings(ctx)
	require.NoError(t, err)

	db.Server.Pause()
	_, err = s.ReloadSettings(ctx)
	_ = storetest.RequireKind(t, blog.Unavailable, err)
	_, err = s.ReloadSettings(ctx)
	for _, err := range []error{err, s.Spend(ctx, limit), s.Ping(ctx)} {
		_ = storetest.RequireKind(t, blog.Unavailable, err)
		require.ErrorContains(t, err, "has stopped answering")
	}

	db.Server.Resume()
	require.Eventually(t, func() bool { return s.Ping(ctx) == nil }, time.Minute, 10*time.Millisecond)
	assert.Equal(t, "1", db.Do(t, "GET", "limit:test:"), "the refused write was never sent")
}

func TestACallersDeadlineDoesNotShutOthersOut(t *testing.T) {
	t.Parallel()
	db := storetest.New(t)
	s := openStore(t, db.Server.URL()+"?read_timeout=300ms")
	db.Server.Pause()
	expired, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	require.ErrorIs(t, s.Ping(expired), context.DeadlineExceeded)
	err := s.Ping(t.Context())
	require.ErrorIs(t, err, os.ErrDeadlineExceeded)
	assert.NotContains(t, err.Error(), "has stopped answering")
}

func TestAServerThatCannotHoldABlogIsRefusedByName(t *testing.T) {
	t.Parallel()
	cluster := redistest.Start(t, "--cluster-enabled", "yes").URL()
	const old = "lacks the command BLMOVE: Redink needs Redis 6.2 or later"
	for url, want := range map[string]string{
		cluster:           "Redis Cluster",
		cluster + "?db=1": "Redis Cluster|DB index is out of range",
		redistest.Start(t, "--rename-command", "BLMOVE", "x").URL():                                  old,
		redistest.Start(t, "--rename-command", "BLMOVE", "x", "--rename-command", "INFO", "y").URL(): old,
		redistest.StartSentinel(t, 0, 1).Sentinels[0].URL():                                          "master_name",
		redistest.Start(t, "--user", "default", "on", "nopass", "~*", "+@all", "-eval").URL():        "Lua scripts",
	} {
		err := openStore(t, url).Prepare(t.Context())
		assert.Regexp(t, want, err)
		assert.False(t, blog.IsKind(err, blog.Unavailable), "waiting would not help")
	}
	assert.NoError(t, openStore(t, redistest.Start(t, "--rename-command", "INFO", "y").URL()).Prepare(t.Context()))
}

func TestAReplicaThatRefusesAScriptsWritesIsUnavailable(t *testing.T) {
	t.Parallel()
	s := openStore(t, redistest.StartSentinel(t, 1, 1).Replicas[0].URL())
	err := s.Spend(t.Context(), store.Limit{Name: "test", Most: 1, Window: time.Hour})
	assert.ErrorContains(t, storetest.RequireKind(t, blog.Unavailable, err), "READONLY")
}
