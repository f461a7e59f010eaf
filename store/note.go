package store

import (
	"context"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// maxNoteBytes keeps a list light. A longer article without a title is listed as any other is.
const maxNoteBytes = 64 << 10

// NoteBodies returns the rendering of each note among the articles. It asks Redis nothing if there is none.
func (s *Store) NoteBodies(ctx context.Context, articles []blog.Article) (map[int64]string, error) {
	replies := map[int64]*redis.StringCmd{}
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		for _, article := range articles {
			if article.IsNote() {
				replies[article.ID] = pipe.GetRange(ctx, articleHTMLKey(article.ID), 0, maxNoteBytes)
			}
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
