// Package lane bounds how much work of one kind runs at once, and how much may wait for its turn.
package lane

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// Lane admits work in the order of arrival.
type Lane struct {
	places       chan struct{}
	waiting      atomic.Int64
	longestQueue int64
	longestWait  time.Duration
}

// New returns a lane in which width pieces of work run at once.
func New(width, longestQueue int, longestWait time.Duration) *Lane {
	return &Lane{places: make(chan struct{}, width), longestQueue: int64(longestQueue), longestWait: longestWait}
}

// Enter waits for a place. It fails at once if the queue is full. Calling leave again does nothing.
func (l *Lane) Enter(ctx context.Context) (leave func(), isIn bool) {
	defer l.waiting.Add(-1)
	if l.waiting.Add(1) > l.longestQueue {
		return nil, false
	}
	select {
	case l.places <- struct{}{}:
		return sync.OnceFunc(func() { <-l.places }), true
	case <-time.After(l.longestWait):
	case <-ctx.Done():
	}
	return nil, false
}
