package readers

import (
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
)

// browserNames start the user agents of browsers. Those of curl and of HTTP libraries start with their own.
var browserNames = []string{"mozilla/", "opera/", "lynx/", "w3m/", "links ", "elinks", "dillo/", "netsurf/"}

// crawlerMarks are parts of the user agents of search engines, link previews, monitors and tools that pose as browsers.
var crawlerMarks = []string{
	"bot/", "bot;", "bot)", "bot-", "bot (", "robot", "crawl", "spider", "slurp", "archiver", "preview",
	"fetcher", "monitor",
	"lighthouse", "externalhit", "externalagent", "whatsapp", "embedly", "mastodon", "google-", "googleother",
	"-google", "+http",
	"powershell", "jsdom",
}

func isBrowser(userAgent string) bool {
	userAgent = strings.ToLower(userAgent)
	return slices.ContainsFunc(browserNames, func(name string) bool { return strings.HasPrefix(userAgent, name) }) &&
		!slices.ContainsFunc(crawlerMarks, func(mark string) bool { return strings.Contains(userAgent, mark) }) &&
		!strings.HasSuffix(userAgent, "bot")
}

// purposeHeaders are sent only with a page that is fetched in case it will be wanted.
var purposeHeaders = []string{"Sec-Purpose", "Purpose", "X-Purpose", "X-Moz"}

func isPrefetch(header http.Header) bool {
	return slices.ContainsFunc(purposeHeaders, func(name string) bool { return len(header[name]) > 0 })
}

// isReload goes by Cache-Control alone: a proxy that caches sends If-None-Match for every new reader.
func isReload(header http.Header) bool {
	directives := header.Get("Cache-Control")
	return strings.Contains(directives, "max-age=0") || strings.Contains(directives, "no-cache")
}

// NoteRead counts the request as a read of the article, or leaves that to the page cache that made it.
func (r *Service) NoteRead(c echo.Context, article blog.Article) {
	id, origin, link := article.ID, web.Env(c).Base.Origin, web.Env(c).Base.Link(article.Path())
	count := func(request *http.Request) {
		isOpening := request.Method == http.MethodGet && !isReload(request.Header) && !isPrefetch(request.Header)
		if isOpening && !isReturn(request, origin, link) && isBrowser(request.UserAgent()) {
			r.CountRead(id, request.Referer())
		}
	}
	if shared := web.SharedOf(c); shared != nil {
		shared.OnVisit = count
	} else if web.Viewer(c).Role == blog.Reader {
		count(c.Request())
	}
}

// isReturn finds a plain form's redirect, or a page of comments, which returns to an article that is already open.
func isReturn(request *http.Request, origin, link string) bool {
	referrer, _, _ := strings.Cut(request.Referer(), "?")
	site, isSamePath := strings.CutSuffix(referrer, link)
	_, host, _ := strings.Cut(site, "://")
	return isSamePath && (site == origin || host == request.Host)
}
