package store

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var eraseReaderScript = script("lib_id", "lib_comment", "lib_replies", "lib_subscriber", "erase_reader")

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

// EraseReader removes a reader with all their comments and likes, and takes them off the list. Replies to them stay.
func (s *Store) EraseReader(ctx context.Context, reader blog.Viewer, now time.Time) error {
	return s.writeReplicated(ctx, eraseReaderScript, nil, reader.UserID, reader.SubscriberID, formatTime(now)).Err()
}
