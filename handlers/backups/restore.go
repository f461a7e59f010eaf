package backups

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/account"
	"example.com/redink/handlers/uploads"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/backup"
	"example.com/redink/internal/transfer/importer"
	"example.com/redink/store"
	view "example.com/redink/views/account"
)

const restoredPath = "/setup/restored"

func (h *Handler) offerRestore(c echo.Context) error {
	secret := c.QueryParam("token")
	if err := account.CheckSetupLink(c, h.Auth, secret); err != nil {
		return err
	}
	return web.Render(c, http.StatusOK, view.RestorePage(secret, importer.MaxBytes, nil))
}

// restoreAtSetup has the link's secret in its address, so that a stranger's upload is refused unread.
func (h *Handler) restoreAtSetup(c echo.Context) error {
	secret := c.QueryParam("token")
	if err := account.CheckSetupLink(c, h.Auth, secret); err != nil {
		return err
	}
	err := h.receiveAndRestore(c, secret)
	if err == nil || web.IsHTMX(c) {
		return err
	}
	status, problem := web.Reject(c, err)
	return web.Render(c, status, view.RestorePage(secret, importer.MaxBytes, problem))
}

func (h *Handler) receiveAndRestore(c echo.Context, secret string) error {
	if !h.restoring.TryLock() {
		return blog.Refusal("restore.busy")
	}
	defer h.restoring.Unlock()
	upload, err := uploads.ReceiveUpload(c, h.UploadDir)
	if err != nil {
		return err
	}
	defer upload.Discard()
	// The blog may have been set up during a long upload.
	if web.Env(c).Settings, err = h.Store.ReloadSettings(web.Context(c)); err != nil {
		return err
	}
	if err := account.CheckSetupLink(c, h.Auth, secret); err != nil {
		return err
	}
	return Restore(c, h.Keeper.Blog, upload.Path)
}

// showRestored tells only what the sign-in page does: whether the blog has an author.
func (h *Handler) showRestored(c echo.Context) error {
	return web.Render(c, http.StatusOK, view.RestoredPage(web.Env(c).Settings.IsClaimed()))
}

// Restore fills an empty blog from an uploaded backup, and sends the browser on. It answers only at the end,
// since nobody can be signed in meanwhile to ask how it is going.
func Restore(c echo.Context, into backup.Blog, path string) error {
	ctx := context.WithoutCancel(web.Context(c))
	allowWriting(c, time.Time{})
	defer func() { allowWriting(c, time.Now().Add(uploads.StallLimit)) }()
	archive, err := backup.OpenUpload(ctx, path)
	if err != nil {
		return err
	}
	defer archive.Close()
	if err := into.Restore(ctx, archive); errors.Is(err, store.ErrHasContent) {
		return blog.Refusal("restore.notEmpty")
	} else if err != nil {
		return &blog.Error{Kind: blog.Unexpected, Message: "restore.failed", Cause: err}
	}
	if _, err := into.Store.ReloadSettings(ctx); err != nil {
		return err
	}
	return web.Redirect(c, restoredPath)
}
