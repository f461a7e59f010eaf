package store

import (
	"context"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var (
	readChangesScript     = readScript("read_changes")
	outdateAllPagesScript = script("outdate_all_pages")
)

// Writes counts this instance's writes, housekeeping aside, so that its cache knows when to ask what they changed.
func (s *Store) Writes() int64 { return s.writes.Load() }

// VisibleChanges tells what readers can see has changed since the given clock, which is -1 at first.
// When everything has, the settings are reloaded before it returns.
func (s *Store) VisibleChanges(ctx context.Context, since int64) (blog.VisibleChanges, error) {
	// After a failover that lost writes the same numbers stand for other changes, so all are read again.
	hasForked := s.replicas.hasForked.Swap(false)
	if hasForked {
		since = min(since, 0)
	}
	var reply *redis.Cmd
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		keys := []string{"change:clock", "change:edition", "change:articles", "change:withdrawn", "change:comments"}
		reply = readChangesScript.EvalSha(ctx, pipe, keys, since)
	})
	if err != nil {
		s.replicas.hasForked.CompareAndSwap(false, hasForked)
		return blog.VisibleChanges{}, err
	}
	parts, _ := reply.Slice()
	clock := parseID(parts[0].(string))
	// A clock that went back means other data: a restore, or a failover that lost writes.
	changes := blog.VisibleChanges{Clock: clock, Everything: hasForked || parseID(parts[1].(string)) > since ||
		clock < since}
	for i, ids := range []*[]int64{&changes.Reacted, &changes.Withdrawn, &changes.LostComments} {
		for _, id := range parts[2+i].([]any) {
			*ids = append(*ids, parseID(id.(string)))
		}
	}
	if changes.Everything {
		if _, err = s.ReloadSettings(ctx); err != nil {
			s.replicas.hasForked.CompareAndSwap(false, hasForked)
		}
	}
	return changes, err
}

// OutdateAllPages tells every instance's cache that any page may have changed.
func (s *Store) OutdateAllPages(ctx context.Context) error {
	return s.write(ctx, outdateAllPagesScript, nil).Err()
}
