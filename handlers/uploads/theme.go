package uploads

import (
	"bytes"
	"cmp"
	"io"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/route"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/appearance"
	"example.com/redink/internal/content/theme"
)

// ForTheme gives a route the limit of a request that brings a theme's zip.
func ForTheme(r route.Route) route.Route {
	return r.Upload(theme.MaxBytes+route.SmallBody, blog.FileTooLarge(theme.MaxBytes))
}

// ReceiveTheme installs the zip in the multipart field file. It fails with theme.Faults if that is no sound theme.
func ReceiveTheme(c echo.Context, into *appearance.Service) (blog.Theme, error) {
	file, name, err := Stream(c)
	if err != nil {
		return blog.Theme{}, err
	}
	content, err := io.ReadAll(file)
	if err != nil {
		return blog.Theme{}, err
	}
	if len(content) == 0 {
		return blog.Theme{}, errNoFile
	}
	p, err := theme.ReadZip(bytes.NewReader(content), int64(len(content)), cmp.Or(name, "theme.zip"))
	if err != nil {
		return blog.Theme{}, err
	}
	return p.Theme, into.Install(c.Request().Context(), p)
}
