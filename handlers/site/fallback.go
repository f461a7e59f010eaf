package site

import (
	"errors"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/route"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
)

// Fallback is the middleware that answers with a standalone page, or a redirect, where a public route finds nothing.
// A yielding route is tried only after those.
func (h *Handler) Fallback(declared route.Route) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		if declared.Needs != blog.Visit || declared.Loads == route.Nothing || web.IsUnder(declared.Path, "/api") {
			return next
		}
		return func(c echo.Context) error {
			if !web.IsRead(c.Request()) {
				return next(c)
			}
			if declared.IsYielding && !web.IsHTMX(c) {
				if err := h.pageOrRedirect(c); !errors.Is(err, blog.ErrMissing) {
					return err
				}
			}
			err := next(c)
			if errors.Is(err, echo.ErrNotFound) || errors.Is(err, blog.ErrMissing) {
				if err = h.pageOrRedirect(c); errors.Is(err, blog.ErrMissing) {
					h.countMiss(c)
				}
			}
			return err
		}
	}
}

func (h *Handler) pageOrRedirect(c echo.Context) error {
	if err := h.page(c, strings.Trim(c.Request().URL.Path, "/")); !errors.Is(err, blog.ErrMissing) {
		return err
	}
	target, err := h.follow(web.Context(c), oldPath(c))
	if err != nil {
		return err
	}
	return web.Moved(c, target)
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
