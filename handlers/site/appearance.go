package site

import (
	"net/http"
	"path"
	"time"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/static"
)

func customStyle(c echo.Context) error {
	const css = "text/css; charset=utf-8"
	settings, header := web.Env(c).Settings, c.Response().Header()
	// An instance that has not yet heard of a change must not let its sheet be kept under the new address.
	if settings.StyleVersion == "" || c.QueryParam("v") != settings.StyleVersion {
		return web.Send(c, http.StatusOK, css, []byte(settings.StyleSheet()))
	}
	header.Set("Cache-Control", "public, max-age=31536000, immutable")
	return c.Blob(http.StatusOK, css, []byte(settings.StyleSheet()))
}

// favicon serves the programs that ask here without reading a page's link to the icon.
func (h *Handler) favicon(c echo.Context) error {
	icon, header := web.Env(c).Settings.Icon, c.Response().Header()
	if icon == "" {
		r := c.Request().Clone(web.Context(c))
		r.URL.Path = "/static/unversioned/images/icon.svg"
		static.Serve(c.Response(), r, func(string) bool { return false })
		return nil
	}
	file, contentType, err := h.Library.Open(path.Base(icon))
	if err != nil {
		return err
	}
	defer file.Close()
	header.Set("Content-Type", contentType)
	header.Set("Cache-Control", "no-cache")
	header.Set("ETag", `"`+path.Base(icon)+`"`)
	http.ServeContent(c.Response(), c.Request(), "", time.Time{}, file)
	return nil
}

func serveAsset(c echo.Context) error {
	if !static.Serve(c.Response(), c.Request(), func(encoding string) bool { return web.Accepts(c.Request(), encoding) }) {
		return blog.ErrMissing
	}
	return nil
}
