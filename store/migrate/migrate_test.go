package migrate

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/store"
	"example.com/redink/store/storetest"
)

const events = 1200 // more than two batches

// old is a database in layout 1.
type old struct {
	*storetest.DB
	t       *testing.T
	backups atomic.Int64
}

func newOld(t *testing.T) *old {
	t.Parallel()
	o := &old{DB: storetest.New(t), t: t}
	queue := []any{"LPUSH", "comment:msg"}
	for id := range events {
		queue = append(queue, fmt.Sprint("added:", id+1))
	}
	for _, command := range [][]any{
		queue, {"SET", "schema:version", 1}, {"LPUSH", "article:msg", 7},
		{"ZADD", "mail:queue", 1800000060000, "reply:12"}, {"ZADD", "mail:failed", 1700000000500, "confirm:3"},
		{"HSET", "mail:letter:reply:12", "id", "reply:12", "queued", 1800000000000, "attempts", 1, "leased", 5},
		{"HSET", "mail:letter:confirm:3", "id", "confirm:3", "queued", 1700000000000, "attempts", 2, "answer", "550 No"},
		{"HSET", "token:hashes", "a", `{"name":"\u003c自動/\"化\"","created":"2026-01-02T03:04:05Z"}`},
		{"HSET", "token:hashes", "b", `{"name":"narrow","scope":"read"}`, "c", "damaged"},
	} {
		o.Do(t, command...)
	}
	return o
}

// watcher is a log that calls a function with each line.
type watcher func(line string)

func (w watcher) Write(line []byte) (int, error) {
	w(string(line))
	return len(line), nil
}

// upgrade calls then whenever it logs a line that has the text.
func (o *old) upgrade(text string, then func()) Upgrade {
	log := watcher(func(line string) {
		if then != nil && strings.Contains(line, text) {
			then()
		}
	})
	backup := func(_ context.Context, layout int) (string, error) {
		o.backups.Add(1)
		assert.Equal(o.t, 1, layout)
		assert.Equal(o.t, fmt.Sprint("1 to ", store.SchemaVersion), o.version(), "older releases are shut out by now")
		o.expectUnconverted()
		return "first.zip", nil
	}
	return Upgrade{Store: o.Store, Log: slog.New(slog.NewTextHandler(log, nil)), Backup: backup}
}

func (o *old) version() string { return o.Raw.Get(o.t.Context(), "schema:version").Val() }

func (o *old) expectUnconverted() {
	assert.EqualValues(o.t, events, o.Raw.LLen(o.t.Context(), "comment:msg").Val())
}

func (o *old) expectUpgraded() {
	t, ctx := o.t, o.t.Context()
	t.Helper()
	assert.Equal(t, fmt.Sprint(store.SchemaVersion), o.version())
	assert.EqualValues(t, 1, o.backups.Load())
	assert.ElementsMatch(t, strings.Fields(`schema:version token:hashes event:outbox job:kinds job:due:mail
		job:failed:mail job:data:mail:reply:12 job:data:mail:confirm:3`), o.Raw.Keys(ctx, "[^a]*").Val())
	outbox := o.Raw.XRange(ctx, "event:outbox", "-", "+").Val()
	require.Len(t, outbox, events)
	for i, entry := range outbox {
		require.Equal(t, map[string]any{"type": string(blog.CommentAdded), "id": fmt.Sprint(i + 1), "imported": "0"},
			entry.Values)
	}
}

func TestStepTwoKeepsMailAndTokens(t *testing.T) {
	o, ctx := newOld(t), t.Context()
	o.Do(t, "CONFIG", "SET", "maxmemory", 1) // the author of a full blog needs the new release to make room
	require.NoError(t, o.upgrade("", nil).Run(ctx))
	o.expectUpgraded()
	assert.Equal(t, []string{"7"}, o.Raw.LRange(ctx, "article:msg", 0, -1).Val())

	waiting, err := o.WaitingJobs(ctx, "mail", 10)
	require.NoError(t, err)
	failed, err := o.FailedJobs(ctx, "mail")
	require.NoError(t, err)
	var got []string
	for _, job := range append(waiting, failed...) {
		got = append(got, fmt.Sprintln(job.ID, job.Queued.UnixMilli(), job.Due.UnixMilli(), job.Attempts, job.Error))
	}
	assert.Equal(t, []string{
		"reply:12 1800000000000 1800000060000 1 \n", "confirm:3 1700000000000 1700000000500 2 550 No\n",
	}, got)

	tokens := o.Raw.HGetAll(ctx, "token:hashes").Val()
	assert.JSONEq(t, `{"name":"<自動/\"化\"","created":"2026-01-02T03:04:05Z","scope":"all"}`, tokens["a"])
	assert.JSONEq(t, `{"name":"narrow","scope":"read"}`, tokens["b"])
	assert.Equal(t, "damaged", tokens["c"])
}

