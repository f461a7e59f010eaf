package site

import (
	"crypto/subtle"
	"errors"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/publish"
	view "example.com/redink/views/site"
)

// Fallback is the middleware that answers an address which no route could: with a standalone page, or a redirect.
func (h *Handler) Fallback(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		err, r := next(c), c.Request()
		isMissing := errors.Is(err, echo.ErrNotFound) || errors.Is(err, blog.ErrMissing)
		isRead := r.Method == http.MethodGet || r.Method == http.MethodHead
		if !isMissing || !isRead || web.IsUnder(r.URL.Path, "/api", "/admin", "/static", "/media") || web.Env(c) == nil {
			return err
		}
		if err := h.page(c, strings.Trim(r.URL.Path, "/")); !errors.Is(err, blog.ErrMissing) {
			return err
		}
		target, err := h.Store.Redirect(web.Context(c), oldPath(c))
		if err != nil {
			return err
		}
		return web.Moved(c, target)
	}
}

func oldPath(c echo.Context) string {
	return blog.OldPath("/" + strings.TrimLeft(c.Request().URL.RequestURI(), "/"))
}

func (h *Handler) page(c echo.Context, slug string) error {
	id, err := h.Store.PageID(web.Context(c), slug)
	if err != nil {
		return err
	}
	if id == 0 {
		return blog.ErrMissing
	}
	return h.showArticle(c, id)
}

// sharedDraft shows the working copy to whoever has its secret link.
func (h *Handler) sharedDraft(c echo.Context, id int64) error {
	working, err := h.Store.WorkingCopy(web.Context(c), id)
	if err != nil {
		return err
	}
	isKey := subtle.ConstantTimeCompare([]byte(c.QueryParam("key")), []byte(working.ShareKey)) == 1
	if working.ShareKey == "" || !isKey || working.Status == blog.Trashed {
		return blog.ErrMissing
	}
	// The link was given for a draft, and must not go on to show the edits that wait for Update.
	if working.Live.IsPublic() {
		return web.Redirect(c, working.Live.Path())
	}
	article, body, err := h.Publish.Preview(web.Context(c), id, publish.Input{})
	if err != nil {
		return err
	}
	c.Response().Header().Set("X-Robots-Tag", "noindex")
	return web.Render(c, http.StatusOK, view.PreviewPage(article, body))
}
