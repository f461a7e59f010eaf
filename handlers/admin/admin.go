// Package admin serves the author's pages. The middleware in front of it lets nobody else in.
package admin

import (
	"net/http"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/audience/comment"
	"example.com/redink/internal/content/finder"
	"example.com/redink/internal/content/library"
	"example.com/redink/internal/content/publish"
	"example.com/redink/store"
	view "example.com/redink/views/admin"
	"example.com/redink/views/ui"
)

const pageSize = 20

// Handler serves the admin routes.
type Handler struct {
	Store    *store.Store
	Publish  *publish.Service
	Comments *comment.Service
	Library  *library.Service
	Finder   *finder.Service
	Sessions *web.Sessions
	Now      func() time.Time

	UploadDir string // where the file of an import waits

	importing importJob
}

// Register adds the routes.
func (h *Handler) Register(r web.Router) {
	r.Get(ui.SignedInPath, confirmSignIn)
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

func confirmSignIn(c echo.Context) error {
	return web.Show(c, http.StatusOK, view.SignedInPage(), templ.NopComponent)
}
