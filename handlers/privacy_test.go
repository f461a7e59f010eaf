package handlers_test

import (
	"net/http"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"example.com/redink/handlers/route"
	"example.com/redink/internal/testkit/apptest"
)

// sameForAll are the routes that never look at who asks.
var sameForAll = regexp.MustCompile(`^/(static/|media/|custom\.css|favicon\.ico|healthz|readyz|search/$)`)

var endsSession = regexp.MustCompile(`/(logout|erase|signout)$`)

func TestPersonalRepliesAreNotCached(t *testing.T) {
	t.Parallel()
	b := apptest.NewTour(t)
	reader := b.Reader
	walk := realRoutes(b, "")
	for _, path := range append(realPages(b), "/custom.css?v=1") {
		walk = append(walk, route.Route{Method: http.MethodGet, Path: path})
	}
	for who, visit := range map[string]struct {
		client *apptest.Client
		ageing time.Duration // past the age at which the session is renewed
	}{"reader": {reader, 25 * time.Hour}, "author": {b.Author(), 6 * time.Minute}, "token": {b.API(), 0}} {
		renewals := 0
		for _, route := range walk {
			if route.Method == http.MethodPost && endsSession.MatchString(route.Path) {
				continue // the rest of the walk needs the session
			}
			b.Clock.Advance(visit.ageing)
			header := visit.client.Do(route.Method, route.Path, nil).Header
			if sameForAll.MatchString(route.Path) {
				assert.Empty(t, header.Values("Set-Cookie"), "%s: %v", who, route)
				continue
			}
			renewals += len(header.Values("Set-Cookie"))
			assert.Equal(t, "private, no-store", header.Get("Cache-Control"), "%s: %v", who, route)
		}
		if visit.ageing > 0 {
			assert.Greater(t, renewals, len(walk)/2, "the %s's session was not old enough", who)
		}
	}
}

func TestOnlyWhatSetsNoCookieIsShared(t *testing.T) {
	t.Parallel()
	b := apptest.NewTour(t)
	cookies := 0
	for _, route := range realRoutes(b, "") {
		visitor := b.Visitor().With("Sec-Fetch-Mode", "navigate")
		header := visitor.Do(route.Method, route.Path, nil).Header
		assert.NotEmpty(t, header.Get("Cache-Control"), route)
		if header.Get("Set-Cookie") != "" {
			cookies++
			assert.Equal(t, "private, no-store", header.Get("Cache-Control"), route)
		}
	}
	assert.Positive(t, cookies)
	shared := b.Visitor().Get("/article/1-rain").Header
	assert.Equal(t, "public, no-cache", shared.Get("Cache-Control"))
	assert.Contains(t, shared.Get("Vary"), "Cookie")
}
