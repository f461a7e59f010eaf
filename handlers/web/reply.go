package web

import (
	"bytes"
	"encoding/json"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"example.com/redink/internal/platform/cork"
)

const htmlType = "text/html; charset=utf-8"

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Render answers with components. They are rendered whole first, so that a failure can still be an error page.
func Render(c echo.Context, status int, components ...templ.Component) error {
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	admitSnippets(c)
	if err := templ.Join(components...).Render(Context(c), buffer); err != nil {
		return err
	}
	return Send(c, status, htmlType, buffer.Bytes())
}

// Show answers HTMX with the fragment, and a browser with the page.
func Show(c echo.Context, status int, page, fragment templ.Component) error {
	if IsHTMX(c) {
		return Render(c, status, fragment)
	}
	return Render(c, status, page)
}

// Done ends a form's post: HTMX gets the fragments, and a plain form goes on to the page at path.
func Done(c echo.Context, path string, fragments ...templ.Component) error {
	if IsHTMX(c) {
		return Render(c, http.StatusOK, fragments...)
	}
	return Redirect(c, path)
}

// Redirect sends the browser to a path within the blog.
func Redirect(c echo.Context, path string) error {
	setCaching(c, http.StatusSeeOther)
	if IsHTMX(c) {
		c.Response().Header().Set("HX-Redirect", Env(c).Base.Link(path))
		return c.NoContent(http.StatusOK)
	}
	return c.Redirect(http.StatusSeeOther, Env(c).Base.Link(path))
}

// Moved says that the address has changed to a path within the blog. Browsers must ask again each
// time, or changing a slug back would trap them in a loop.
func Moved(c echo.Context, path string) error {
	setCaching(c, http.StatusOK)
	return c.Redirect(http.StatusMovedPermanently, Env(c).Base.Link(path))
}

// Repeat has the browser send the same request again, to a path within the blog.
func Repeat(c echo.Context, path string) error {
	setCaching(c, http.StatusTemporaryRedirect)
	return c.Redirect(http.StatusTemporaryRedirect, Env(c).Base.Link(path))
}

// NewCookie returns a cookie that only this blog's server sees. A negative life deletes it.
func NewCookie(c echo.Context, name, value string, life time.Duration) *http.Cookie {
	base := Env(c).Base
	return &http.Cookie{
		Name: name, Value: value, Path: base.Link("/"), MaxAge: int(life.Seconds()),
		HttpOnly: true, Secure: base.IsSecure(), SameSite: http.SameSiteLaxMode,
	}
}

type envelope struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
	Data    any    `json:"data"`
}

// JSON answers with data in the API's envelope.
func JSON(c echo.Context, data any) error { return sendJSON(c, http.StatusOK, envelope{Data: data}) }

func sendJSON(c echo.Context, status int, reply envelope) error {
	body, err := json.Marshal(reply)
	if err != nil {
		return err
	}
	setCaching(c, status) // without a tag, which the read counts in it would change at every visit
	return write(c, status, "application/json", append(body, '\n'))
}

// Send answers with a complete body.
func Send(c echo.Context, status int, contentType string, body []byte) error {
	if isShared := setCaching(c, status); isShared {
		tag := entityTag(body)
		c.Response().Header().Set("ETag", tag)
		if shared := SharedOf(c); shared != nil {
			shared.IsShareable = true
		}
		if IsUnchanged(c.Request(), tag) {
			return c.NoContent(http.StatusNotModified)
		}
	}
	return write(c, status, contentType, body)
}

func write(c echo.Context, status int, contentType string, body []byte) error {
	r, header := c.Request(), c.Response().Header()
	if isWorthCompressing(len(body), IsHTMX(c)) && Accepts(r, "gzip") {
		body = compress(body)
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("Content-Length", strconv.Itoa(len(body)))
	header.Set("Content-Type", contentType)
	c.Response().WriteHeader(status)
	if SharedOf(c) != nil {
		_, err := c.Response().Write(body) // into the cache, not to the connection
		return err
	}
	return cork.Write(c.Response().Writer, r, body)
}
