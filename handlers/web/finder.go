package web

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/cache"
	"example.com/redink/internal/markup"
	"example.com/redink/internal/search"
	"example.com/redink/store"
)

// Finder joins the search index, which may be a moment behind, with Redis, which holds the truth.
type Finder struct {
	Store *store.Store
	Index *search.Index
	Cache *cache.Cache
}

// Found is a page of search results.
type Found struct {
	blog.Page[blog.Article]
	Terms search.Terms
}

// Public searches what readers may see.
func (f *Finder) Public(ctx context.Context, query string, paging blog.Paging) (Found, error) {
	result, err := f.Index.Search(ctx, search.Query{Text: query, Offset: paging.Offset(), Limit: paging.Size})
	if err != nil {
		return Found{}, err
	}
	articles, err := f.Store.Articles(ctx, result.IDs)
	articles = slices.DeleteFunc(articles, func(a blog.Article) bool { return !a.IsPublic() })
	position := blog.Position{Paging: paging, Total: result.Total - (len(result.IDs) - len(articles))}
	return Found{Page: blog.Page[blog.Article]{Position: position, Items: articles}, Terms: result.Terms}, err
}

func textKey(a blog.Article) string {
	return a.GUID + " " + strconv.FormatInt(a.ID, 10) + " " + strconv.FormatInt(a.Version, 10)
}

// Texts returns the plain text of public articles, by id. Parsing a body costs more than the search
// that found it, so each version's text is remembered.
func (f *Finder) Texts(ctx context.Context, articles []blog.Article) (map[int64]string, error) {
	texts := make(map[int64]string, len(articles))
	var unknown []int64
	for _, article := range articles {
		if text, known := f.Cache.Text(textKey(article)); known {
			texts[article.ID] = text
		} else {
			unknown = append(unknown, article.ID)
		}
	}
	documents, err := f.Store.Documents(ctx, unknown)
	for _, doc := range documents {
		if doc.IsPublic() {
			texts[doc.ID] = markup.Text(doc.Content)
			f.Cache.KeepText(textKey(doc.Article), texts[doc.ID])
		}
	}
	return texts, err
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
