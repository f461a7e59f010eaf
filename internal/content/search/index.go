// Package search keeps a full-text index on disk, answers readers' queries from it and marks the matches in a text.
package search

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/blevesearch/bleve/v2/index/scorch"
	bleve "github.com/blevesearch/bleve_index_api"
	zap "github.com/blevesearch/zapx/v17"
	"github.com/gofrs/flock"

	"example.com/redink/internal/platform/budget"
)

var (
	// ErrInUse means that the index is open elsewhere.
	ErrInUse = errors.New("the search index is in use by another process")

	errClosed  = errors.New("the search index is closed")
	errDamaged = errors.New("the search index is damaged")
)

// recordBytes is what even an empty document counts as in a batch.
const recordBytes = 256

// BatchBytes bounds the text analyzed at once, which takes some forty times its size in memory. Each batch writes
// every word that it has, and is merged later, so a few large ones cost far less than many small ones.
func BatchBytes() int { return int(min(budget.Megabyte, budget.Current()/1024)) }

func init() {
	// By default each batch reserves room for 100 more documents as large as the last batch's.
	zap.NewSegmentBufferNumResultsBump = 0
}

// Index is a search index in a folder of its own. It is safe for concurrent use.
type Index struct {
	dir        string
	lock       *flock.Flock
	analysis   *bleve.AnalysisQueue
	damaged    atomic.Bool
	catchingUp atomic.Bool

	mu     sync.RWMutex // held for writing only to replace or close the engine
	engine bleve.Index  // nil after Close or a failed Reset
	known  *directory   // of this engine's segments
	closed bool
}

// Open opens the index in dir, creating it if need be. An index that is damaged, was not closed,
// or was written by another analyzer starts empty.
func Open(dir string, log *slog.Logger) (*Index, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("create the search index: %w", err)
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	held, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("lock the search index: %w", err)
	}
	if !held {
		return nil, ErrInUse
	}
	x := &Index{dir: dir, lock: lock, analysis: bleve.NewAnalysisQueue(1)}
	x.catchingUp.Store(true)
	if err = breakSeal(dir); err == nil {
		err = x.start()
	}
	if err != nil {
		log.Warn("discarding the search index", "dir", dir, "reason", err)
		if err := x.Reset(); err != nil {
			return nil, errors.Join(err, x.Close())
		}
	}
	return x, nil
}

// SetCatchingUp decides what results say of the index. One that is newly opened or reset is catching up.
func (x *Index) SetCatchingUp(isBehind bool) { x.catchingUp.Store(isBehind) }

func (x *Index) start() error {
	if err := os.MkdirAll(filepath.Join(x.dir, textFolder), 0o700); err != nil {
		return fmt.Errorf("open the search index: %w", err)
	}
	engine, err := scorch.NewScorch(scorch.Name, map[string]any{
		"path":         filepath.Join(x.dir, dataFolder),
		"bolt_timeout": "1s",
		// By default all segments under 2,000 documents are merged, so each save rewrites a whole blog.
		"scorchMergePlanOptions": map[string]any{"FloorSegmentSize": 50, "MaxSegmentsPerTier": 3, "TierGrowth": 4},
	}, x.analysis)
	if err == nil {
		err = engine.Open()
	}
	if err != nil {
		return fmt.Errorf("open the search index: %w", err)
	}
	x.engine, x.known = engine, new(directory)
	return nil
}

// Close waits for running calls and releases the index. Closing twice is harmless.
func (x *Index) Close() error {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.closed {
		return nil
	}
	var err error
	if x.engine != nil {
		if err = x.engine.Close(); err == nil && !x.damaged.Load() {
			err = writeSeal(x.dir)
		}
	}
	x.engine, x.closed = nil, true
	x.analysis.Close()
	return errors.Join(err, x.lock.Unlock())
}

// Reset empties the index, whatever state it is in. Running searches finish first.
func (x *Index) Reset() error {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.closed {
		return errClosed
	}
	if x.engine != nil {
		_ = x.engine.Close() // whatever it fails to save is about to be deleted
		x.engine = nil
	}
	x.catchingUp.Store(true)
	for _, name := range []string{sealFile, dataFolder, textFolder} {
		if err := os.RemoveAll(filepath.Join(x.dir, name)); err != nil {
			return fmt.Errorf("empty the search index: %w", err)
		}
	}
	x.damaged.Store(false)
	return x.start()
}

// Apply adds or replaces the documents in put, then deletes those in remove. The change is
// searchable on return. A large put is written in parts, so after an error some of it may stand.
func (x *Index) Apply(put []Document, remove []int64) error {
	return x.use(func(engine bleve.Index) error {
		if x.damaged.Load() {
			return errDamaged
		}
		batch, words, size := bleve.NewBatch(), newInverter(), 0
		for _, doc := range put {
			if size >= BatchBytes() {
				if err := engine.Batch(batch); err != nil {
					return err
				}
				batch, words, size = bleve.NewBatch(), newInverter(), 0
			}
			if err := x.keepText(doc); err != nil {
				return err
			}
			batch.Update(newRecord(doc, words))
			size += doc.Size()
		}
		for _, id := range remove {
			if err := x.dropText(id); err != nil {
				return err
			}
			batch.Delete(recordID(id))
		}
		if len(batch.IndexOps) == 0 {
			return nil
		}
		return engine.Batch(batch)
	})
}

// Stamps returns every document's Stamp by its ID.
func (x *Index) Stamps() (map[int64]string, error) {
	stamps := map[int64]string{}
	err := x.read(func(snapshot *scorch.IndexSnapshot) error {
		for _, part := range snapshot.Segments() {
			for number, live := range liveDocuments(part) {
				if !live {
					continue
				}
				info, err := readSummary(part.Segment(), number)
				if err != nil {
					return err
				}
				stamps[info.id] = info.stamp
			}
		}
		return nil
	})
	return stamps, err
}

// Count returns the number of documents, private ones included. One with a negative ID is another's twin, and is
// not counted.
func (x *Index) Count() (count int, err error) {
	err = x.read(func(snapshot *scorch.IndexSnapshot) error {
		for _, part := range snapshot.Segments() {
			entries, err := x.known.entries(snapshot, part)
			if err != nil {
				return err
			}
			for number, live := range liveDocuments(part) {
				if live && entries[number].id > 0 {
					count++
				}
			}
		}
		return nil
	})
	return count, err
}

// use keeps the engine open while work runs. The engine trusts its memory-mapped files, so one
// that is spoiled while open shows as a fault or a panic; Apply then fails until Reset.
func (x *Index) use(work func(bleve.Index) error) (err error) {
	x.mu.RLock()
	defer x.mu.RUnlock()
	if x.engine == nil {
		return errClosed
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			x.damaged.Store(true)
			err = fmt.Errorf("%w: %v", errDamaged, cause)
		}
	}()
	return work(x.engine)
}

// read gives work a view of the index that later changes do not disturb.
func (x *Index) read(work func(*scorch.IndexSnapshot) error) error {
	return x.use(func(engine bleve.Index) (err error) {
		reader, err := engine.Reader()
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, reader.Close()) }()
		return work(reader.(*scorch.IndexSnapshot))
	})
}
