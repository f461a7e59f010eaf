// Package admin serves the author's pages.
package admin

import (
	"net/http"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/session"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/audience/comment"
	"example.com/redink/internal/content/finder"
	"example.com/redink/internal/content/library"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/platform/jobs"
	"example.com/redink/internal/transfer/importer"
	"example.com/redink/store"
	view "example.com/redink/views/admin"
)

const pageSize = 20

// Handler serves the admin routes.
type Handler struct {
	Store    *store.Store
	Publish  *publish.Service
	Comments *comment.Service
	Library  *library.Service
	Finder   *finder.Service
	Sessions *session.Manager
	Now      func() time.Time
	Imports  *importer.Runner
	Queue    *jobs.Queue
}

func confirmSignIn(c echo.Context) error {
	return web.Show(c, http.StatusOK, view.SignedInPage(), templ.NopComponent)
}
