package site

import (
	"context"
	"log/slog"
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/web"
	"example.com/redink/store"
)

const (
	missInterval = time.Minute
	longestMiss  = 300
)

// scannerJunk matches what programs ask of every site, and no reader followed a link to.
var scannerJunk = regexp.MustCompile(
	`(?i)/\.|\.(php\d?|aspx?|jsp|cgi|env|ini|sql|bak|zip|gz|ya?ml|json|js|css|map|txt|ico)(/|$)|` +
		`/(wp-(admin|includes|json|login|content/(plugins|themes))|cgi-bin|phpmyadmin|actuator|vendor|` +
		`apple-touch-icon)|[<>"'\\\x00-\x1f]`)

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
