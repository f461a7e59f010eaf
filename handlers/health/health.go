// Package health tells load balancers and the author how the blog is doing, and counts its requests.
package health

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/social"
	"example.com/redink/store"
	view "example.com/redink/views/admin"
	"example.com/redink/views/ui"
)

// Handler serves the routes of health.
type Handler struct {
	Store   *store.Store
	Examine func(context.Context) blog.Health
	Painter *social.Painter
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
	return web.Render(c, http.StatusOK, view.HealthPage(h.Examine(web.Context(c)), h.unwritten(web.Context(c))))
}

// unwritten lists the texts that social images leave out, for want of a font.
func (h *Handler) unwritten(ctx context.Context) (texts []string) {
	env := ui.EnvOf(ctx)
	try := func(text, language string) {
		if !h.Painter.CanWrite(text, language, env.Look.HeadingFamily()) {
			texts = append(texts, text)
		}
	}
	try(env.Settings.Title, env.Settings.Language)
	// The page tells of a Redis that is away in its own place.
	_ = h.Store.EachPublic(ctx, func(article blog.Article) {
		if article.SocialPicture().URL == "" {
			try(ui.Title(ctx, article), article.Language(env.Settings.Language))
		}
	})
	return texts
}
