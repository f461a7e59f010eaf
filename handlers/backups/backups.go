// Package backups serves the author's page of backups, and restores an uploaded one.
package backups

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/session"
	"example.com/redink/handlers/uploads"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/audience/auth"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
	"example.com/redink/internal/transfer/backup"
	"example.com/redink/store"
	view "example.com/redink/views/admin"
	"example.com/redink/views/ui"
)

const pagePath = "/admin/backup"

// Handler serves the routes of backups.
type Handler struct {
	Keeper    *backup.Keeper
	Store     *store.Store
	Auth      *auth.Service
	Sessions  *session.Manager
	UploadDir string

	restoring sync.Mutex
}

func (h *Handler) show(c echo.Context) error {
	overview, err := h.Keeper.Inspect(web.Context(c))
	if err != nil {
		return err
	}
	return web.Render(c, http.StatusOK, view.BackupsPage(overview, h.Sessions.TakeNotice(c)))
}

func (h *Handler) makeNow(c echo.Context) error {
	// A large blog takes longer than a request may, and goes on if the browser or a proxy gives up.
	ctx := context.WithoutCancel(web.Context(c))
	allowWriting(c, time.Time{})
	err := h.Keeper.MakeNow(ctx)
	allowWriting(c, time.Now().Add(uploads.StallLimit))
	if errors.Is(err, blog.ErrBackupRunning) {
		return h.Sessions.RedirectWithNotice(c, pagePath, ui.Notice{Text: ui.Explain(ctx, blog.ErrBackupRunning)})
	} else if err != nil {
		return err
	}
	if overview, err := h.Keeper.Overview(ctx); err != nil || overview.Failure != "" {
		return web.Redirect(c, pagePath) // the page says what went wrong
	}
	return h.Sessions.RedirectWithNotice(c, pagePath, ui.Notice{Text: i18n.T(ctx, "backup.made")})
}

func allowWriting(c echo.Context, until time.Time) {
	_ = http.NewResponseController(c.Response().Writer).SetWriteDeadline(until) // one without deadlines cannot time out
}
