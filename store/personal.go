package store

import (
	"context"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// Personal is how an article's page differs for one reader from the page that everyone shares.
type Personal struct {
	Name          string
	Subscriptions blog.Subscriptions
	Liked         bool
	LikedComments []bool // in the order asked for
	HasHeld       bool
	HasWithdrawn  bool
}

// Personal reads that difference in one round trip.
func (s *Store) Personal(ctx context.Context, userID, articleID int64, commentIDs []any) (Personal, error) {
	var (
		user          *redis.MapStringStringCmd
		liked         *redis.BoolCmd
		likedComments = &redis.BoolSliceCmd{}
		pending, spam *redis.IntCmd
	)
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		user, liked = pipe.HGetAll(ctx, userKey(userID)), pipe.SIsMember(ctx, articleLikesKey(articleID), userID)
		pending = pipe.ZCount(ctx, heldCommentsKey(articleID), decimal(userID), decimal(userID))
		spam = pipe.ZCount(ctx, heldCommentsKey(articleID), decimal(-userID), decimal(-userID))
		if len(commentIDs) > 0 {
			likedComments = pipe.SMIsMember(ctx, likedCommentsKey(userID), commentIDs...)
		}
	})
	return Personal{
		Name: user.Val()["name"], Subscriptions: decodeSubscriptions(userID, user.Val()),
		Liked: liked.Val(), LikedComments: likedComments.Val(), HasHeld: pending.Val()+spam.Val() > 0,
		HasWithdrawn: len(decodeWithdrawn(user.Val(), articleID)) > 0,
	}, err
}
