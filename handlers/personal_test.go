package handlers_test

import (
	"net/http"
	"net/url"
	"slices"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/handlers/session"
	"example.com/redink/internal/testkit/apptest"
)

func hasScriptsCookie(t *testing.T, c *apptest.Client) bool {
	t.Helper()
	blogURL, err := url.Parse(c.Origin)
	require.NoError(t, err)
	isMark := func(cookie *http.Cookie) bool { return cookie.Name == session.ScriptsCookie }
	return slices.ContainsFunc(c.HTTP.Jar.Cookies(blogURL), isMark)
}

func replaced(reply *apptest.Reply) []string {
	return reply.Find("template").Map(func(_ int, s *goquery.Selection) string { return s.AttrOr("data-replaces", "") })
}

func TestAReaderWithScriptsGetsTheSharedPageAndTheirParts(t *testing.T) {
	t.Parallel()
	b, reader := populated(t)
	other := b.Visitor()
	say(other, "Second words")
	reader.HTMX().Form("/article/1/like").Expect(200)
	require.True(t, hasScriptsCookie(t, reader))

	shared, trips := b.Visitor().Get("/article/1-rain").Has(`data-personal="/article/1/personal"`), b.Store.RoundTrips()
	assert.Equal(t, shared.Body, reader.Get("/article/1-rain").Body)
	assert.Equal(t, trips, b.Store.RoundTrips())

	parts := reader.HTMX().Get("/article/1/personal").Expect(200)
	parts.Has(`aria-pressed="true"`, `value="Reader"`, "/comment/1/del").Lacks("Second words")
	assert.Equal(t, "private, no-store", parts.Header.Get("Cache-Control"))
	assert.Len(t, replaced(parts), 3)
	other.HTMX().Get("/article/1/personal").Lacks(`aria-pressed="true"`, "/comment/1/del")

	say(reader, "http://a.test http://b.test http://c.test")
	held := reader.HTMX().Get("/article/1/personal").Has("a.test")
	assert.Contains(t, replaced(held), "#rd-thread")
	reader.Get("/article/1-rain").Lacks("a.test")
	other.HTMX().Get("/article/1/personal").Lacks("a.test")
}

func TestWithoutScriptsAReaderGetsAWholePageOfTheirOwn(t *testing.T) {
	t.Parallel()
	b, reader := populated(t)
	reader.HTMX().Form("/article/1/like").Expect(200)
	page := browser(reader).Form("/article/1/comment/1/like").Expect(200)
	assert.False(t, hasScriptsCookie(t, reader), "a plain form shows that scripts are off")
	assert.Equal(t, 2, page.Lacks("data-personal").Find(`[aria-pressed=true]`).Length())
	b.Visitor().Get("/article/1-rain").Lacks(`aria-pressed="true"`)
}

func TestTheMarkOfScriptsEndsWithTheReadersSession(t *testing.T) {
	t.Parallel()
	b, _ := populated(t)
	for name, end := range map[string]func(*apptest.Client){
		"erased": func(c *apptest.Client) { c.HTMX().Form("/reader/erase") },
		"author": func(c *apptest.Client) {
			c.Form("/login", "email", apptest.AuthorEmail, "password", apptest.AuthorPassword).Expect(303)
		},
		"expired": func(c *apptest.Client) {
			b.Raw.Del(t.Context(), b.Raw.Keys(t.Context(), "session:*").Val()...)
			header := c.HTMX().Get("/article/1/comment/list").Header
			assert.Equal(t, "private, no-store", header.Get("Cache-Control"))
		},
	} {
		reader := b.Visitor()
		reader.HTMX().Form("/article/1/like").Expect(200)
		require.True(t, hasScriptsCookie(t, reader), name)
		end(reader)
		assert.False(t, hasScriptsCookie(t, reader), name)
	}
}
