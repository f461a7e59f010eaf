package store

import (
	"context"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// FeedPost is a published post. An abridged one comes without its body.
type FeedPost struct {
	Document
	IsAbridged bool
}

// FeedPosts returns the latest published posts, of one tag if its slug is given, without regard to pins.
// From the newest on, each comes with its body if that fits in what is left of textBytes.
func (s *Store) FeedPosts(ctx context.Context, tagSlug string, count int, textBytes int64) ([]FeedPost, error) {
	index := byDateKey
	if tagSlug != "" {
		index = taggedPublicKey(tagSlug)
	}
	ids, err := s.pageOfIDs(ctx, index, blog.Paging{No: 1, Size: count})
	if err != nil {
		return nil, err
	}
	whole, abridged, err := s.splitBySize(ctx, ids.Items, textBytes)
	if err != nil {
		return nil, err
	}
	documents, err := s.Documents(ctx, whole)
	if err != nil {
		return nil, err
	}
	articles, err := s.Articles(ctx, abridged)
	found := map[int64]FeedPost{}
	for _, document := range documents {
		found[document.ID] = FeedPost{Document: document}
	}
	for _, article := range articles {
		found[article.ID] = FeedPost{Document: Document{Article: article}, IsAbridged: true}
	}
	var posts []FeedPost
	for _, id := range ids.Items {
		if found[id].IsPublic() {
			posts = append(posts, found[id])
		}
	}
	return posts, err
}

func (s *Store) splitBySize(ctx context.Context, ids []int64, room int64) (fitting, rest []int64, err error) {
	sizes := make([]*redis.IntCmd, len(ids))
	err = s.read(ctx, func(pipe redis.Pipeliner) {
		for i, id := range ids {
			sizes[i] = pipe.StrLen(ctx, articleContentKey(id))
		}
	})
	if err != nil {
		return nil, nil, err
	}
	for i, id := range ids {
		if size := sizes[i].Val(); i == 0 || size <= room {
			fitting, room = append(fitting, id), room-size
		} else {
			rest = append(rest, id)
		}
	}
	return fitting, rest, nil
}
