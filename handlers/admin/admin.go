// Package admin serves the author's pages. The middleware in front of it lets nobody else in.
package admin

import (
	"time"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/comment"
	"example.com/redink/internal/library"
	"example.com/redink/internal/publish"
	"example.com/redink/store"
)

const pageSize = 20

// Handler serves the admin routes.
type Handler struct {
	Store    *store.Store
	Publish  *publish.Service
	Comments *comment.Service
	Library  *library.Service
	Finder   *web.Finder
	Sessions *web.Sessions
	Now      func() time.Time

	importing importJob
}

// Register adds the routes.
func (h *Handler) Register(r web.Router) {
	h.registerDashboard(r)
	h.registerArticleList(r)
	h.registerBulk(r)
	h.registerRevisions(r)
	h.registerTags(r)
	h.registerMedia(r)
	h.registerSettings(r)
	h.registerImport(r)
	h.registerRedirects(r)

	r.Get("/admin/article/new", h.newArticle)
	r.Get("/admin/article/:id", web.WithID(h.openArticle))
	r.PostWriting("/admin/article/add", web.WithOptionalID(h.save), h.rescueEditor)
	r.PostWriting("/admin/article/:id/edit", web.WithID(h.save), h.rescueEditor)
	r.Post("/admin/article/preview", web.WithOptionalID(h.preview))
	r.Post("/admin/article/:id/preview", web.WithID(h.preview))
	r.Get("/admin/article/:id/preview", web.WithID(h.preview))

	h.registerModeration(r)
}
