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
	"example.com/redink/handlers/route"
	"example.com/redink/handlers/session"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/cache"
	"example.com/redink/internal/platform/cork"
)

// pageCache answers from memory, without Redis, those who get the same page as everyone.
type pageCache struct {
	cache    *cache.Cache
	requests *health.Requests
	router   http.Handler
}

// sharedQuery is the part of the query that matters. Dropping the rest keeps junk from growing the cache.
func sharedQuery(requested *url.URL, name string) (query string, isShared bool) {
	if requested.RawQuery == "" {
		return "", true
	}
	if strings.HasPrefix(blog.OldPath(requested.RequestURI()), "/?") { // an old blog's, such as /?p=9
		return "", false
	}
	values := requested.Query()[name]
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
	status  int
	header  http.Header
	body    []byte
	onVisit func(*http.Request)
}

func (p *page) Header() http.Header    { return p.header }
func (p *page) WriteHeader(status int) { p.status = status }

func (p *page) Write(data []byte) (int, error) {
	p.body = append(p.body, data...)
	return len(data), nil
}

func (pc *pageCache) answer(declared route.Route) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		if declared.Caching != route.Shared {
			return next
		}
		return func(c echo.Context) error {
			r := c.Request()
			query, isShared := sharedQuery(r.URL, declared.CacheParam)
			if !isShared || !web.IsRead(r) || web.SharedOf(c) != nil || pc.isPersonal(r) {
				return next(c)
			}
			encoding := "identity"
			if web.Accepts(r, "gzip") {
				encoding = "gzip"
			}
			load := func(ctx context.Context) (*cache.Item, error) { return pc.render(ctx, r.URL.Path, query, encoding) }
			item, _ := pc.cache.Get(r.Context(), encoding+"?"+query+" "+r.URL.Path, load) // a failure is a page too
			pc.send(c.Response().Writer, r, item.Value.(*page))
			return nil
		}
	}
}

// isPersonal reports whether the request needs a page of its own.
func (pc *pageCache) isPersonal(r *http.Request) bool {
	if len(r.Header["Authorization"]) > 0 || len(r.Header["Hx-Request"]) > 0 {
		return true
	}
	// While Redis is away no session can be read, and the shared page is better than none.
	return len(r.Header["Cookie"]) > 0 && len(r.CookiesNamed(session.Cookie)) > 0 &&
		len(r.CookiesNamed(session.ScriptsCookie)) == 0 && !pc.cache.IsCutOff()
}

// render asks the router with a request that holds nothing of the visitor's, so nothing personal can come back.
func (pc *pageCache) render(ctx context.Context, path, query, encoding string) (*cache.Item, error) {
	p, shared := &page{header: http.Header{}}, &web.Shared{}
	request := &http.Request{
		Method: http.MethodGet, URL: &url.URL{Path: path, RawQuery: query}, Body: http.NoBody,
		Header: http.Header{"Accept-Encoding": {encoding}},
	}
	pc.router.ServeHTTP(p, request.WithContext(web.WithShared(ctx, shared)))
	p.onVisit = shared.OnVisit
	item := &cache.Item{Value: p}
	if p.status == http.StatusServiceUnavailable {
		return item, &blog.Error{Kind: blog.Unavailable, Message: "error.unavailable"}
	}
	if p.status == http.StatusOK && shared.IsShareable && shared.Dependencies != nil {
		const headerBytes = 1000
		item.Size, item.Dependencies = cap(p.body)+headerBytes, *shared.Dependencies
	}
	return item, nil
}

// visit returns the page that a stranger would get, without keeping it or counting it as read.
func (pc *pageCache) visit(ctx context.Context, path, query string) (header http.Header, body []byte) {
	item, _ := pc.render(ctx, path, query, "identity") // a failure is a page too
	p := item.Value.(*page)
	return p.header, p.body
}

func (pc *pageCache) send(w http.ResponseWriter, r *http.Request, p *page) {
	header := w.Header()
	maps.Copy(header, p.header)
	if p.onVisit != nil && p.status == http.StatusOK {
		p.onVisit(r)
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
