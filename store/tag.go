package store

import (
	"context"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// SpellTags replaces each name with the spelling that other articles already use for that tag.
func (s *Store) SpellTags(ctx context.Context, names []string) ([]string, error) {
	known := make([]*redis.StringCmd, len(names))
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		for i, name := range names {
			known[i] = pipe.HGet(ctx, tagNamesKey, blog.TagSlug(name))
		}
	})
	spelled := make([]string, len(names))
	for i, name := range names {
		if spelled[i] = known[i].Val(); spelled[i] == "" {
			spelled[i] = name
		}
	}
	return spelled, err
}
