package store

import (
	"context"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// maxNoteBytes keeps a list light. A longer article is listed by its summary.
const maxNoteBytes = 64 << 10

// ListedBodies returns the renderings of articles that a list shows whole. It asks Redis nothing if there are none.
// A restricted one is listed by its summary.
func (s *Store) ListedBodies(ctx context.Context, articles []blog.Article) (map[int64]string, error) {
	replies, accesses := map[int64]*redis.StringCmd{}, map[int64]*redis.StringCmd{}
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		for _, article := range articles {
			replies[article.ID] = pipe.GetRange(ctx, articleHTMLKey(article.ID), 0, maxNoteBytes)
			accesses[article.ID] = pipe.HGet(ctx, articleKey(article.ID), "access") // it may have changed with the text
		}
	})
	bodies := map[int64]string{}
	for id, reply := range replies {
		if len(reply.Val()) <= maxNoteBytes && !blog.Access(accesses[id].Val()).IsRestricted() {
			bodies[id] = reply.Val()
		}
	}
	return bodies, err
}