func TestOfSeveralAtOnceOneUpgrades(t *testing.T) {
	o := newOld(t)
	var all sync.WaitGroup
	for range 3 {
		all.Go(func() {
			assert.NoError(t, o.upgrade("", nil).Run(t.Context()))
			assert.Equal(t, fmt.Sprint(store.SchemaVersion), o.version())
		})
	}
	all.Wait()
	o.expectUpgraded()
}

func TestAnUpgradeThatWasCutShortResumesWithoutASecondBackup(t *testing.T) {
	o := newOld(t)
	ctx, cut := context.WithCancel(t.Context())
	require.Error(t, o.upgrade("upgrade progress", cut).Run(ctx))
	assert.Equal(t, fmt.Sprint("1 to ", store.SchemaVersion), o.version())
	assert.Positive(t, o.Raw.LLen(t.Context(), "comment:msg").Val())
	assert.ErrorIs(t, o.AddToken(t.Context(), blog.Token{Name: "new"}, "secret"), store.ErrUpgraded)

	o.Do(t, "SET", "schema:lock", "killed", "PX", 200)
	named := false
	require.NoError(t, o.upgrade("backup=first.zip", func() { named = true }).Run(t.Context()))
	assert.True(t, named)
	o.expectUpgraded()
}

func TestAnUpgradeThatWasKilledDuringItsBackupMakesOne(t *testing.T) {
	o := newOld(t)
	o.Do(t, "SET", "schema:version", "1 to 2")
	require.NoError(t, o.upgrade("", nil).Run(t.Context()))
	o.expectUpgraded()
}

func TestAFailedBackupChangesNothing(t *testing.T) {
	o, failure := newOld(t), errors.New("no room")
	before, upgrade := o.Raw.Keys(t.Context(), "*").Val(), o.upgrade("", nil)
	upgrade.Backup = func(context.Context, int) (string, error) { return "", failure }
	require.ErrorIs(t, upgrade.Run(t.Context()), failure)
	assert.Equal(t, "1", o.version())
	assert.ElementsMatch(t, before, o.Raw.Keys(t.Context(), "*").Val())
	o.expectUnconverted()
}

func TestAHolderThatLostTheLockStops(t *testing.T) {
	o := newOld(t)
	takeOver := func() { o.Do(t, "SET", "schema:lock", "another") }
	require.ErrorContains(t, o.upgrade("upgrade step", takeOver).Run(t.Context()), "lock on the upgrade was lost")
	o.expectUnconverted()
	assert.Equal(t, "another", o.Do(t, "GET", "schema:lock"))
}

func TestTheLockIsRenewed(t *testing.T) {
	o := newOld(t)
	require.NoError(t, o.upgrade("", nil).locked(t.Context(), func(lock) error {
		o.Do(t, "PERSIST", "schema:lock")
		hasLife := func() bool { return o.Raw.PTTL(t.Context(), "schema:lock").Val() > 0 }
		assert.Eventually(t, hasLife, time.Minute, 20*time.Millisecond)
		return nil
	}))
}

func TestNothingIsUpgradedUnderAServerOfLayoutOne(t *testing.T) {
	o := newOld(t)
	// This is all that such a server shows of itself: it empties article:msg, whatever the layout is.
	running, stop := context.WithCancel(t.Context())
	var server sync.WaitGroup
	server.Go(func() {
		for sleep(running, 10*time.Millisecond) == nil {
			o.Raw.RPopCount(running, "article:msg", 500)
		}
	})
	require.ErrorIs(t, o.upgrade("", nil).Run(t.Context()), ErrOlderServer)
	assert.Equal(t, "1", o.version())

	patient := o.upgrade("waiting for it to stop", func() {
		assert.Equal(t, "1", o.version())
		assert.Zero(t, o.backups.Load())
		stop()
		server.Wait()
	})
	patient.WaitsForOlder = true
	require.NoError(t, patient.Run(t.Context()))
	assert.Error(t, running.Err())
	o.expectUpgraded()
}

func TestAnUpgradeByALaterReleaseIsLeftAlone(t *testing.T) {
	o := newOld(t)
	for _, version := range []string{"99", "1 to 99", "0", "one"} {
		o.Do(t, "SET", "schema:version", version)
		assert.ErrorContains(t, o.upgrade("", nil).Run(t.Context()), "upgrade Redink")
		assert.Equal(t, version, o.version())
	}
}

func TestEachLayoutHasOneStep(t *testing.T) {
	t.Parallel()
	require.Len(t, steps, store.SchemaVersion-1)
	for i, step := range steps {
		assert.Equal(t, i+2, step.Version)
	}
}
