package site

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/cache"
	view "example.com/redink/views/site"
)

func (h *Handler) home(c echo.Context) error {
	if c.QueryString() != "" && strings.HasPrefix(oldPath(c), "/?") {
		return blog.ErrMissing // such as /?p=9, which the fallback looks up
	}
	paging := blog.Paging{No: 1, Size: web.Env(c).Settings.PageSize}
	if c.Param("n") != "" {
		number, err := param.PathID(c, "n")
		if err != nil || number > blog.MaxPageNo {
			return blog.ErrMissing
		}
		if paging.No = int(number); c.Request().URL.Path != blog.HomePath(paging.No) {
			return web.Moved(c, blog.HomePath(paging.No))
		}
	}
	page, err := h.Store.FrontPage(web.Context(c), paging)
	if err != nil {
		return err
	}
	if page.IsPastEnd() {
		return blog.ErrMissing
	}
	notes, err := h.Store.NoteBodies(web.Context(c), page.Items)
	if err != nil {
		return err
	}
	web.DependOn(c, cache.Dependencies{Articles: blog.IDsOf(page.Items...), AllCounts: true})
	return web.Render(c, http.StatusOK, view.Home(page, notes))
}
