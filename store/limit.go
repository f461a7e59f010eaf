package store

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var (
	spendScript           = script("lib_limit", "spend")
	spendEvenIfFullScript = evenIfFull(spendScript)
)

// Limit allows a subject Most actions of one kind in each Window, across all instances.
type Limit struct {
	Name    string
	Subject string // a user's id, or a hash that stands for an address
	Most    int
	Window  time.Duration
	// EvenIfFull is for an action that must be possible, and so be counted, when Redis is at maxmemory.
	EvenIfFull bool
}

func (l Limit) key() string { return limitKey(l.Name, l.Subject) }

// Spend counts one action against the limit, or fails as throttled.
func (s *Store) Spend(ctx context.Context, limit Limit) error {
	script := spendScript
	if limit.EvenIfFull {
		script = spendEvenIfFullScript
	}
	wait, err := s.write(ctx, script, []string{limit.key()}, limit.Most, limit.Window.Milliseconds()).Int64()
	if err != nil {
		return err
	}
	return throttled(wait)
}

// Forgive forgets what the subject has spent.
func (s *Store) Forgive(ctx context.Context, limit Limit) error {
	return s.transactEvenIfFull(ctx, func(pipe redis.Pipeliner) { pipe.Del(ctx, limit.key()) })
}

func throttled(waitMilliseconds int64) error {
	if waitMilliseconds == 0 {
		return nil
	}
	wait := time.Duration(waitMilliseconds) * time.Millisecond
	minutes := int((wait + time.Minute - 1) / time.Minute)
	return &blog.Error{Kind: blog.Throttled, Message: "error.throttled", Args: []any{"Count", minutes}, RetryAfter: wait}
}
