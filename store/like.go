package store

import (
	"context"

	"github.com/redis/go-redis/v9"
)

var setLikeScript = script("set_like")

// SetArticleLike records whether the user likes a public article, and returns its like count.
func (s *Store) SetArticleLike(ctx context.Context, articleID, userID int64, liked bool) (int64, error) {
	keys := []string{articleKey(articleID), articleKey(articleID), articleLikesKey(articleID), likedArticlesKey(userID)}
	return s.write(ctx, setLikeScript, keys, articleID, userID, formatFlag(liked)).Int64()
}

// SetCommentLike records whether the user likes an approved comment on a public article, and returns its like count.
func (s *Store) SetCommentLike(ctx context.Context, articleID, commentID, userID int64, liked bool) (int64, error) {
	keys := []string{articleKey(articleID), commentKey(commentID), commentLikersKey(commentID), likedCommentsKey(userID)}
	return s.write(ctx, setLikeScript, keys, commentID, userID, formatFlag(liked)).Int64()
}

// LikedArticles tells which of the articles the user likes.
func (s *Store) LikedArticles(ctx context.Context, userID int64, ids ...int64) (map[int64]bool, error) {
	liked := map[int64]bool{}
	if userID == 0 {
		return liked, nil
	}
	replies := make([]*redis.BoolCmd, len(ids))
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		for i, id := range ids {
			replies[i] = pipe.SIsMember(ctx, articleLikesKey(id), userID)
		}
	})
	for i, id := range ids {
		liked[id] = replies[i].Val()
	}
	return liked, err
}
