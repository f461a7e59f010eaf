// Package jobs runs background work: a queue of jobs that instances share, and the loops of each instance.
package jobs

import (
	"context"
	"time"
)

// Job is one piece of work. It may run more than once, since a crash can come between doing it and saying so.
type Job struct {
	Kind    string
	ID      string // unique within its kind: enqueueing one that waits or runs changes nothing
	Payload string
	Queued  time.Time
	// Due is when it runs next. For a running job it is the end of the lease, and for a failed one when it failed.
	Due      time.Time
	Attempts int    // the running one included
	Error    string // of the last attempt that failed
	Lease    string // names the attempt that is running
}

// Priority orders the kinds.
type Priority int

// Urgent kinds have a worker to themselves, so that neither they nor heavy work wait for the other.
const (
	Lowest Priority = iota - 1
	Low
	Normal
	Urgent
)

// Kind says how to run the jobs that have its name.
type Kind struct {
	Name        string // is stored, and has no colon
	Priority    Priority
	MaxAttempts int
	// The pause after a failure doubles from FirstBackoff up to MaxBackoff.
	FirstBackoff, MaxBackoff time.Duration
	// IsOff, if set, can leave the kind's jobs to another instance, or for later.
	IsOff func() bool
	// Run must return when its context ends. It may remove its own job, in one step with its last write.
	Run func(context.Context, Job) error
}

func (k Kind) backoff(attempts int) time.Duration {
	pause := k.FirstBackoff
	for ; attempts > 1 && pause < k.MaxBackoff; attempts-- {
		pause = min(2*pause, k.MaxBackoff)
	}
	return pause
}

type permanentError struct{ error }

func (e permanentError) Unwrap() error { return e.error }

// Permanent marks a failure that another attempt would not mend.
func Permanent(err error) error { return permanentError{err} }

// State is what a worker makes of the job that it has leased.
type State string

// The states.
const (
	Running State = "running" // the lease lasts until Due
	Waiting State = "waiting" // until Due
	Failed  State = "failed"
	Done    State = "done"
)

// Storage keeps the jobs. Each call is atomic.
type Storage interface {
	EnqueueJob(ctx context.Context, job Job, now time.Time) error
	// LeaseJob takes the most overdue job of the first kind that has one, counts an attempt, and makes the job due
	// again at until. It returns nil, and writes nothing, if none is due.
	LeaseJob(ctx context.Context, kinds []string, now, until time.Time) (*Job, error)
	// UpdateJob saves the state with Due, Attempts and Error, and reports whether the lease was still held.
	UpdateJob(ctx context.Context, job Job, state State) (bool, error)
}
