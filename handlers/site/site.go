// Package site serves the pages and fragments that readers and crawlers see.
package site

import (
	"example.com/redink/handlers/web"
	"example.com/redink/internal/audience/comment"
	"example.com/redink/internal/content/finder"
	"example.com/redink/internal/content/library"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/platform/cache"
	"example.com/redink/store"
)

// Handler serves the public routes.
type Handler struct {
	Store    *store.Store
	Comments *comment.Service
	Publish  *publish.Service
	Library  *library.Service
	Cache    *cache.Cache
	Readers  *web.Readers
	Finder   *finder.Service

	misses missCounter
}

// Register adds the routes.
func (h *Handler) Register(r web.Router) {
	r.Get("/", h.home)
	r.Get("/page/:n", h.home)
	r.Get("/search", h.search)
	r.Get("/preview/:id", web.WithID(h.sharedDraft))
	h.registerTags(r)
	h.registerArchive(r)
	h.registerFeeds(r)
	h.registerCrawlers(r)
	h.registerMedia(r)
	h.registerAppearance(r)

	r.Get("/article/:id", h.article)
	r.Post("/article/:id/like", web.Greet(h.likeArticle(true)))
	r.Post("/article/:id/unlike", h.likeArticle(false))

	h.registerComments(r)
}
