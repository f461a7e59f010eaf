package site

import (
	"cmp"
	"context"
	"errors"
	"mime"
	"net/http"
	"regexp"
	"time"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/uploads"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/media"
)

const (
	// A browser shows a file in a page of its own making, which must be able to load and style it.
	filePolicy = "default-src 'none'; img-src 'self'; media-src 'self'; style-src 'unsafe-inline'; sandbox " +
		"allow-same-origin"
	// A drawing was cleaned when it came. Should anything have got past that, it can neither run nor load.
	drawingPolicy = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; sandbox"
	// Browsers refuse to show a sandboxed PDF. Their viewers keep its scripts apart from the blog's origin.
	pdfPolicy = "default-src 'none'; object-src 'self'; frame-src 'self'; style-src 'unsafe-inline'"
)

var copyName = regexp.MustCompile(`^([0-9a-f]{32})-\d+w(\.[a-z]+)(?:\.webp|\.jpg)?$`)

// serveFile has no web.Env, so that files are served without Redis.
func (h *Handler) serveFile(c echo.Context) error {
	name := c.Param("name")
	// A program with a token, such as redink pull, follows no redirect, lest the token go along.
	if address := h.Library.PublicAddress(name); address != "" && c.Request().Header.Get("Authorization") == "" {
		c.Response().Header().Set("Cache-Control", "public, max-age=3600") // not for good, since a CDN can be replaced
		c.Response().Header().Add("Vary", "Authorization")
		return c.Redirect(http.StatusFound, address)
	}
	file, mediaType, err := h.Library.Open(c.Request().Context(), name)
	lifetime := forever
	if errors.Is(err, blog.ErrMissing) && copyName.MatchString(name) {
		// A browser does not try another size when the one that it chose is lost, so the picture itself stands in.
		name, lifetime = copyName.ReplaceAllString(name, "${1}${2}"), "no-cache"
		file, mediaType, err = h.Library.Open(c.Request().Context(), name)
	}
	if err != nil {
		return err
	}
	defer file.Close()
	header := c.Response().Header()
	header.Set("Content-Type", mediaType)
	header.Set("Cache-Control", lifetime)
	header.Set("ETag", `"`+name+`"`)
	header.Set("Content-Security-Policy", filePolicy)
	switch {
	case mediaType == "application/pdf":
		header.Set("Content-Security-Policy", pdfPolicy)
	case mediaType == "image/svg+xml":
		header.Set("Content-Security-Policy", drawingPolicy)
	case media.IsDownload(mediaType):
		header.Set("Content-Disposition", h.attachment(c.Request().Context(), name))
	}
	http.ServeContent(patientWriter{c.Response()}, c.Request(), name, time.Time{}, file)
	return nil
}

// attachment has a file saved under the name with which it came, unless Redis does not tell that at once.
func (h *Handler) attachment(ctx context.Context, name string) string {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	files, _ := h.Store.MediaFiles(ctx, []string{name})
	return mime.FormatMediaType("attachment", map[string]string{"filename": cmp.Or(files[name].Title, name)})
}

// patientWriter lets a download take any time while it keeps moving.
type patientWriter struct{ *echo.Response }

func (w patientWriter) Write(piece []byte) (int, error) {
	// A writer that has no deadlines cannot time out.
	_ = http.NewResponseController(w.Writer).SetWriteDeadline(time.Now().Add(uploads.StallLimit))
	return w.Response.Write(piece)
}
