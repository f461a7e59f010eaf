package web

import (
	"context"
	"math"
	"slices"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/search"
	"example.com/redink/store"
)

// Finder joins the search index, which may be a moment behind, with Redis, which holds the truth.
type Finder struct {
	Store *store.Store
	Index *search.Index
}

// Found is a page of search results.
type Found struct {
	blog.Page[store.Document]
	Terms search.Terms
}

// Public searches what readers may see.
func (f *Finder) Public(ctx context.Context, query string, paging blog.Paging) (Found, error) {
	result, err := f.Index.Search(ctx, search.Query{Text: query, Offset: paging.Offset(), Limit: paging.Size})
	if err != nil {
		return Found{}, err
	}
	documents, err := f.Store.Documents(ctx, result.IDs)
	documents = slices.DeleteFunc(documents, func(doc store.Document) bool { return !doc.IsPublic() })
	position := blog.Position{Paging: paging, Total: result.Total - (len(result.IDs) - len(documents))}
	return Found{Page: blog.Page[store.Document]{Position: position, Items: documents}, Terms: result.Terms}, err
}

// List is a page of the author's list: best match first if the filter has a query, and otherwise newest first.
func (f *Finder) List(ctx context.Context, filter blog.ArticleFilter, paging blog.Paging) (blog.Listing, error) {
	if strings.TrimSpace(filter.Query) == "" {
		return f.Store.FilterArticles(ctx, filter, paging)
	}
	// Only Redis knows which matches pass the rest of the filter, so a right total takes them all.
	result, err := f.Index.Search(ctx, search.Query{Text: filter.Query, Limit: math.MaxInt, IncludePrivate: true})
	if err != nil {
		return blog.Listing{}, err
	}
	return f.Store.FilterAmong(ctx, result.IDs, filter, paging)
}
