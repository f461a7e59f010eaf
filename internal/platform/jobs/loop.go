package jobs

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

// retryPause keeps a failing loop from spinning, and is short so that the blog recovers promptly.
const retryPause = 500 * time.Millisecond

// Loop is work that each instance repeats. Tests call its Step instead of Run.
type Loop struct {
	Name string
	// Step does the work that is waiting, without blocking.
	Step func(context.Context) error
	// Wait returns when there may be more.
	Wait func(context.Context) error
}

// Every is a Wait for work that is due by the clock.
func Every(interval time.Duration) func(context.Context) error {
	return func(ctx context.Context) error {
		sleep(ctx, interval)
		return nil
	}
}

// Run repeats each loop until ctx ends, and returns when all have stopped.
func Run(ctx context.Context, log *slog.Logger, loops []Loop) {
	var group sync.WaitGroup
	for _, loop := range loops {
		group.Go(func() { loop.run(ctx, log.With("loop", loop.Name)) })
	}
	group.Wait()
}

// run logs an outage once, not at each retry.
func (l Loop) run(ctx context.Context, log *slog.Logger) {
	failing := false
	for {
		err := l.Step(ctx)
		if err == nil {
			err = l.Wait(ctx)
		}
		switch {
		case ctx.Err() != nil:
			return
		case err != nil && !failing:
			log.Warn("loop is failing and will be retried", "error", err)
		case err == nil && failing:
			log.Info("loop has recovered")
		}
		if failing = err != nil; failing {
			sleep(ctx, retryPause)
		}
	}
}

func sleep(ctx context.Context, duration time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(duration):
	}
}
