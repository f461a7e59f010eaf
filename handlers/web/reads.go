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

// Read says which article a page is.
type Read struct {
	ArticleID int64
	Link      string
}

// NoteRead counts the request as a read of the article, or leaves that to the page cache that made it.
func (r *Readers) NoteRead(c echo.Context, article blog.Article) {
	read := Read{ArticleID: article.ID, Link: Env(c).Base.Link(article.Path())}
	if shared := sharedOf(Context(c)); shared != nil {
		shared.Read = read
	} else if !Viewer(c).IsAuthor {
		r.Count(c.Request(), read)
	}
}

// Count counts a visitor's request if it is a person's that opens the article.
func (r *Readers) Count(request *http.Request, read Read) {
	from, _, _ := strings.Cut(request.Referer(), "?")
	// A plain form's redirect, or a page of comments, returns to an article that is already open.
	isReturn := strings.HasSuffix(from, read.Link)
	if request.Method == http.MethodGet && !isReturn && !isCrawler(request.UserAgent()) {
		r.CountRead(read.ArticleID, request.Referer())
	}
}
