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

// Register adds the routes.
func (h *Handler) Register(r web.Router) {
	r.Get("/healthz", func(c echo.Context) error { return answerProbe(c, http.StatusOK, "ok\n") })
	r.Get("/readyz", h.ready)
	r.Get("/admin/health", h.show)
}

func (h *Handler) ready(c echo.Context) error {
	if h.Store.Ping(web.Context(c)) != nil {
		return answerProbe(c, http.StatusServiceUnavailable, "Redis does not answer\n")
	}
	return answerProbe(c, http.StatusOK, "ok\n")
}

func answerProbe(c echo.Context, status int, text string) error {
	c.Response().Header().Set("Cache-Control", "no-store")
	return c.String(status, text)
}

func (h *Handler) show(c echo.Context) error {
	return web.Render(c, http.StatusOK, view.HealthPage(h.Examine(web.Context(c))))
}
