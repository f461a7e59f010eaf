// Package finder keeps the search index in step with Redis, and answers searches from the two.
package finder

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/semaphore"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/search"
	"example.com/redink/store"
)

// Service joins the search index, which may be a moment behind, with Redis, which holds the truth.
type Service struct {
	Store *store.Store
	Index *search.Index
}

// Found is a page of search results.
type Found struct {
	blog.Page[blog.Article]
	Terms      search.Terms
	CatchingUp bool // the index may lack many articles
}

// Public searches what readers may see.
func (f *Service) Public(ctx context.Context, query string, paging blog.Paging) (Found, error) {
	result, err := f.searchGroups(ctx, query, paging)
	if err != nil {
		return Found{}, err
	}
	articles, err := f.Store.Articles(ctx, result.IDs)
	articles = slices.DeleteFunc(articles, func(a blog.Article) bool {
		// An index that is behind may have matched words that have since been put behind the divider.
		return !a.IsPublic() || a.Access.IsRestricted() && !f.Index.Shows(a.ID, search.StampOf(a))
	})
	position := blog.Position{Paging: paging, Total: result.Total - (len(result.IDs) - len(articles))}
	page := blog.Page[blog.Article]{Position: position, Items: articles}
	return Found{Page: page, Terms: result.Terms, CatchingUp: result.CatchingUp}, err
}

// searchGroups finds a page of matches with each group of translations once, which takes them all.
func (f *Service) searchGroups(ctx context.Context, query string, paging blog.Paging) (search.Result, error) {
	hasTranslations, err := f.Store.HasTranslations(ctx)
	if err != nil {
		return search.Result{}, err
	}
	if !hasTranslations {
		return f.inTurn(ctx, search.Query{Text: query, Offset: paging.Offset(), Limit: paging.Size})
	}
	result, err := f.inTurn(ctx, search.Query{Text: query, Limit: math.MaxInt})
	if err == nil {
		result.IDs, err = f.Store.OncePerGroup(ctx, result.IDs)
	}
	result.Total, result.IDs = len(result.IDs), blog.PageOf(result.IDs, paging).Items
	return result, err
}

// matching leaves half the processors to cached pages. It is the part of a search that grows with the blog, and
// never pauses.
var matching = semaphore.NewWeighted(int64(max(1, runtime.GOMAXPROCS(0)/2)))

func (f *Service) inTurn(ctx context.Context, query search.Query) (search.Result, error) {
	if err := matching.Acquire(ctx, 1); err != nil {
		return search.Result{}, err
	}
	defer matching.Release(1)
	return f.Index.Search(ctx, query)
}

// Snippet is about length characters of an article around what a search found in it.
func (f *Service) Snippet(ctx context.Context, terms search.Terms, a blog.Article, length int) ([]search.Span, error) {
	passage, err := f.Index.Passage(ctx, terms, a.ID, search.StampOf(a))
	// For the moment that the index is behind an edit it gives nothing, so that removed words never show.
	return terms.Snippet(cmp.Or(passage, a.Blurb()), length), err
}

// List is a page of the author's list: best match first if the filter has a query, and otherwise newest first.
func (f *Service) List(ctx context.Context, filter blog.ArticleFilter, paging blog.Paging) (blog.Listing, error) {
	if strings.TrimSpace(filter.Query) == "" {
		return f.Store.FilterArticles(ctx, filter, paging)
	}
	// Only Redis knows which matches pass the rest of the filter, so a right total takes them all.
	result, err := f.Index.Search(ctx, search.Query{Text: filter.Query, Limit: math.MaxInt, IncludePrivate: true})
	if err != nil {
		return blog.Listing{}, err
	}
	var ids []int64
	isListed := map[int64]bool{}
	for _, id := range result.IDs {
		if id = max(id, twinOf(id)); !isListed[id] {
			ids, isListed[id] = append(ids, id), true
		}
	}
	listing, err := f.Store.FilterAmong(ctx, ids, filter, paging)
	listing.CatchingUp = result.CatchingUp
	return listing, err
}
