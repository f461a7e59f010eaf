package handlers_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/redink/handlers/route"
	"example.com/redink/internal/app"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/static"
)

type object = apptest.Object

type article struct {
	ID, Version, LikeCount int64
	Title, Content, URL    string
	Status                 blog.Status
	IsTop, UserLike        bool
	Tags, Removed          []string
}

type comment struct {
	ID, LikeCount int64
	Content       string
}

type list[T any] struct {
	PageNo, PageSize, Total, Pages int
	HasNext                        bool
	List                           []T
}

// populated is a blog whose article 1 is published and has comment 1, by the reader returned.
func populated(t *testing.T, options ...apptest.Option) (*apptest.Blog, *apptest.Client) {
	t.Helper()
	b := apptest.New(t, options...)
	b.Post("Rain", "<p>It rained all day.</p>")
	reader := b.Visitor()
	say(reader, "First words")
	b.Settle()
	return b, reader
}

func say(c *apptest.Client, content string) comment {
	return apptest.Data[comment](c.JSON("/api/article/1/comment/add", object{"userName": "Reader", "content": content}))
}

func withBase(origin, prefix string) apptest.Option {
	return func(cfg *app.ServerConfig) { cfg.Base = blog.BaseURL{Origin: origin, Prefix: prefix} }
}

// browser follows redirects, as the person's browser would.
func browser(c *apptest.Client) *apptest.Client {
	next := c.With("Sec-Fetch-Mode", "navigate")
	next.HTTP = &http.Client{Jar: c.HTTP.Jar}
	return next
}

var parameter = regexp.MustCompile(`:\w+`)

// routes lists the routes of one method, or of all for "", with 1 for each parameter.
func routes(t *testing.T, b *apptest.Blog, method string) (found []route.Route) {
	t.Helper()
	for _, route := range b.HTTP.Routes {
		if method == "" || route.Method == method {
			route.Path = strings.Replace(parameter.ReplaceAllString(route.Path, "1"), "/static/*", static.Path("site.css"), 1)
			found = append(found, route)
		}
	}
	require.NotEmpty(t, found)
	return found
}

// pages lists what can be read, with the variants that the patterns do not show.
func pages(t *testing.T, b *apptest.Blog) []string {
	t.Helper()
	paths := []string{"/article/1-rain", "/search?q=rain", "/api/search?q=rain", "/search/", "/no/such/page"}
	for _, route := range routes(t, b, http.MethodGet) {
		paths = append(paths, route.Path)
	}
	return paths
}

// realRoutes is routes with what a tour really holds for each parameter.
func realRoutes(tour *apptest.Tour, method string) (found []route.Route) {
	for _, r := range tour.HTTP.Routes {
		if method == "" || r.Method == method {
			r.Path = tour.PathOf(r)
			found = append(found, r)
		}
	}
	return found
}

// realPages is pages for a tour. Each route's page is known to open.
func realPages(tour *apptest.Tour) []string {
	paths := []string{"/article/1-rain", "/search/", "/no/such/page"}
	for _, stop := range tour.Stops() {
		paths = append(paths, stop.Path)
	}
	return paths
}

func isAdmin(path string) bool { return strings.HasPrefix(strings.TrimPrefix(path, "/api"), "/admin") }

func expectCode(t *testing.T, reply *apptest.Reply, status, code int) {
	t.Helper()
	require.Equal(t, code, reply.Expect(status).Envelope().Code, reply.Body)
}

func numbered(prefix string, n int) string { return fmt.Sprint(prefix, " ", n) }
