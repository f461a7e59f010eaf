package handlers

import (
	"net/http"
	"net/url"
	"strings"

	"example.com/redink/handlers/api"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
)

// twinned are the families of routes that exist under /api too.
var twinned = []string{"/article", "/search", "/admin", "/reader"}

// rewritePaths puts a request's path into the one form that routes are written in.
func rewritePaths(base blog.BaseURL, next http.Handler) http.Handler {
	prefix, _ := url.PathUnescape(base.Prefix) // it came from a parsed URL
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// A proxy may pass the prefix on or strip it. Where a path could be either, only the proxy can tell.
		stripped := strings.TrimSuffix(r.Header.Get("X-Forwarded-Prefix"), "/") == base.Prefix
		if prefix != "" && !stripped && web.IsUnder(r.URL.Path, prefix) {
			r.URL.Path = "/" + strings.TrimPrefix(r.URL.Path[len(prefix):], "/")
		}
		// With a RawPath, Echo would leave some percent escapes in parameters and decode others.
		r.URL.RawPath = ""
		if hasStraySlash(r.URL.Path) && web.IsRead(r) {
			bare := url.URL{Path: "/" + strings.Trim(r.URL.Path, "/"), RawQuery: r.URL.RawQuery}
			http.Redirect(w, r, base.Link(bare.RequestURI()), http.StatusMovedPermanently)
			return
		}
		if speaksJSON(r) && web.IsUnder(r.URL.Path, twinned...) || api.IsProgramsUpload(r) {
			r.URL.Path = "/api" + r.URL.Path
		}
		next.ServeHTTP(w, r)
	})
}

func speaksJSON(r *http.Request) bool {
	accept := r.Header.Get("Accept")
	return web.PostsJSON(r) || strings.Contains(accept, "application/json") && !strings.Contains(accept, "text/html")
}

// hasStraySlash finds one of our own addresses with a final slash. Any other may be an old blog's, which
// the fallback sends on in one hop.
func hasStraySlash(path string) bool {
	first, _, _ := strings.Cut(strings.TrimLeft(path, "/"), "/")
	return path != "/" && strings.HasSuffix(path, "/") &&
		(first == "" || blog.IsRouteName(first) && first != "feed" && first != "rss")
}
