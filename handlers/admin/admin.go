// Package admin serves the author's pages. The middleware in front of it lets nobody else in.
package admin

import (
	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/publish"
	"example.com/redink/store"
)

const pageSize = 20

// Handler serves the admin routes.
type Handler struct {
	Store    *store.Store
	Publish  *publish.Service
	Sessions *web.Sessions
}

// Register adds the routes.
func (h *Handler) Register(r web.Router) {
	r.Get("/admin", func(c echo.Context) error { return web.Redirect(c, "/admin/article/list") })

	r.Get("/admin/article/list", h.listArticles)
	for _, action := range publish.Actions {
		r.Post("/admin/article/:id/"+string(action), h.act(action))
	}
	r.Post("/admin/article/:id/purge", web.WithID(h.purge))

	r.Get("/admin/article/new", h.newArticle)
	r.Get("/admin/article/:id", web.WithID(h.openArticle))
	r.Post("/admin/article/add", func(c echo.Context) error { return h.save(c, 0) })
	r.Post("/admin/article/:id/edit", web.WithID(h.save))
	r.Post("/admin/article/preview", func(c echo.Context) error { return h.preview(c, 0) })
	r.Post("/admin/article/:id/preview", web.WithID(h.preview))
	r.Get("/admin/article/:id/preview", web.WithID(h.preview))

	r.Get("/admin/comment/list", h.listComments)
	r.Post("/admin/comment/:id/del", web.WithID(h.deleteComment))
}
