// Package jobs holds the background work. Each job has a Step that tests can call, and Run repeats them.
package jobs

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

// retryPause keeps a failing job from spinning, and is short so that the blog recovers promptly.
const retryPause = 500 * time.Millisecond

// Job is work that repeats.
type Job struct {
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

// Run repeats each job until ctx ends, and returns when all have stopped.
func Run(ctx context.Context, log *slog.Logger, jobs []Job) {
	var group sync.WaitGroup
	for _, job := range jobs {
		group.Go(func() { job.run(ctx, log.With("job", job.Name)) })
	}
	group.Wait()
}

// run logs an outage once, not at each retry.
func (j Job) run(ctx context.Context, log *slog.Logger) {
	failing := false
	for {
		err := j.Step(ctx)
		if err == nil {
			err = j.Wait(ctx)
		}
		switch {
		case ctx.Err() != nil:
			return
		case err != nil && !failing:
			log.Warn("job is failing and will be retried", "error", err)
		case err == nil && failing:
			log.Info("job has recovered")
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
