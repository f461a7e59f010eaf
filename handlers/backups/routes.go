package backups

import (
	"example.com/redink/handlers/route"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/importer"
)

// UploadLimit is that of a request that brings a backup, or an export of another blog.
const UploadLimit = importer.MaxBytes + route.SmallBody

// Routes declares the author's page of backups, and the restore that the set-up page offers.
func (h *Handler) Routes() []route.Route {
	return []route.Route{
		route.Get(pagePath, blog.Configure, h.show),
		route.Post(pagePath+"/add", blog.Configure, h.makeNow),
		route.Get(pagePath+"/file/:name", blog.Configure, h.download),

		route.Get("/setup/restore", blog.Visit, h.offerRestore).Yielding(),
		// The handler checks the set-up link before it reads the body.
		route.Post("/setup/restore", blog.Participate, h.restoreAtSetup).Upload(UploadLimit, nil),
		route.Get(restoredPath, blog.Visit, h.showRestored).Yielding(),
	}
}
