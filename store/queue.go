package store

import (
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

// changesKept caps the stream. An instance that falls further behind reconciles instead.
const changesKept = 10_000

var relayScript = script("relay_changes")

// AwaitQueue waits, for a second at most, until an article's id is in the queue. It takes nothing.
func (s *Store) AwaitQueue(ctx context.Context) error {
	err := s.waiter.BLMove(ctx, queueKey, queueKey, "RIGHT", "RIGHT", time.Second).Err()
	if errors.Is(err, redis.Nil) {
		return nil
	}
	return translate(err)
}

// RelayChanges moves the queue, oldest id first, to the stream that every instance follows.
// Each id is in one or the other at every moment, so a crash loses none.
func (s *Store) RelayChanges(ctx context.Context) error {
	for {
		left, err := s.writeUnseen(ctx, relayScript, []string{queueKey, changesKey}, changesKept).Int()
		if err != nil || left == 0 {
			return err
		}
	}
}

// Cursor is a place in the stream of changes.
type Cursor string

const streamStart Cursor = "0-0"

// LatestChange is the cursor after the newest change.
func (s *Store) LatestChange(ctx context.Context) (Cursor, error) {
	var newest *redis.XMessageSliceCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { newest = pipe.XRevRangeN(ctx, changesKey, "+", "-", 1) })
	if err != nil || len(newest.Val()) == 0 {
		return streamStart, err
	}
	return Cursor(newest.Val()[0].ID), nil
}

// AwaitChanges waits, for a second at most, until the stream has something after the cursor.
func (s *Store) AwaitChanges(ctx context.Context, after Cursor) error {
	err := s.waiter.XRead(ctx,
		&redis.XReadArgs{Streams: []string{changesKey, string(after)}, Count: 1, Block: time.Second}).Err()
	if errors.Is(err, redis.Nil) {
		return nil
	}
	return translate(err)
}

// Changes is a run of the stream.
type Changes struct {
	ArticleIDs []int64
	Next       Cursor
	// Gap is set when changes may have been missed: the stream no longer holds the cursor's own entry.
	Gap bool
}

// ChangesAfter returns up to limit changes that follow the cursor.
func (s *Store) ChangesAfter(ctx context.Context, after Cursor, limit int) (Changes, error) {
	var (
		entries *redis.XMessageSliceCmd
		length  *redis.IntCmd
	)
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		entries = pipe.XRangeN(ctx, changesKey, string(after), "+", int64(limit)+1)
		length = pipe.XLen(ctx, changesKey)
	})
	changes := Changes{Next: after, Gap: after != streamStart || length.Val() >= changesKept}
	for _, entry := range entries.Val() {
		if Cursor(entry.ID) == after {
			changes.Gap = false
			continue
		}
		id, _ := entry.Values["id"].(string)
		changes.ArticleIDs, changes.Next = append(changes.ArticleIDs, parseID(id)), Cursor(entry.ID)
	}
	return changes, err
}
