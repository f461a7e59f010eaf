package store

import (
	"cmp"
	"context"
	"slices"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// PublicPage is a page of a list, with each group of translations once. A series is in its order; any other list has
// its pinned posts first, and then the newest.
func (s *Store) PublicPage(ctx context.Context, list blog.List, paging blog.Paging) (blog.Page[blog.Article], error) {
	var ids blog.Page[int64]
	var err error
	switch {
	case list.Series != "":
		ids, err = s.pageOfSeries(ctx, list, paging)
	case list == blog.List{}:
		ids, err = s.pageOfGroups(ctx, paging, frontListKey)
	default:
		ids, err = s.pinnedFirst(ctx, list, paging)
	}
	if err != nil {
		return blog.Page[blog.Article]{}, err
	}
	articles, err := s.Articles(ctx, ids.Items)
	// One may have been retracted between the two reads.
	articles = slices.DeleteFunc(articles, func(a blog.Article) bool { return !a.IsPublic() })
	return blog.Page[blog.Article]{Position: ids.Position, Items: articles}, err
}

// FrontPage lists published articles, pinned ones first.
func (s *Store) FrontPage(ctx context.Context, paging blog.Paging) (blog.Page[blog.Article], error) {
	return s.PublicPage(ctx, blog.List{}, paging)
}

// pageOfSeries shows each part in the list's language where there is a choice.
func (s *Store) pageOfSeries(ctx context.Context, list blog.List, paging blog.Paging) (blog.Page[int64], error) {
	ids, err := s.idsUpTo(ctx, seriesPublicKey(list.Series), "+inf")
	if err == nil {
		ids, err = s.oncePerGroup(ctx, ids, list.Language, true)
	}
	return blog.PageOf(ids, paging), err
}

// indexesOf names the indexes, by date alone, that together hold a list that is no series.
func (s *Store) indexesOf(ctx context.Context, list blog.List) ([]string, error) {
	switch {
	case list.Tag != "":
		return []string{taggedPublicKey(list.Tag)}, nil
	case list.Language != "":
		indexes, err := s.languageIndexes(ctx)
		return indexes[list.Language], err
	}
	return []string{byDateKey}, nil
}

// latest is a page of any list by date alone, as its feeds need it.
func (s *Store) latest(ctx context.Context, list blog.List, paging blog.Paging) (blog.Page[int64], error) {
	if list.Series == "" {
		indexes, err := s.indexesOf(ctx, list)
		if err != nil {
			return blog.Page[int64]{}, err
		}
		return s.pageOfGroups(ctx, paging, indexes...)
	}
	var dated *redis.ZSliceCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		both := &redis.ZStore{Keys: []string{seriesPublicKey(list.Series), byDateKey}, Weights: []float64{0, 1}}
		dated = pipe.ZInterWithScores(ctx, both)
	})
	if err != nil {
		return blog.Page[int64]{}, err
	}
	ids, err := s.oncePerGroup(ctx, idsOf(rank(dated.Val())), list.Language, false)
	return blog.PageOf(ids, paging), err
}

func (s *Store) pinnedFirst(ctx context.Context, list blog.List, paging blog.Paging) (blog.Page[int64], error) {
	indexes, err := s.indexesOf(ctx, list)
	if err != nil {
		return blog.Page[int64]{}, err
	}
	pinned, err := s.pinnedIn(ctx, indexes)
	if err != nil {
		return blog.Page[int64]{}, err
	}
	if len(pinned) == 0 {
		return s.pageOfGroups(ctx, paging, indexes...)
	}
	// Only the whole list tells whether another version stands for a pinned post.
	hasTranslations, err := s.HasTranslations(ctx)
	if err != nil {
		return blog.Page[int64]{}, err
	}
	reach := blog.Paging{No: 1, Size: paging.Offset() + paging.Size}
	if hasTranslations {
		reach = everything
	}
	latest, err := s.pageOfGroups(ctx, reach, indexes...)
	if hasTranslations {
		pinned = slices.DeleteFunc(pinned, func(id int64) bool { return !slices.Contains(latest.Items, id) })
	}
	rest := slices.DeleteFunc(latest.Items, func(id int64) bool { return slices.Contains(pinned, id) })
	page := blog.PageOf(append(pinned, rest...), paging)
	page.Total = latest.Total
	return page, err
}

// pinnedIn lists the pinned posts that are in any of the indexes, newest first.
func (s *Store) pinnedIn(ctx context.Context, indexes []string) ([]int64, error) {
	var pinned *redis.StringSliceCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		pinned = pipe.ZRangeByScore(ctx, frontListKey, &redis.ZRangeBy{Min: lowestPinnedScore, Max: "+inf"})
	})
	if err != nil || len(pinned.Val()) == 0 {
		return nil, err
	}
	dates := make([]*redis.FloatSliceCmd, len(indexes))
	err = s.read(ctx, func(pipe redis.Pipeliner) {
		for i, index := range indexes {
			dates[i] = pipe.ZMScore(ctx, index, pinned.Val()...)
		}
	})
	var held []redis.Z
	for _, reply := range dates {
		for i, date := range reply.Val() {
			if date != 0 {
				held = append(held, redis.Z{Member: pinned.Val()[i], Score: date})
			}
		}
	}
	return idsOf(rank(held)), err
}

// everything is one page that holds any list.
var everything = blog.Paging{No: 1, Size: 1 << 30}

// pageOfGroups reads only the page where it can. To leave out versions, or to merge indexes, takes the whole list.
func (s *Store) pageOfGroups(ctx context.Context, paging blog.Paging, indexes ...string) (blog.Page[int64], error) {
	if len(indexes) == 1 {
		page, hasTranslations, err := s.pageUnlessTranslated(ctx, indexes[0], paging)
		if err != nil || !hasTranslations {
			return page, err
		}
	}
	all, err := s.ranked(ctx, indexes...)
	if err != nil {
		return blog.Page[int64]{}, err
	}
	ids, err := s.OncePerGroup(ctx, idsOf(all))
	return blog.PageOf(ids, paging), err
}

func (s *Store) pageUnlessTranslated(
	ctx context.Context, index string, paging blog.Paging,
) (page blog.Page[int64], hasTranslations bool, err error) {
	var reply *redis.Cmd
	var translations *redis.IntCmd
	err = s.read(ctx, func(pipe redis.Pipeliner) {
		reply, translations = queuePageOfIDs(ctx, pipe, index, paging), pipe.Exists(ctx, translationsKey)
	})
	if err == nil {
		page, err = decodePageOfIDs(reply, paging)
	}
	return page, translations.Val() == 1, err
}

type scored struct {
	id    int64
	score float64
}

// ranked reads whole indexes as one.
func (s *Store) ranked(ctx context.Context, indexes ...string) ([]scored, error) {
	replies := make([]*redis.ZSliceCmd, len(indexes))
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		for i, index := range indexes {
			replies[i] = pipe.ZRevRangeWithScores(ctx, index, 0, -1)
		}
	})
	var entries []redis.Z
	for _, reply := range replies {
		entries = append(entries, reply.Val()...)
	}
	return rank(entries), err
}

// rank puts the highest score first, and the higher id first among equals.
func rank(entries []redis.Z) []scored {
	all := make([]scored, len(entries))
	for i, entry := range entries {
		member, _ := entry.Member.(string)
		all[i] = scored{parseID(member), entry.Score}
	}
	slices.SortFunc(all, func(a, b scored) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.id, a.id)) })
	return all
}

func idsOf(entries []scored) []int64 {
	ids := make([]int64, len(entries))
	for i, entry := range entries {
		ids[i] = entry.id
	}
	return ids
}
