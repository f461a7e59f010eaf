package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/route"
	"example.com/redink/internal/blog"
)

const (
	privateReply = "private, no-store"
	routeKey     = "route"
)

// KeepPrivate is the middleware that has the last word on caching. Whatever a handler said, no cache may keep the
// reply of a private route, nor one that sets a cookie, was made for a known viewer or says nothing.
func KeepPrivate(declared route.Route) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			c.Set(routeKey, &declared)
			c.Response().Before(func() {
				if header := c.Response().Header(); isPrivate(c) || header.Get("Cache-Control") == "" {
					header.Set("Cache-Control", privateReply)
				}
			})
			return next(c)
		}
	}
}

func isPrivate(c echo.Context) bool {
	declared, _ := c.Get(routeKey).(*route.Route)
	return declared == nil || declared.Caching == route.Private || !IsRead(c.Request()) ||
		len(c.Response().Header()["Set-Cookie"]) > 0 || Viewer(c) != blog.Viewer{}
}

// setCaching lets a cache share a page that any visitor would get, and only after asking.
func setCaching(c echo.Context, status int) (isShared bool) {
	header := c.Response().Header()
	header.Set("Vary", "Accept, Accept-Encoding, Authorization, Cookie, HX-Request")
	if status != http.StatusOK || isPrivate(c) {
		header.Set("Cache-Control", privateReply)
		return false
	}
	header.Set("Cache-Control", "public, no-cache")
	return true
}
