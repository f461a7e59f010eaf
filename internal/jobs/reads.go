package jobs

import (
	"context"
	"crypto/rand"
	"sync"

	"example.com/redink/store"
)

// ReadCounter gathers reads in memory and writes them in batches, since Redis syncs its file on every write.
type ReadCounter struct {
	Store *store.Store

	counting sync.Mutex
	counts   map[int64]int64

	flushing sync.Mutex
	// A batch whose fate is unknown is sent again under the same id, so it counts exactly once.
	batch   map[int64]int64
	batchID string
}

// Count records one read of an article.
func (r *ReadCounter) Count(articleID int64) {
	r.counting.Lock()
	defer r.counting.Unlock()
	if r.counts == nil {
		r.counts = map[int64]int64{}
	}
	r.counts[articleID]++
}

// Flush writes all that has been counted.
func (r *ReadCounter) Flush(ctx context.Context) error {
	r.flushing.Lock()
	defer r.flushing.Unlock()
	if err := r.sendBatch(ctx); err != nil {
		return err
	}
	r.counting.Lock()
	r.batch, r.batchID, r.counts = r.counts, rand.Text(), nil
	r.counting.Unlock()
	return r.sendBatch(ctx)
}

func (r *ReadCounter) sendBatch(ctx context.Context) error {
	if len(r.batch) > 0 {
		if err := r.Store.AddReads(ctx, r.batchID, r.batch); err != nil {
			return err
		}
	}
	r.batch = nil
	return nil
}
