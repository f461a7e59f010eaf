package web

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

const privateReply = "private, no-store"

// secretPages have a secret in their address or take one, though their visitor has no session.
var secretPages = []string{"/setup", "/login", "/preview", "/mail", "/password"}

// KeepPrivate is the middleware that has the last word on caching. Whatever a handler said, no cache may keep
// a reply that sets a cookie or that was made for a known viewer. Nor may one keep a reply that says nothing.
func KeepPrivate(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		// Asked for as a stranger would ask, these two stay cacheable for readers who have a session.
		if r := c.Request(); r.URL.Path == "/custom.css" || r.URL.Path == "/favicon.ico" {
			r.Header.Del("Cookie")
			r.Header.Del("Authorization")
		}
		c.Response().Before(func() {
			if header := c.Response().Header(); isPersonal(c) || header.Get("Cache-Control") == "" {
				header.Set("Cache-Control", privateReply)
			}
		})
		return next(c)
	}
}

func isPersonal(c echo.Context) bool {
	method, env := c.Request().Method, Env(c)
	return method != http.MethodGet && method != http.MethodHead ||
		len(c.Response().Header()["Set-Cookie"]) > 0 || env != nil && env.Viewer.UserID != 0
}

// setCaching lets a cache share a page that any visitor would get, and only after asking.
func setCaching(c echo.Context, status int) (isShared bool) {
	header := c.Response().Header()
	header.Set("Vary", "Accept, Accept-Encoding, Authorization, Cookie, HX-Request")
	if status != http.StatusOK || isPersonal(c) || IsUnder(c.Request().URL.Path, secretPages...) {
		header.Set("Cache-Control", privateReply)
		return false
	}
	header.Set("Cache-Control", "public, no-cache")
	return true
}
