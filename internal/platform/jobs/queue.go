package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"time"
)

// LeaseLife is how long the job of a worker that has died waits for another.
const LeaseLife = 30 * time.Second

const updateTimeout = 2 * time.Second

var (
	errLeaseLost = errors.New("the lease was lost")
	errAbandoned = errors.New("the process stopped during the last attempt")
)

// Queue runs the kinds that it knows. A job of any other kind waits for an instance that knows it.
type Queue struct {
	Storage    Storage
	Kinds      []Kind
	Now        func() time.Time
	Log        *slog.Logger
	RenewEvery time.Duration // 0 means a third of LeaseLife
}

// Enqueue makes a job due now.
func (q *Queue) Enqueue(ctx context.Context, job Job) error {
	return q.Storage.EnqueueJob(ctx, job, q.Now())
}

func (q *Queue) running() []Kind {
	return slices.DeleteFunc(slices.Clone(q.Kinds), func(k Kind) bool { return k.IsOff != nil && k.IsOff() })
}

// Knows reports whether this instance runs the kind.
func (q *Queue) Knows(kind string) bool {
	return slices.ContainsFunc(q.running(), func(k Kind) bool { return k.Name == kind })
}

// RunUrgent runs the urgent jobs that are due, one at a time. Its error is the storage's, never a job's.
func (q *Queue) RunUrgent(ctx context.Context) error { return q.runDue(ctx, true) }

// RunOthers is RunUrgent for all other jobs, in order of priority.
func (q *Queue) RunOthers(ctx context.Context) error { return q.runDue(ctx, false) }

func (q *Queue) runDue(ctx context.Context, isUrgent bool) error {
	kinds := slices.DeleteFunc(q.running(), func(k Kind) bool { return (k.Priority == Urgent) != isUrgent })
	slices.SortStableFunc(kinds, func(a, b Kind) int { return cmp.Compare(b.Priority, a.Priority) })
	var names []string
	for _, kind := range kinds {
		names = append(names, kind.Name)
	}
	for ctx.Err() == nil {
		job, err := q.Storage.LeaseJob(ctx, names, q.Now(), q.Now().Add(LeaseLife))
		if err != nil || job == nil {
			return err
		}
		if err := q.attempt(ctx, kinds[slices.Index(names, job.Kind)], *job); err != nil {
			return err
		}
	}
	return nil
}

func (q *Queue) attempt(ctx context.Context, kind Kind, job Job) error {
	err := errAbandoned // or a job that kills its process would be taken up for ever
	if job.Attempts <= kind.MaxAttempts {
		err = q.runLeased(ctx, kind, job)
	}
	state := Waiting
	job.Due, job.Attempts = q.Now(), min(job.Attempts, kind.MaxAttempts)
	switch _, isPermanent := errors.AsType[permanentError](err); {
	case err == nil:
		state = Done
	case ctx.Err() != nil: // a clean stop, which is no fault of the job's
		job.Attempts--
	default:
		job.Error = err.Error()
		if isPermanent || job.Attempts == kind.MaxAttempts {
			state = Failed
		} else {
			job.Due = job.Due.Add(kind.backoff(job.Attempts))
		}
		q.Log.Warn("a job did not succeed", "kind", job.Kind, "id", job.ID, "state", state, "error", err)
	}
	// A job that ended as the process began to stop must still be struck off.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), updateTimeout)
	defer cancel()
	_, err = q.Storage.UpdateJob(ctx, job, state)
	return err
}

func (q *Queue) runLeased(ctx context.Context, kind Kind, job Job) (err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	var renewing sync.WaitGroup
	renewing.Go(func() { cancel(q.renew(ctx, job)) })
	defer func() {
		if cause := recover(); cause != nil {
			q.Log.Error("a job panicked", "kind", job.Kind, "stack", string(debug.Stack()))
			err = fmt.Errorf("panic: %v", cause)
		}
		if err != nil && errors.Is(context.Cause(ctx), errLeaseLost) {
			err = errLeaseLost
		}
		cancel(nil)
		renewing.Wait()
	}()
	return kind.Run(ctx, job)
}

// renew returns when ctx ends, or when another worker may have the job.
func (q *Queue) renew(ctx context.Context, job Job) error {
	for {
		if sleep(ctx, cmp.Or(q.RenewEvery, LeaseLife/3)); ctx.Err() != nil {
			return ctx.Err()
		}
		renewed := job
		renewed.Due = q.Now().Add(LeaseLife)
		isHeld, err := q.Storage.UpdateJob(ctx, renewed, Running)
		if isHeld {
			job = renewed
		} else if err == nil || !q.Now().Before(job.Due) {
			return errLeaseLost
		}
	}
}
