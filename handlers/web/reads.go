package web

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/redink/internal/blog"
)

// crawlerMarks are parts of the user agents of search engines, link previews and monitors.
var crawlerMarks = []string{
	"bot/", "bot;", "bot)", "bot-", "bot (", "robot", "crawl", "spider", "slurp", "archiver", "preview", "fetcher", "monitor",
	"lighthouse", "externalhit", "externalagent", "whatsapp", "embedly", "mastodon", "google-", "googleother", "-google", "+http",
}

func isCrawler(userAgent string) bool {
	userAgent = strings.ToLower(userAgent)
	for _, mark := range crawlerMarks {
		if strings.Contains(userAgent, mark) {
			return true
		}
	}
	return strings.HasSuffix(userAgent, "bot")
}

// NoteRead counts the request as a read of the article if a reader opened it.
func (r *Readers) NoteRead(c echo.Context, article blog.Article) {
	request := c.Request()
	from, _, _ := strings.Cut(request.Referer(), "?")
	// A plain form's redirect, or a page of comments, returns to an article that is already open.
	isReturn := strings.HasSuffix(from, Env(c).Base.Link(article.Path()))
	if request.Method == http.MethodGet && !Viewer(c).IsAuthor && !isReturn && !isCrawler(request.UserAgent()) {
		r.CountRead(article.ID, request.Referer())
	}
}
