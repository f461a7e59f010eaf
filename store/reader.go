package store

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var eraseReaderScript = script("lib_comment", "erase_reader")

func readerKeys(id int64) []string {
	return []string{userKey(id), userCommentsKey(id), likedArticlesKey(id), likedCommentsKey(id)}
}

// ReaderTraces tells what the blog holds of a reader.
func (s *Store) ReaderTraces(ctx context.Context, id int64) (blog.Traces, error) {
	var (
		user                                   *redis.MapStringStringCmd
		comments, likedArticles, likedComments *redis.IntCmd
	)
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		user, comments = pipe.HGetAll(ctx, userKey(id)), pipe.SCard(ctx, userCommentsKey(id))
		likedArticles, likedComments = pipe.SCard(ctx, likedArticlesKey(id)), pipe.SCard(ctx, likedCommentsKey(id))
	})
	return blog.Traces{
		Name: user.Val()["name"], HasEmail: user.Val()["email"] != "",
		Comments: int(comments.Val()), Likes: int(likedArticles.Val() + likedComments.Val()),
	}, err
}

// EraseReader removes a reader with all their comments and likes. Replies to them stay.
func (s *Store) EraseReader(ctx context.Context, id int64, now time.Time) error {
	return s.writeReplicated(ctx, eraseReaderScript, readerKeys(id), id, formatTime(now)).Err()
}
