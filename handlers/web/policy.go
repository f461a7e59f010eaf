package web

import (
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/route"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/content/theme"
)

const alwaysPolicy = "default-src 'self'; img-src * data:; media-src *; object-src 'none'; base-uri 'none'; " +
	"frame-ancestors 'none'"

// ContentPolicy allows only our own scripts and styles. An article may show media from anywhere.
var ContentPolicy = alwaysPolicy + "; form-action 'self'; frame-src 'self' " + strings.Join(markup.EmbedHosts(), " ")

// admitSnippets decides whether a whole page gets the owner's snippets. Only a reader's does, and only at an address
// that is no secret.
func admitSnippets(c echo.Context) {
	env := Env(c)
	declared, _ := c.Get(routeKey).(*route.Route)
	env.ShowsSnippets = declared != nil && declared.Caching != route.Private &&
		IsRead(c.Request()) && !IsHTMX(c) && !env.IsTrial && env.Viewer.Role == blog.Reader && env.KnowsViewer
	if env.ShowsSnippets && env.Look.Snippets.CanLoad() {
		header := c.Response().Header()
		header.Set("Content-Security-Policy", snippetPolicy(env.Base, env.Look.Snippets))
		// Unlike the admin's, so that a script gets no hold of a window that it opens there.
		header.Set("Cross-Origin-Opener-Policy", "unsafe-none")
	}
}

// snippetPolicy adds the snippets' hosts. It also keeps the page to the routes of readers, since it may still be open
// when the author signs in in another tab.
func snippetPolicy(base blog.BaseURL, snippets theme.Snippets) string {
	ours := func(paths ...string) (sources []string) {
		for _, path := range paths {
			sources = append(sources, base.Absolute(path))
		}
		return sources
	}
	self, readers := []string{"'self'"}, ours("/article/", "/search", blog.SubscribePath)
	policy := alwaysPolicy
	for _, directive := range [][]string{
		slices.Concat([]string{"script-src"}, self, snippets.Scripts),
		slices.Concat([]string{"style-src"}, self, snippets.Styles),
		{"font-src", "'self'"}, slices.Concat([]string{"connect-src"}, readers),
		slices.Concat([]string{"form-action"}, readers),
		slices.Concat([]string{"frame-src"}, ours("/static/"), markup.EmbedHosts()),
	} {
		policy += "; " + strings.Join(append(directive, snippets.HostsBeside(base.Origin)...), " ")
	}
	return policy + "; worker-src 'none'"
}
