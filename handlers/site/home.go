package site

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/cache"
	"example.com/redink/store"
	view "example.com/redink/views/site"
	"example.com/redink/views/ui"
)

func (h *Handler) home(c echo.Context) error {
	if c.QueryString() != "" && strings.HasPrefix(oldPath(c), "/?") {
		return blog.ErrMissing // such as /?p=9, which the fallback looks up
	}
	ctx := web.Context(c)
	front, err := h.frontPiece(ctx, web.Env(c).Settings.HomePage)
	if err != nil {
		return err
	}
	if front.Article.ID != 0 && c.Param("n") == "" {
		var linked []int64
		if front.Body.HTML, linked, err = h.Publish.Linked(ctx, front.Article.ID, front.Body.HTML); err != nil {
			return err
		}
		web.DependOn(c, cache.Dependencies{Articles: append(linked, front.Article.ID)})
		return web.Render(c, http.StatusOK, view.FrontPiece(front.Article, front.Body, front.IsLocked))
	}
	list := view.FrontList{IsBehindPage: front.Article.ID != 0}
	paging, err := pagingInPath(c)
	if err != nil {
		return err
	}
	if c.Param("n") != "" && c.Request().URL.Path != list.Path(paging.No) {
		return web.Moved(c, list.Path(paging.No))
	}
	if list.Page, err = h.Store.FrontPage(ctx, paging); err != nil {
		return err
	}
	if list.IsPastEnd() {
		return blog.ErrMissing
	}
	var shown []int64
	if list.Bodies, shown, err = h.wholeBodies(c, list.Items); err != nil {
		return err
	}
	web.DependOn(c, cache.Dependencies{Articles: shown, AllCounts: true})
	return web.Render(c, http.StatusOK, view.Home(list))
}

// frontPiece loads the standalone page that is the front page. The list stands in for one that is not public.
func (h *Handler) frontPiece(ctx context.Context, id int64) (store.Reading, error) {
	if id == 0 {
		return store.Reading{}, nil
	}
	page, err := h.Store.Reading(ctx, id, ui.EnvOf(ctx).Viewer, blog.Paging{No: 1, Size: 1})
	if blog.IsKind(err, blog.Missing) || err == nil && !page.Article.IsPage {
		return store.Reading{}, nil
	}
	return page, err
}

// wholeBodies loads the renderings of those articles that the layout of lists shows whole. It also returns the ids of
// all that the list then shows or links to.
func (h *Handler) wholeBodies(c echo.Context, articles []blog.Article) (view.Bodies, []int64, error) {
	ctx, layout, shown := web.Context(c), web.Env(c).Look.Layouts["frontPage"], blog.IDsOf(articles...)
	bodies, err := h.Store.ListedBodies(ctx, slices.DeleteFunc(slices.Clone(articles), func(a blog.Article) bool {
		return layout != "posts" && (layout != "list" || !a.IsNote())
	}))
	if err != nil {
		return nil, nil, err
	}
	for id, body := range bodies {
		var linked []int64
		if bodies[id], linked, err = h.Publish.Linked(ctx, id, body); err != nil {
			return nil, nil, err
		}
		shown = append(shown, linked...)
	}
	return bodies, shown, nil
}
