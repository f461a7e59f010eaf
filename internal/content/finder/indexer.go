package finder

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/content/search"
	"example.com/redink/store"
)

// Batch sizes that keep memory small while an index is built.
const (
	documentBatch = 20
	hashBatch     = 500
)

// mostWorkers bounds the batches in memory. Only a rebuild has more than one part, so an import leaves readers a core.
const mostWorkers = 2

// Indexer keeps this instance's search index in step with the stream of changes.
type Indexer struct {
	Store *store.Store
	Index *search.Index

	cursor store.Cursor // empty until the index has been reconciled
}

// Wait returns when the stream may have moved on.
func (x *Indexer) Wait(ctx context.Context) error { return x.Store.AwaitChanges(ctx, x.cursor) }

// Step indexes every change so far. After a failure or a gap it compares the whole index with Redis.
func (x *Indexer) Step(ctx context.Context) error {
	err := x.catchUp(ctx)
	if err != nil {
		x.cursor = ""
	}
	if errors.Is(err, errIndexFailed) { // it is emptied, so that the next step rebuilds it
		return errors.Join(err, x.Index.Reset())
	}
	return err
}

func (x *Indexer) catchUp(ctx context.Context) error {
	// An empty change fails on an index that a search found damaged, which need not wait for the next save.
	if err := x.Index.Apply(nil, nil); err != nil {
		return indexFailed(err)
	}
	for {
		if x.cursor == "" {
			if err := x.reconcile(ctx); err != nil {
				return err
			}
		}
		changes, err := x.Store.ChangesAfter(ctx, x.cursor, hashBatch)
		switch {
		case err != nil:
			return err
		case changes.Gap:
			x.cursor = ""
		case len(changes.ArticleIDs) == 0:
			x.Index.SetCatchingUp(false)
			return nil
		default:
			if err := x.index(ctx, changes.ArticleIDs); err != nil {
				return err
			}
			x.cursor = changes.Next
		}
	}
}

// reconcile takes the cursor first, so that whatever changes meanwhile is indexed afterwards.
func (x *Indexer) reconcile(ctx context.Context) error {
	cursor, err := x.Store.LatestChange(ctx)
	if err != nil {
		return err
	}
	stamps, err := x.Index.Stamps()
	if err != nil {
		return indexFailed(err)
	}
	ids, err := x.Store.ArticleIDs(ctx)
	if err != nil {
		return err
	}
	if len(ids) > hashBatch {
		defer debug.FreeOSMemory() // an idle server would keep the garbage of its start for minutes
	}
	var outdated []int64
	for batch := range slices.Chunk(ids, hashBatch) {
		articles, err := x.Store.Articles(ctx, batch)
		if err != nil {
			return err
		}
		for _, article := range articles {
			if stamps[article.ID] != search.StampOf(article) {
				outdated = append(outdated, article.ID)
			}
			delete(stamps, article.ID)
			delete(stamps, twinOf(article.ID))
		}
	}
	if err := x.index(ctx, slices.AppendSeq(outdated, maps.Keys(stamps))); err != nil {
		return err
	}
	x.cursor = cursor
	return nil
}

// index puts the articles into the index, the newest first, and takes out those that no longer exist.
func (x *Indexer) index(ctx context.Context, ids []int64) error {
	slices.Sort(ids)
	slices.Reverse(ids)
	if ids = slices.Compact(ids); len(ids) > documentBatch {
		x.Index.SetCatchingUp(true)
		defer debug.FreeOSMemory()
	}
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(min(mostWorkers, runtime.GOMAXPROCS(0)))
	for part := range slices.Chunk(ids, hashBatch) {
		workers.Go(func() error { return x.indexPart(ctx, part) })
	}
	return workers.Wait()
}

func (x *Indexer) indexPart(ctx context.Context, ids []int64) error {
	var put []search.Document
	var remove []int64
	for size := 0; len(ids) > 0; {
		batch := ids[:min(len(ids), documentBatch)]
		ids = ids[len(batch):]
		documents, err := x.Store.Documents(ctx, batch)
		if err != nil {
			return err
		}
		isPut := map[int64]bool{}
		for _, doc := range documents {
			for _, made := range indexed(doc) {
				put, isPut[made.ID], size = append(put, made), true, size+made.Size()
			}
		}
		for _, id := range batch {
			remove = append(remove, slices.DeleteFunc([]int64{id, twinOf(id)}, func(id int64) bool { return isPut[id] })...)
		}
		// The batch goes when one more like the last would overfill it.
		if len(ids) > 0 && size+size*documentBatch/max(1, len(put)) < search.BatchBytes() {
			continue
		}
		if err := x.Index.Apply(put, remove); err != nil {
			return indexFailed(err)
		}
		put, remove, size = nil, nil, 0
	}
	return nil
}

var errIndexFailed = errors.New("the search index failed and will be rebuilt")

func indexFailed(cause error) error { return fmt.Errorf("%w: %w", errIndexFailed, cause) }

// twinOf is the id of a private document that holds all of a restricted article, for the author's searches.
func twinOf(id int64) int64 { return -id }

func indexed(doc store.Document) []search.Document {
	shown := search.Document{
		ID: doc.ID, Stamp: search.StampOf(doc.Article), Title: doc.Title, Tags: doc.Tags, Public: doc.IsPublic(),
		Body: searchedText(doc.Description, markup.PublicPart(doc.Article, doc.Content)), Date: doc.Date(),
	}
	if !doc.Access.IsRestricted() {
		return []search.Document{shown}
	}
	twin := shown
	twin.ID, twin.Body, twin.Public = twinOf(doc.ID), searchedText(doc.Description, doc.Content), false
	return []search.Document{shown, twin}
}

// searchedText is an article's description, body and alt text, set apart so that a snippet does not fuse them.
func searchedText(description, content string) string {
	texts := append([]string{description}, markup.Texts(content)...)
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), " · ")
}
