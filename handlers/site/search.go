package site

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	view "example.com/redink/views/site"
)

const snippetLength = 160

func (h *Handler) search(c echo.Context) error {
	params := param.Read(c)
	results := view.Results{Query: params.Query()}
	paging := params.Paging(web.Env(c).Settings.PageSize)
	if err := params.Err(); err != nil {
		var status int
		status, results.Problem = web.Reject(c, err)
		return web.Show(c, status, view.SearchPage(results), view.SearchResults(results))
	}
	found, err := h.Finder.Public(web.Context(c), results.Query, paging)
	if err != nil {
		return err
	}
	if found.IsPastEnd() && !found.CatchingUp {
		return blog.ErrMissing
	}
	results.Position, results.CatchingUp = found.Position, found.CatchingUp
	for _, article := range found.Items {
		hit := view.Hit{Article: article, Title: found.Terms.Highlight(article.Title)}
		if hit.Snippet, err = h.Finder.Snippet(web.Context(c), found.Terms, article, snippetLength); err != nil {
			return err
		}
		results.Items = append(results.Items, hit)
	}
	return web.Show(c, http.StatusOK, view.SearchPage(results), view.SearchResults(results))
}
