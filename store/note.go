package store

import (
	"context"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// maxNoteBytes keeps a list light. A longer article is listed by its summary.
const maxNoteBytes = 64 << 10

// ListedBodies returns the renderings of articles that a list shows whole. It asks Redis nothing if there are none.
func (s *Store) ListedBodies(ctx context.Context, articles []blog.Article) (map[int64]string, error) {
	replies := map[int64]*redis.StringCmd{}
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		for _, article := range articles {
			replies[article.ID] = pipe.GetRange(ctx, articleHTMLKey(article.ID), 0, maxNoteBytes)
		}
	})
	bodies := map[int64]string{}
	for id, reply := range replies {
		if len(reply.Val()) <= maxNoteBytes {
			bodies[id] = reply.Val()
		}
	}
	return bodies, err
}
