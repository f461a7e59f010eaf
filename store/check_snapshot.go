package store

import (
	"context"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"
)

// members is the content of an index: each member with its score, its value or nothing.
type members map[string]string

// indexKind is a family of keys whose content follows from the hashes and the two sets of likes.
type indexKind struct {
	pattern   string
	redisType string
}

var indexKinds = []indexKind{
	{allArticlesKey, "zset"}, {frontListKey, "zset"}, {byDateKey, "zset"}, {scheduleKey, "zset"},
	{"article:status:*", "zset"}, {"tag:ids:*", "zset"}, {"tag:pub:*", "zset"}, {tagNamesKey, "hash"},
	{postsKey, "zset"}, {"post:status:*", "zset"},
	{pagesKey, "zset"}, {publicPagesKey, "zset"}, {"page:slug:*", "zset"}, {"media:uses:*", "zset"},
	{"comment:thread:*", "zset"}, {"comment:status:*", "zset"}, {"comment:ids:*", "list"},
	{"comment:held:*", "zset"}, {discardedKey, "zset"},
	{"article:like:*", "set"}, {"user:likes:*", "set"},
	{"comment:like:*", "set"}, {"comment:likers:*", "set"}, {"user:comments:*", "set"},
}

func indexType(key string) string {
	for _, kind := range indexKinds {
		if matches, _ := path.Match(kind.pattern, key); matches {
			return kind.redisType
		}
	}
	return ""
}

// snapshot is what a check compares: everything but the bodies.
type snapshot struct {
	keys     map[string]bool
	articles map[int64]fields
	comments map[int64]fields
	indexes  map[string]members
	numbers  map[string]int64
}

const scanBatch = 1000

func (s *Store) takeSnapshot(ctx context.Context) (*snapshot, error) {
	snap := &snapshot{
		keys: map[string]bool{}, articles: map[int64]fields{}, comments: map[int64]fields{},
		indexes: map[string]members{}, numbers: map[string]int64{},
	}
	var keys []string
	err := s.eachKey(ctx, func(key string) {
		if !snap.keys[key] {
			snap.keys[key], keys = true, append(keys, key)
		}
	})
	if err != nil {
		return nil, err
	}
	for batch := range slices.Chunk(keys, scanBatch) {
		replies := make([]redis.Cmder, len(batch))
		err := s.read(ctx, func(pipe redis.Pipeliner) {
			for i, key := range batch {
				replies[i] = queueSnapshotRead(ctx, pipe, key)
			}
		})
		if err != nil {
			return nil, err
		}
		for i, key := range batch {
			snap.add(key, replies[i])
		}
	}
	return snap, nil
}

// idIn returns the id that follows prefix in key, or 0.
func idIn(key, prefix string) int64 {
	if id, found := strings.CutPrefix(key, prefix); found {
		return parseID(id)
	}
	return 0
}

func queueSnapshotRead(ctx context.Context, pipe redis.Pipeliner, key string) redis.Cmder {
	switch redisType := indexType(key); {
	case redisType == "zset":
		return pipe.ZRangeWithScores(ctx, key, 0, -1)
	case redisType == "set":
		return pipe.SMembers(ctx, key)
	case redisType == "list":
		return pipe.LRange(ctx, key, 0, -1)
	case redisType == "hash" || idIn(key, "article:") != 0 || idIn(key, "comment:") != 0:
		return pipe.HGetAll(ctx, key)
	case key == articleSequenceKey || key == commentSequenceKey || key == userSequenceKey:
		return pipe.Get(ctx, key)
	}
	return nil
}

func (snap *snapshot) add(key string, reply redis.Cmder) {
	switch reply := reply.(type) {
	case *redis.ZSliceCmd:
		snap.indexes[key] = members{}
		for _, entry := range reply.Val() {
			snap.indexes[key][entry.Member.(string)] = strconv.FormatFloat(entry.Score, 'f', -1, 64)
		}
	case *redis.StringSliceCmd:
		snap.indexes[key] = members{}
		for _, member := range reply.Val() {
			snap.indexes[key][member] = ""
		}
	case *redis.StringCmd:
		snap.numbers[key] = parseID(reply.Val())
	case *redis.MapStringStringCmd:
		switch hash := reply.Val(); {
		case len(hash) == 0:
		case idIn(key, "article:") != 0:
			snap.articles[idIn(key, "article:")] = hash
		case idIn(key, "comment:") != 0:
			snap.comments[idIn(key, "comment:")] = hash
		default:
			snap.indexes[key] = hash
		}
	}
}
