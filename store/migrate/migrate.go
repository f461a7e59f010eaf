// Package migrate upgrades data that an earlier release wrote, in numbered steps.
package migrate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"example.com/redink/store"
)

// ErrOlderServer refuses to upgrade data that a server of layout 1 is using.
var ErrOlderServer = errors.New("an older Redink is serving this blog, and its data must be upgraded first: " +
	"stop that server, or restart it with this release")

// relayPatience is how long a running server of layout 1 may take to empty article:msg, even after a failure.
const relayPatience = 2 * time.Second

// Upgrade brings the stored layout up to this binary's.
type Upgrade struct {
	Store *store.Store
	Log   *slog.Logger
	// Backup, if set, saves the data as it is, in that layout, and returns where.
	Backup func(ctx context.Context, layout int) (path string, err error)
	// WaitsForOlder waits for an older server to stop, where Run would otherwise fail with ErrOlderServer.
	WaitsForOlder bool
}

// Run does nothing to current data. Of several that run at once, one upgrades and the others wait for it.
func (u Upgrade) Run(ctx context.Context) error {
	for tries := 0; ; tries++ {
		if version, err := u.Store.Layout(ctx); err != nil || version == 0 || version == store.SchemaVersion {
			return err
		}
		err := u.locked(ctx, func(l lock) error { return l.upgrade(ctx) })
		if !u.WaitsForOlder || !errors.Is(err, ErrOlderServer) {
			return err
		}
		if tries == 0 {
			u.Log.Warn("an older Redink is serving this blog: waiting for it to stop, before the data is upgraded")
		}
		if sleep(ctx, time.Second) != nil {
			return err
		}
	}
}

// ConvertRestored runs the steps on what has just been loaded from a backup of that layout.
func (u Upgrade) ConvertRestored(ctx context.Context, layout int) error {
	for _, step := range StepsAfter(layout) {
		if err := u.locked(ctx, func(l lock) error { return l.convert(ctx, step) }); err != nil {
			return err
		}
	}
	return nil
}

func (l lock) upgrade(ctx context.Context) error {
	from, err := l.Store.Layout(ctx)
	if err != nil || from == store.SchemaVersion {
		return err
	}
	// schema:backup exists from just before the first change to the end. Without it the data is untouched.
	if backup, err := l.do(ctx, "GET", "schema:backup").Text(); err != nil {
		return err
	} else if backup != "" {
		l.Log.Info("resuming an upgrade that was cut short", "from", from, "to", store.SchemaVersion, "backup", backup)
	} else if err := l.begin(ctx, from); err != nil {
		return errors.Join(err, l.run(context.WithoutCancel(ctx), unmark, from).Err())
	}
	for _, step := range StepsAfter(from) {
		if err := l.mark(ctx, step.Version-1); err != nil {
			return err
		}
		if err := l.convert(ctx, step); err != nil {
			return err
		}
	}
	if err = l.run(ctx, unmark, store.SchemaVersion).Err(); err == nil {
		l.Log.Info("the data is upgraded", "layout", store.SchemaVersion)
	}
	return err
}

// unmark ends an upgrade, finished or not begun, with the version that the data then has.
const unmark = `redis.call('SET', 'schema:version', ARGV[1]) return redis.call('DEL', 'schema:backup')`

// mark makes every other release refuse to start, and from layout 2 on to write.
func (l lock) mark(ctx context.Context, from int) error {
	return l.do(ctx, "SET", "schema:version", fmt.Sprint(from, " to ", store.SchemaVersion)).Err()
}

// begin marks first, so that no older server can start after the look for one.
func (l lock) begin(ctx context.Context, from int) (err error) {
	if err = l.mark(ctx, from); err == nil && from == 1 {
		err = l.refuseOlderServer(ctx)
	}
	if err != nil {
		return err
	}
	l.Log.Info("upgrading the data", "from", from, "to", store.SchemaVersion)
	path := ""
	if l.Backup != nil {
		if path, err = l.Backup(ctx, from); err != nil {
			return err
		}
	}
	return l.do(ctx, "SET", "schema:backup", cmp.Or(path, "none")).Err()
}

// refuseOlderServer looks for a server of layout 1, which checks the layout only as it starts and so would write on.
// Only a running server takes ids from article:msg, and 0 is no article's.
func (l lock) refuseOlderServer(ctx context.Context) error {
	if err := l.do(ctx, "RPUSH", "article:msg", 0).Err(); err != nil {
		return err
	}
	for range relayPatience / pollInterval {
		if err := sleep(ctx, pollInterval); err != nil {
			return err
		}
		if next, err := l.do(ctx, "LINDEX", "article:msg", -1).Text(); err != nil {
			return err
		} else if next != "0" {
			return ErrOlderServer
		}
	}
	return l.do(ctx, "LREM", "article:msg", 0, 0).Err()
}

func (l lock) convert(ctx context.Context, step Step) error {
	l.Log.Info("upgrade step", "layout", step.Version, "does", step.Summary)
	for total := 0; ; {
		converted, err := l.run(ctx, step.script).Int()
		if err != nil || converted == 0 {
			return err
		}
		total += converted
		l.Log.Info("upgrade progress", "layout", step.Version, "converted", total)
	}
}
