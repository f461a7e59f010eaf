package store

import (
	"context"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"
)

// members is the content of an index: each member with its score, its value or nothing.
type members map[string]string

// sequences names the family whose ids each sequence draws.
var sequences = map[string]family{
	articleSequenceKey: articleHashes, commentSequenceKey: commentHashes, userSequenceKey: userHashes,
	subscriberSequenceKey: subscriberHashes,
}

// snapshot is what a check compares: everything but the bodies.
type snapshot struct {
	keys    map[string]bool
	records map[family]map[int64]fields // the hashes of each family that has a sequence
	indexes map[string]members
	numbers map[string]int64
}

const scanBatch = 1000

func (s *Store) takeSnapshot(ctx context.Context) (*snapshot, error) {
	snap := &snapshot{
		keys: map[string]bool{}, records: map[family]map[int64]fields{},
		indexes: map[string]members{}, numbers: map[string]int64{},
	}
	for _, hashes := range sequences {
		snap.records[hashes] = map[int64]fields{}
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
				replies[i] = snap.queueRead(ctx, pipe, key)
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

func (snap *snapshot) queueRead(ctx context.Context, pipe redis.Pipeliner, key string) redis.Cmder {
	f := familyOf(key)
	if _, isSequence := sequences[key]; isSequence {
		return pipe.Get(ctx, key)
	} else if !f.isChecked && snap.records[f] == nil {
		return nil
	}
	switch f.redisType {
	case sortedSetType:
		return pipe.ZRangeWithScores(ctx, key, 0, -1)
	case setType:
		return pipe.SMembers(ctx, key)
	case listType:
		return pipe.LRange(ctx, key, 0, -1)
	}
	return pipe.HGetAll(ctx, key)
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
		switch f, hash := familyOf(key), reply.Val(); {
		case len(hash) == 0:
		case snap.records[f] != nil:
			snap.records[f][f.idIn(key)] = hash
		default:
			snap.indexes[key] = hash
		}
	}
}
