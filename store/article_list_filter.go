package store

import (
	"cmp"
	"context"
	"slices"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// FilterArticles lists the articles that pass the filter's status, tag and type, newest first.
func (s *Store) FilterArticles(
	ctx context.Context, filter blog.ArticleFilter, paging blog.Paging,
) (blog.Listing, error) {
	narrowest := pagesKey
	switch {
	case filter.IsPage != nil && *filter.IsPage:
		filter.IsPage = nil
	case filter.Tag != "":
		narrowest, filter.Tag = taggedKey(filter.Tag), ""
	default:
		return s.listByStatus(ctx, filter, paging)
	}
	ids, err := s.newestFirst(ctx, narrowest)
	if err != nil {
		return blog.Listing{}, err
	}
	return s.FilterAmong(ctx, ids, filter, paging)
}

// FilterAmong lists those of the ids that exist and pass the filter's status, tag and type, in the same order.
func (s *Store) FilterAmong(
	ctx context.Context, ids []int64, filter blog.ArticleFilter, paging blog.Paging,
) (blog.Listing, error) {
	keys := statusKeys()
	if filter.Tag != "" {
		keys = append(keys, taggedKey(filter.Tag))
	}
	if filter.IsPage != nil {
		keys = append(keys, pagesKey)
	}
	members, err := s.membership(ctx, ids, keys)
	if err != nil {
		return blog.Listing{}, err
	}
	tagged, pages := members[taggedKey(filter.Tag)], members[pagesKey]
	counts, passes := map[blog.Status]int{}, make([]bool, len(ids))
	for status := blog.Draft; status <= blog.Scheduled; status++ {
		for i, hasStatus := range members[articlesByStatusKey(status)] {
			if hasStatus && (filter.Tag == "" || tagged[i]) && (filter.IsPage == nil || pages[i] == *filter.IsPage) {
				counts[status]++
				passes[i] = filter.Status == nil || *filter.Status == status
			}
		}
	}
	var passing []int64
	for i, id := range ids {
		if passes[i] {
			passing = append(passing, id)
		}
	}
	return s.listing(ctx, blog.PageOf(passing, paging), counts)
}

// listByStatus serves the lists that can hold nearly every article, without reading them whole.
func (s *Store) listByStatus(ctx context.Context, filter blog.ArticleFilter, paging blog.Paging) (blog.Listing, error) {
	index, indexOf := allArticlesKey, articlesByStatusKey
	if filter.IsPage != nil {
		index, indexOf = postsKey, postsByStatusKey
	}
	if filter.Status != nil {
		index = indexOf(*filter.Status)
	}
	counts, err := s.countByStatus(ctx, indexOf)
	if err != nil {
		return blog.Listing{}, err
	}
	ids, err := s.pageOfIDs(ctx, index, paging)
	if err != nil {
		return blog.Listing{}, err
	}
	return s.listing(ctx, ids, counts)
}

func (s *Store) listing(ctx context.Context, ids blog.Page[int64], counts map[blog.Status]int) (blog.Listing, error) {
	articles, err := s.Articles(ctx, ids.Items)
	if err != nil {
		return blog.Listing{}, err
	}
	waits := make([]*redis.BoolCmd, len(articles))
	err = s.read(ctx, func(pipe redis.Pipeliner) {
		for i, article := range articles {
			waits[i] = pipe.SIsMember(ctx, editedArticlesKey, article.ID)
		}
	})
	list := blog.Listing{Page: blog.Page[blog.Article]{Position: ids.Position, Items: articles}, Counts: counts,
		HasEdits: map[int64]bool{}}
	for i, article := range articles {
		list.HasEdits[article.ID] = waits[i].Val()
	}
	return list, err
}

func statusKeys() (keys []string) {
	for status := blog.Draft; status <= blog.Scheduled; status++ {
		keys = append(keys, articlesByStatusKey(status))
	}
	return keys
}

// newestFirst reads a whole index in the order of its pages.
func (s *Store) newestFirst(ctx context.Context, index string) ([]int64, error) {
	var reply *redis.ZSliceCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { reply = pipe.ZRangeWithScores(ctx, index, 0, -1) })
	ids, scores := make([]int64, len(reply.Val())), make(map[int64]float64, len(reply.Val()))
	for i, entry := range reply.Val() {
		member, _ := entry.Member.(string)
		ids[i] = parseID(member)
		scores[ids[i]] = entry.Score
	}
	slices.SortFunc(ids, func(a, b int64) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(b, a)) })
	return ids, err
}

// membership tells, for each index, whether it lists each of the ids. It reads an index whole or asks
// about every id, whichever is less.
func (s *Store) membership(ctx context.Context, ids []int64, indexes []string) (map[string][]bool, error) {
	if len(ids) == 0 {
		return map[string][]bool{}, nil
	}
	sizes := make([]*redis.IntCmd, len(indexes))
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		for i, index := range indexes {
			sizes[i] = pipe.ZCard(ctx, index)
		}
	})
	if err != nil {
		return nil, err
	}
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = decimal(id)
	}
	whole, asked := map[string]*redis.StringSliceCmd{}, map[string]*redis.FloatSliceCmd{}
	err = s.read(ctx, func(pipe redis.Pipeliner) {
		for i, index := range indexes {
			if sizes[i].Val() <= int64(2*len(ids)) { // a question and its answer cost as much as two members
				whole[index] = pipe.ZRange(ctx, index, 0, -1)
			} else {
				asked[index] = pipe.ZMScore(ctx, index, names...)
			}
		}
	})
	members := map[string][]bool{}
	for _, index := range indexes {
		members[index] = make([]bool, len(ids))
	}
	for index, reply := range asked {
		for i, score := range reply.Val() {
			members[index][i] = score != 0
		}
	}
	places := make(map[string]int, len(ids))
	for i, name := range names {
		places[name] = i
	}
	for index, reply := range whole {
		for _, name := range reply.Val() {
			if i, found := places[name]; found {
				members[index][i] = true
			}
		}
	}
	return members, err
}

// TrashedIDs returns every article in the trash.
func (s *Store) TrashedIDs(ctx context.Context) ([]int64, error) {
	return s.idsUpTo(ctx, articlesByStatusKey(blog.Trashed), "+inf")
}
