package site

import (
	"context"
	"crypto/subtle"
	"errors"
	"log/slog"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/store"
	view "example.com/redink/views/site"
)

// Fallback is the middleware that answers an address which no route could: with a standalone page, or a redirect.
func (h *Handler) Fallback(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		err, r := next(c), c.Request()
		isMissing := errors.Is(err, echo.ErrNotFound) || errors.Is(err, blog.ErrMissing)
		isRead := r.Method == http.MethodGet || r.Method == http.MethodHead
		if !isMissing || !isRead || web.IsUnder(r.URL.Path, "/api", "/admin", "/static", "/media") || web.Env(c) == nil {
			return err
		}
		if err := h.page(c, strings.Trim(r.URL.Path, "/")); !errors.Is(err, blog.ErrMissing) {
			return err
		}
		target, err := h.follow(web.Context(c), oldPath(c))
		if errors.Is(err, blog.ErrMissing) {
			h.countMiss(c)
		}
		if err != nil {
			return err
		}
		return web.Moved(c, target)
	}
}

func oldPath(c echo.Context) string {
	return blog.OldPath("/" + strings.TrimLeft(c.Request().URL.RequestURI(), "/"))
}

const (
	missInterval = time.Minute
	longestMiss  = 300
)

// scannerJunk matches what programs ask of every site, and no reader followed a link to.
var scannerJunk = regexp.MustCompile(`(?i)/\.|\.(php\d?|aspx?|jsp|cgi|env|ini|sql|bak|zip|gz|ya?ml|json|js|css|map|txt|ico)(/|$)|` +
	`/(wp-(admin|includes|json|login|content/(plugins|themes))|cgi-bin|phpmyadmin|actuator|vendor|apple-touch-icon)|[<>"'\\\x00-\x1f]`)

// missCounter gathers misses in memory, since Redis syncs its file on every write.
type missCounter struct {
	mutex  sync.Mutex
	counts map[string]int
	since  time.Time
}

// add returns the counts, and starts afresh, once they are due to be written.
func (m *missCounter) add(path string, now time.Time) (due map[string]int) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.counts == nil {
		m.counts, m.since = map[string]int{}, now
	}
	if m.counts[path] > 0 || len(m.counts) < store.MaxMisses {
		m.counts[path]++
	}
	if now.Sub(m.since) >= missInterval {
		due, m.counts = m.counts, nil
	}
	return due
}

// countMiss notes the address, and nothing of who asked for it.
func (h *Handler) countMiss(c echo.Context) {
	path := oldPath(c)
	if path == "" || len(path) > longestMiss || !utf8.ValidString(path) || web.IsUnder(path, "/preview") ||
		scannerJunk.MatchString(strings.TrimPrefix(path, "/index.php")) {
		return
	}
	if due := h.misses.add(path, h.Publish.Now()); due != nil {
		ctx := context.WithoutCancel(web.Context(c))
		if err := h.Store.AddMisses(ctx, due); err != nil {
			slog.WarnContext(ctx, "cannot count addresses that were not found", "error", err)
		}
	}
}

func (h *Handler) page(c echo.Context, slug string) error {
	id, err := h.Store.PageID(web.Context(c), slug)
	if err != nil {
		return err
	}
	if id == 0 {
		return blog.ErrMissing
	}
	return h.showArticle(c, id)
}

// sharedDraft shows the working copy to whoever has its secret link.
func (h *Handler) sharedDraft(c echo.Context, id int64) error {
	working, err := h.Store.WorkingCopy(web.Context(c), id)
	if err != nil {
		return err
	}
	isKey := subtle.ConstantTimeCompare([]byte(c.QueryParam("key")), []byte(working.ShareKey)) == 1
	if working.ShareKey == "" || !isKey || working.Status == blog.Trashed {
		return blog.ErrMissing
	}
	// The link was given for a draft, and must not go on to show the edits that wait for Update.
	if working.Live.IsPublic() {
		return web.Redirect(c, working.Live.Path())
	}
	article, body, err := h.Publish.Preview(web.Context(c), id, publish.Input{})
	if err != nil {
		return err
	}
	c.Response().Header().Set("X-Robots-Tag", "noindex")
	return web.Render(c, http.StatusOK, view.PreviewPage(article, body))
}
