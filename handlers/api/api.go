// Package api serves the JSON twins of the article, comment, search and admin routes.
package api

import (
	"time"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/audience/comment"
	"example.com/redink/internal/content/finder"
	"example.com/redink/internal/content/library"
	"example.com/redink/internal/content/publish"
	"example.com/redink/store"
)

const adminPageSize = 20

// Handler serves the routes under /api.
type Handler struct {
	Store    *store.Store
	Publish  *publish.Service
	Comments *comment.Service
	Library  *library.Service
	Now      func() time.Time
	Readers  *web.Readers
	Finder   *finder.Service
}

// Register adds the routes.
func (h *Handler) Register(r web.Router) {
	r.Get("/api/search", h.search)
	r.Get("/api/article/list", h.listPublic)
	r.Get("/api/article/:id", h.article)
	r.Post("/api/article/:id/like", h.likeArticle(true))
	r.Post("/api/article/:id/unlike", h.likeArticle(false))

	r.Get("/api/article/:id/comment/list", web.WithID(h.listComments))
	r.Post("/api/article/:id/comment/add", web.WithID(h.addComment))
	r.Post("/api/article/:id/comment/:cid/like", h.likeComment(true))
	r.Post("/api/article/:id/comment/:cid/unlike", h.likeComment(false))
	r.Post("/api/article/:id/comment/:cid/del", web.WithCommentID(h.deleteOwnComment))
	r.Post("/api/article/:id/comment/:cid/edit", web.WithCommentID(h.editComment))
	r.Post("/api/reader/erase", h.eraseReader)

	r.Get("/api/admin/article/list", h.listAll)
	r.Get("/api/admin/article/:id", web.WithID(h.document))
	r.Post("/api/admin/article/add", h.add)
	r.Post("/api/admin/article/:id/edit", web.WithID(h.edit))
	for _, action := range publish.Actions {
		r.Post("/api/admin/article/:id/"+string(action), h.act(action))
	}
	r.Post("/api/admin/article/:id/purge", web.WithID(h.purge))
	h.registerWriting(r)
	h.registerBulk(r)
	h.registerTags(r)
	h.registerMedia(r)
	h.registerSettings(r)

	h.registerModeration(r)
}
