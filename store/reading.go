package store

import (
	"context"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// Reading is all that an article's page shows to one viewer.
type Reading struct {
	Article    blog.Article
	HTML       string
	Liked      bool
	Comments   blog.Page[blog.Comment]
	ViewerName string
}

// Reading loads a public article's page in one round trip.
func (s *Store) Reading(ctx context.Context, id int64, viewer blog.Viewer, comments blog.Paging) (Reading, error) {
	var (
		hash       *redis.MapStringStringCmd
		html, name *redis.StringCmd
		liked      *redis.BoolCmd
		thread     *redis.Cmd
	)
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		html = pipe.Get(ctx, articleHTMLKey(id))
		thread = queueThreadPage(ctx, pipe, id, viewer, comments)
		liked = pipe.SIsMember(ctx, articleLikesKey(id), viewer.UserID)
		name = pipe.HGet(ctx, userKey(viewer.UserID), "name")
		// Last, so that text saved together with a retraction is never shown.
		hash = pipe.HGetAll(ctx, articleKey(id))
	})
	if err != nil {
		return Reading{}, err
	}
	article := decodeArticle(hash.Val())
	if !article.IsPublic() {
		return Reading{}, blog.ErrMissing
	}
	return Reading{
		Article: article, HTML: html.Val(), Liked: liked.Val(), ViewerName: name.Val(),
		Comments: decodeThreadPage(thread, comments),
	}, nil
}
