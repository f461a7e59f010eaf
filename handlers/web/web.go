// Package web holds a request's context, and the ways to answer it, errors included.
package web

import (
	"context"
	"mime"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
	"example.com/redink/views/ui"
)

// Context is the request's context.
func Context(c echo.Context) context.Context { return c.Request().Context() }

// Env describes the blog and the viewer for this request.
func Env(c echo.Context) *ui.Env { return ui.EnvOf(Context(c)) }

// Viewer is who sent the request.
func Viewer(c echo.Context) blog.Viewer {
	if env := Env(c); env != nil {
		return env.Viewer
	}
	return blog.Viewer{}
}

// SetEnv gives the request its Env, and with that its language.
func SetEnv(c echo.Context, env *ui.Env) {
	ctx := i18n.WithLocale(ui.WithEnv(Context(c), env), i18n.For(env.Language()))
	c.SetRequest(c.Request().WithContext(ctx))
}

// SetLanguage answers this request in a language other than the blog's.
func SetLanguage(c echo.Context, language string) {
	env := Env(c)
	env.Settings.Language = language
	SetEnv(c, env)
}

// SetPageLanguage gives the page's own words, such as its buttons and dates, an article's or a list's language.
func SetPageLanguage(c echo.Context, language string) {
	env := Env(c)
	env.PageLanguage = language
	SetEnv(c, env)
}

// Token returns the API token that the request carries.
func Token(c echo.Context) (secret string, isSent bool) {
	scheme, secret, _ := strings.Cut(c.Request().Header.Get("Authorization"), " ")
	return strings.TrimSpace(secret), strings.EqualFold(scheme, "Bearer")
}

// IsAPI reports whether the request is to be answered in JSON.
func IsAPI(c echo.Context) bool { return IsUnder(c.Request().URL.Path, "/api") }

// IsRead reports whether the request is a GET or a HEAD.
func IsRead(r *http.Request) bool { return r.Method == http.MethodGet || r.Method == http.MethodHead }

// PostsUpload reports whether the request's body is of the kind that can hold a file.
func PostsUpload(r *http.Request) bool { return MediaType(r) == echo.MIMEMultipartForm }

// IsHTMX reports whether the request wants a fragment. Going back in history refetches a whole page.
func IsHTMX(c echo.Context) bool {
	header := c.Request().Header
	return header.Get("HX-Request") != "" && header.Get("HX-History-Restore-Request") == ""
}

// PostsJSON reports whether the request's body is JSON.
func PostsJSON(r *http.Request) bool { return MediaType(r) == echo.MIMEApplicationJSON }

// MediaType is the type of the request's body.
func MediaType(r *http.Request) string {
	declared := r.Header["Content-Type"]
	if len(declared) == 0 {
		return ""
	}
	name, _, _ := mime.ParseMediaType(declared[0])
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
