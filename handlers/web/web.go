// Package web is what the handlers of every audience share: who is asking, what they sent, and how to answer.
package web

import (
	"context"
	"mime"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/markup"
	"example.com/redink/views/ui"
)

// ContentPolicy allows only our own scripts and styles. An article may show media from anywhere.
var ContentPolicy = "default-src 'self'; img-src * data:; media-src *; object-src 'none'; base-uri 'none'; " +
	"form-action 'self'; frame-ancestors 'none'; frame-src https://" + strings.Join(markup.EmbedHosts(), " https://")

// Router registers routes.
type Router struct {
	Echo    *echo.Echo
	Rescues map[string]Rescue // by path pattern
}

// Rescue shows a posted form again with the cause of its failure. The viewer is unknown, so it must
// show nothing but what was sent. The id is the route's, or 0.
type Rescue func(c echo.Context, id int64, cause error) error

// Get answers GET and HEAD.
func (r Router) Get(path string, handler echo.HandlerFunc) {
	r.Echo.Match([]string{http.MethodGet, http.MethodHead}, path, handler)
}

// Post answers POST.
func (r Router) Post(path string, handler echo.HandlerFunc) { r.Echo.POST(path, handler) }

// PostWriting answers the POST of a form whose text must outlive an outage.
func (r Router) PostWriting(path string, handler echo.HandlerFunc, rescue Rescue) {
	r.Post(path, handler)
	r.Rescues[path] = rescue
}

// Context is the request's context.
func Context(c echo.Context) context.Context { return c.Request().Context() }

// Env describes the blog and the viewer for this request.
func Env(c echo.Context) *ui.Env { return ui.EnvOf(Context(c)) }

// Viewer is who sent the request.
func Viewer(c echo.Context) blog.Viewer { return Env(c).Viewer }

// IsHTMX reports whether the request wants a fragment. Going back in history refetches a whole page.
func IsHTMX(c echo.Context) bool {
	header := c.Request().Header
	return header.Get("HX-Request") != "" && header.Get("HX-History-Restore-Request") == ""
}

// PostsJSON reports whether the request's body is JSON.
func PostsJSON(r *http.Request) bool { return mediaType(r) == echo.MIMEApplicationJSON }

func mediaType(r *http.Request) string {
	name, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	return name
}

// IsUnder reports whether path is one of the folders or lies within one.
func IsUnder(path string, folders ...string) bool {
	for _, folder := range folders {
		if rest, found := strings.CutPrefix(path, folder); found && (rest == "" || rest[0] == '/') {
			return true
		}
	}
	return false
}
