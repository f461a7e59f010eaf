// Package site serves the pages and fragments that readers and crawlers see.
package site

import (
	"example.com/redink/handlers/readers"
	"example.com/redink/internal/audience/comment"
	"example.com/redink/internal/content/appearance"
	"example.com/redink/internal/content/finder"
	"example.com/redink/internal/content/library"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/content/social"
	"example.com/redink/internal/platform/cache"
	"example.com/redink/store"
)

// Handler serves the public routes.
type Handler struct {
	Store      *store.Store
	Comments   *comment.Service
	Publish    *publish.Service
	Library    *library.Service
	Cache      *cache.Cache
	Readers    *readers.Service
	Finder     *finder.Service
	Appearance *appearance.Service
	Painter    *social.Painter

	misses missCounter
}
