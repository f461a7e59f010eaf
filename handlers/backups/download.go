package backups

import (
	"errors"
	"io"
	"log/slog"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/uploads"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/media"
)

func (h *Handler) download(c echo.Context) error {
	name := c.Param("name")
	file, err := h.Keeper.Open(name)
	if errors.Is(err, blog.ErrMissing) {
		return h.downloadSent(c, name)
	} else if err != nil {
		return err
	}
	defer file.Close()
	attach(c, name)
	c.Response().Header().Set("ETag", `"`+name+`"`) // lets a browser resume
	http.ServeContent(c.Response(), c.Request(), name, time.Time{}, patientFile{file, c})
	return nil
}

// downloadSent cannot be resumed, since the zip is put together as it is sent.
func (h *Handler) downloadSent(c echo.Context, name string) error {
	ctx := web.Context(c)
	allowWriting(c, time.Time{}) // the bucket has a timeout of its own
	archive, err := h.Keeper.OpenSent(ctx, name)
	if err != nil {
		return media.Explain(err)
	}
	defer archive.Close()
	attach(c, name)
	c.Response().WriteHeader(http.StatusOK)
	if c.Request().Method == http.MethodHead {
		return nil
	}
	if err := archive.WriteWhole(ctx, patientWriter{c}); err != nil {
		if ctx.Err() == nil {
			slog.ErrorContext(ctx, "the download of a backup broke off", "backup", name, "error", err)
		}
		// The reply must not end well, or the browser would keep half a backup as a whole one.
		c.Response().Flush()
		allowWriting(c, time.Unix(1, 0))
	}
	return nil
}

func attach(c echo.Context, name string) {
	header := c.Response().Header()
	header.Set("Content-Type", "application/zip")
	header.Set("Content-Disposition", `attachment; filename="`+name+`"`)
	header.Set("Cache-Control", "private, no-store")
}

// patientFile lets a download take any time while it keeps moving.
type patientFile struct {
	io.ReadSeeker
	request echo.Context
}

func (f patientFile) Read(into []byte) (int, error) {
	allowWriting(f.request, time.Now().Add(uploads.StallLimit))
	return f.ReadSeeker.Read(into)
}

// patientWriter does the same, and counts no time between writes, when the bucket is being read.
type patientWriter struct{ request echo.Context }

func (w patientWriter) Write(piece []byte) (int, error) {
	allowWriting(w.request, time.Now().Add(uploads.StallLimit))
	defer allowWriting(w.request, time.Time{})
	return w.request.Response().Write(piece)
}
