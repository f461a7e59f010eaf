package store

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// SpellTags replaces each name with the spelling that articles other than this one already use for that tag.
func (s *Store) SpellTags(ctx context.Context, articleID int64, names []string) ([]string, error) {
	known, users := make([]*redis.StringCmd, len(names)), make([]*redis.StringSliceCmd, len(names))
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		for i, name := range names {
			slug := blog.TagSlug(name)
			known[i], users[i] = pipe.HGet(ctx, tagNamesKey, slug), pipe.ZRange(ctx, taggedKey(slug), 0, 1)
		}
	})
	spelled := slices.Clone(names)
	for i := range names {
		if known[i].Val() != "" && !slices.Equal(users[i].Val(), []string{decimal(articleID)}) {
			spelled[i] = known[i].Val()
		}
	}
	return spelled, err
}
