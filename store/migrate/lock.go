package migrate

import (
	"context"
	"crypto/rand"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// lockLife is short and renewed, so that a killed upgrade does not hold up the next for long.
	lockLife     = 8 * time.Second
	pollInterval = 100 * time.Millisecond

	takeLock = `return redis.call('SET', 'schema:lock', ARGV[1], 'NX', 'PX', ARGV[2]) and 1 or 0`
	// fence stops a holder that was paused for so long that another has taken over. It leaves ARGV to the script.
	fence = `if redis.call('GET', 'schema:lock') ~= table.remove(ARGV, 1) then
		return redis.error_reply('ERR the lock on the upgrade was lost: run Redink again') end
	`
)

// lock is the one right, among all processes, to convert data.
type lock struct {
	Upgrade
	holder string
}

// locked waits for the lock, and holds it while work runs.
func (u Upgrade) locked(ctx context.Context, work func(lock) error) error {
	l := lock{u, rand.Text()}
	for tries := 0; ; tries++ {
		if isTaken, err := u.Store.RunUnguarded(ctx, takeLock, l.holder, lockLife.Milliseconds()).Bool(); err != nil {
			return err
		} else if isTaken {
			break
		}
		if tries == 0 {
			u.Log.Info("waiting for another Redink to upgrade the data, or for the lock of one that was killed to run out")
		}
		if err := sleep(ctx, pollInterval); err != nil {
			return err
		}
	}
	// If a renewal or the release fails, the lock runs out, and the fence sees to the rest.
	held, release := context.WithCancel(ctx)
	var renewing sync.WaitGroup
	defer renewing.Wait()
	defer release()
	renewing.Go(func() {
		for sleep(held, lockLife/8) == nil {
			l.do(held, "PEXPIRE", "schema:lock", lockLife.Milliseconds())
		}
		l.do(context.WithoutCancel(ctx), "DEL", "schema:lock")
	})
	return work(l)
}

// run runs a script, if the lock is still held.
func (l lock) run(ctx context.Context, script string, args ...any) *redis.Cmd {
	return l.Store.RunUnguarded(ctx, fence+script, append([]any{l.holder}, args...)...)
}

// do runs one command. It answers "" for nil.
func (l lock) do(ctx context.Context, command ...any) *redis.Cmd {
	return l.run(ctx, `return redis.call(unpack(ARGV)) or ''`, command...)
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(duration):
		return nil
	}
}
