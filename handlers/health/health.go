// Package health tells load balancers and the author how the blog is doing, and counts its requests.
package health

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/store"
	view "example.com/redink/views/admin"
)

// Handler serves the routes of health.
type Handler struct {
	Store   *store.Store
	Examine func(context.Context) blog.Health
}

func alive(c echo.Context) error { return c.String(http.StatusOK, "ok\n") }

func (h *Handler) ready(c echo.Context) error {
	if h.Store.Ping(web.Context(c)) != nil {
		return c.String(http.StatusServiceUnavailable, "Redis does not answer\n")
	}
	if settings, err := h.Store.Settings(web.Context(c)); err == nil && settings.IsHalfRestored {
		return c.String(http.StatusServiceUnavailable, "a restore has not finished\n")
	}
	return c.String(http.StatusOK, "ok\n")
}

func (h *Handler) show(c echo.Context) error {
	return web.Render(c, http.StatusOK, view.HealthPage(h.Examine(web.Context(c))))
}
