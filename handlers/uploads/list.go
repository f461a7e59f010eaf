package uploads

import (
	"io"
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/route"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/subscribers"
)

// ForList gives a route the limit of a request that brings a list of subscribers.
func ForList(r route.Route) route.Route {
	return r.Upload(subscribers.MaxBytes+route.SmallBody, blog.FileTooLarge(subscribers.MaxBytes))
}

// Stream returns the multipart field file, and its name.
func Stream(c echo.Context) (file io.Reader, name string, err error) {
	parts, err := c.Request().MultipartReader()
	if err != nil {
		return nil, "", errNoFile
	}
	part, err := nextFile(parts)
	if err != nil {
		return nil, "", err
	}
	return patientUpload{part, http.NewResponseController(c.Response().Writer)}, part.FileName(), nil
}
