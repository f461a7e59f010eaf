package store

import (
	"context"
	"encoding/json"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// Cards returns the stored card of each URL. One that has none gets the zero value.
func (s *Store) Cards(ctx context.Context, urls []string) (map[string]blog.Card, error) {
	replies := make([]*redis.StringCmd, len(urls))
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		for i, rawURL := range urls {
			replies[i] = pipe.Get(ctx, cardKey(blog.Digest(rawURL)))
		}
	})
	cards := make(map[string]blog.Card, len(urls))
	for i, reply := range replies {
		var card blog.Card
		_ = json.Unmarshal([]byte(reply.Val()), &card) // like any malformed value, it reads as empty
		cards[urls[i]] = card
	}
	return cards, err
}

// SaveCard stores the card of a URL. For one of the blog's own articles, it also notes which article shows it.
func (s *Store) SaveCard(ctx context.Context, rawURL string, card blog.Card, shownBy int64) error {
	return s.transact(ctx, func(pipe redis.Pipeliner) {
		pipe.Set(ctx, cardKey(blog.Digest(rawURL)), asJSON(card), 0)
		if card.ArticleID != 0 {
			pipe.SAdd(ctx, cardUsesKey(card.ArticleID), shownBy)
		}
	})
}

// CardUses returns the articles that have shown a card of the given one.
func (s *Store) CardUses(ctx context.Context, articleID int64) ([]int64, error) {
	var ids *redis.StringSliceCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { ids = pipe.SMembers(ctx, cardUsesKey(articleID)) })
	return parseIDs(ids.Val()), err
}
