package handlers

import (
	"context"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/health"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/cache"
	"example.com/redink/internal/platform/cork"
)

// pageCache answers visitors without a session from memory, before the router and without Redis.
type pageCache struct {
	cache    *cache.Cache
	readers  *web.Readers
	requests *health.Requests
	next     http.Handler
}

// sharedRoutes are the first segments of the routes whose replies are the same for all, each with the one
// query parameter that it reads. Any name that is no route's is a standalone page's.
var sharedRoutes = map[string]string{
	"": "", "page": "", "tag": "", "tags": "", "archive": "pageNo", "article": "comments",
	"rss.xml": "", "atom.xml": "", "feed.json": "", "sitemap.xml": "part", "robots.txt": "",
}

// sharedQuery is the part of the query that matters. Dropping the rest keeps junk from growing the cache.
func sharedQuery(address *url.URL) (query string, isShared bool) {
	first, rest, _ := strings.Cut(strings.TrimPrefix(address.Path, "/"), "/")
	name, isShared := sharedRoutes[first]
	if !isShared {
		name, isShared = "comments", !blog.IsRouteName(first)
	}
	switch {
	case !isShared || first == "article" && strings.Contains(rest, "/"):
		return "", false
	case address.RawQuery == "":
		return "", true
	case first == "" || first == "index.php":
		return "", blog.OldPath(address.RequestURI()) == ""
	}
	values := address.Query()[name]
	if name == "" || len(values) == 0 {
		return "", true
	}
	number, err := strconv.Atoi(values[len(values)-1])
	return name + "=" + strconv.Itoa(number), err == nil
}

// noteWrites tells the cache of each post that succeeded.
func noteWrites(pages *cache.Cache) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			err := next(c)
			if err == nil && c.Request().Method == http.MethodPost && c.Response().Status < http.StatusBadRequest {
				pages.AfterWrite(web.Context(c))
			}
			return err
		}
	}
}

// page is a recorded reply.
type page struct {
	status int
	header http.Header
	body   []byte
	read   web.Read
}

func (p *page) Header() http.Header    { return p.header }
func (p *page) WriteHeader(status int) { p.status = status }

func (p *page) Write(data []byte) (int, error) {
	p.body = append(p.body, data...)
	return len(data), nil
}

func (pc *pageCache) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	query, isShared := sharedQuery(r.URL)
	header := r.Header
	// While Redis is away no session can be read, and the shared page is better than none.
	hasSession := len(header["Cookie"]) > 0 && len(r.CookiesNamed(web.SessionCookie)) > 0 && !pc.cache.IsCutOff()
	if !isShared || r.Method != http.MethodGet && r.Method != http.MethodHead || hasSession ||
		len(header["Authorization"]) > 0 || len(header["Hx-Request"]) > 0 {
		pc.next.ServeHTTP(w, r)
		return
	}
	encoding := "identity"
	if web.Accepts(r, "gzip") {
		encoding = "gzip"
	}
	item, _ := pc.cache.Get(r.Context(), encoding+"?"+query+" "+r.URL.Path, func(ctx context.Context) (*cache.Item, error) {
		return pc.render(ctx, r.URL.Path, query, encoding)
	}) // a failure comes as a page too
	pc.send(w, r, item.Value.(*page))
}

// render asks the router with a request that holds nothing of the visitor's, so nothing personal can come back.
func (pc *pageCache) render(ctx context.Context, path, query, encoding string) (*cache.Item, error) {
	p, shared := &page{header: http.Header{}}, &web.Shared{}
	request := &http.Request{
		Method: http.MethodGet, URL: &url.URL{Path: path, RawQuery: query}, Body: http.NoBody,
		Header: http.Header{"Accept-Encoding": {encoding}},
	}
	pc.next.ServeHTTP(p, request.WithContext(web.WithShared(ctx, shared)))
	p.read = shared.Read
	item := &cache.Item{Value: p, ArticleID: p.read.ArticleID}
	if p.status == http.StatusServiceUnavailable {
		return item, &blog.Error{Kind: blog.Unavailable, Message: "error.unavailable"}
	}
	if p.status == http.StatusOK && shared.IsShareable {
		const headerBytes = 1000
		item.Size = cap(p.body) + headerBytes
		item.ShowsAllReactions = item.ArticleID == 0 && strings.HasPrefix(p.header.Get("Content-Type"), "text/html")
		item.MentionsAll = path == "/sitemap.xml" || path == "/tags"
		if !item.MentionsAll {
			item.Mentions = shared.Mentions
		}
	}
	return item, nil
}

func (pc *pageCache) send(w http.ResponseWriter, r *http.Request, p *page) {
	header := w.Header()
	maps.Copy(header, p.header)
	if p.read.ArticleID != 0 && p.status == http.StatusOK {
		pc.readers.Count(r, p.read)
	}
	if tag := p.header["Etag"]; len(tag) > 0 && web.IsUnchanged(r, tag[0]) {
		pc.requests.Count(http.StatusNotModified)
		w.WriteHeader(http.StatusNotModified)
		return
	}
	pc.requests.Count(p.status)
	w.WriteHeader(p.status)
	_ = cork.Write(w, r, p.body) // a visitor who has gone needs no answer
}
