package store

import (
	"context"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// SpellTags replaces each name with the spelling that articles other than this one already use for that tag.
func (s *Store) SpellTags(ctx context.Context, articleID int64, names []string) ([]string, error) {
	known, users := make([]*redis.StringCmd, len(names)), make([]*redis.StringSliceCmd, len(names))
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		for i, name := range names {
			slug := blog.TagSlug(name)
			known[i], users[i] = pipe.HGet(ctx, tagNamesKey, slug), pipe.ZRange(ctx, taggedKey(slug), 0, 1)
		}
	})
	spelled := slices.Clone(names)
	for i := range names {
		if known[i].Val() != "" && !slices.Equal(users[i].Val(), []string{decimal(articleID)}) {
			spelled[i] = known[i].Val()
		}
	}
	return spelled, err
}

// Tags lists the tags of all articles, drafts and the trash included, by slug.
func (s *Store) Tags(ctx context.Context) ([]blog.Tag, error) { return s.countTags(ctx, taggedKey) }

// PublicTags lists the tags of published posts, by slug. It counts only those.
func (s *Store) PublicTags(ctx context.Context) ([]blog.Tag, error) {
	return s.countTags(ctx, taggedPublicKey)
}

func (s *Store) countTags(ctx context.Context, index func(slug string) string) ([]blog.Tag, error) {
	var names *redis.MapStringStringCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { names = pipe.HGetAll(ctx, tagNamesKey) }); err != nil {
		return nil, err
	}
	counts := map[string]*redis.IntCmd{}
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		for slug := range names.Val() {
			counts[slug] = pipe.ZCard(ctx, index(slug))
		}
	})
	tags := make([]blog.Tag, 0, len(counts))
	for slug, count := range counts {
		if count.Val() > 0 {
			tags = append(tags, blog.Tag{Name: names.Val()[slug], Slug: slug, Count: int(count.Val())})
		}
	}
	slices.SortFunc(tags, func(a, b blog.Tag) int { return strings.Compare(a.Slug, b.Slug) })
	return tags, err
}

// Tag returns one tag. Its Count is 0 if no article has it.
func (s *Store) Tag(ctx context.Context, slug string) (blog.Tag, error) {
	var name *redis.StringCmd
	var count *redis.IntCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		name, count = pipe.HGet(ctx, tagNamesKey, slug), pipe.ZCard(ctx, taggedKey(slug))
	})
	return blog.Tag{Name: name.Val(), Slug: slug, Count: int(count.Val())}, err
}

// TagPage lists the published posts that have the tag, pinned ones first. The tag's own index is by date alone,
// as its feeds need it.
func (s *Store) TagPage(ctx context.Context, slug string, paging blog.Paging) (blog.Page[blog.Article], error) {
	index := taggedPublicKey(slug)
	pinned, err := s.pinnedIn(ctx, index)
	if err != nil {
		return blog.Page[blog.Article]{}, err
	}
	latest, err := s.pageOfIDs(ctx, index, blog.Paging{No: 1, Size: paging.Offset() + paging.Size})
	if err != nil {
		return blog.Page[blog.Article]{}, err
	}
	others := slices.DeleteFunc(latest.Items, func(id int64) bool { return slices.Contains(pinned, id) })
	articles, err := s.Articles(ctx, blog.PageOf(slices.Concat(pinned, others), paging).Items)
	articles = slices.DeleteFunc(articles, func(a blog.Article) bool { return !a.IsPublic() })
	return blog.Page[blog.Article]{Position: blog.Position{Paging: paging, Total: latest.Total}, Items: articles}, err
}

// pinnedIn returns the pinned posts that an index lists, in the order of the front page.
func (s *Store) pinnedIn(ctx context.Context, index string) ([]int64, error) {
	var count *redis.IntCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { count = pipe.ZCount(ctx, frontListKey, lowestPinnedScore, "+inf") })
	if err != nil || count.Val() == 0 {
		return nil, err
	}
	pinned, err := s.pageOfIDs(ctx, frontListKey, blog.Paging{No: 1, Size: int(count.Val())})
	if err != nil {
		return nil, err
	}
	scores := map[int64]*redis.FloatCmd{}
	err = s.read(ctx, func(pipe redis.Pipeliner) {
		for _, id := range pinned.Items {
			scores[id] = pipe.ZScore(ctx, index, decimal(id))
		}
	})
	return slices.DeleteFunc(pinned.Items, func(id int64) bool { return scores[id].Err() != nil }), err
}

// TaggedIDs returns every article that has the tag.
func (s *Store) TaggedIDs(ctx context.Context, slug string) ([]int64, error) {
	return s.idsUpTo(ctx, taggedKey(slug), "+inf")
}
