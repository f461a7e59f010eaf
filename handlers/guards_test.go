package handlers_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
)

func TestAdminIsClosedToVisitorsAndReaders(t *testing.T) {
	t.Parallel()
	b := apptest.NewTour(t)
	reader := b.Reader
	for _, route := range realRoutes(b, "") {
		if !isAdmin(route.Path) {
			continue
		}
		b.ExpectNoWrite(route.Path, func() {
			for _, c := range []*apptest.Client{b.Visitor(), reader} {
				c.HTMX().Do(route.Method, route.Path, nil).Expect(401).Lacks("Rain", "password")
				c.With("Authorization", "Bearer wrong").Do(route.Method, route.Path, nil).Expect(401)
				if reply := c.Do(route.Method, route.Path, nil); strings.HasPrefix(route.Path, "/api") {
					reply.Expect(401)
				} else {
					assert.Regexp(t, "^/login", reply.Expect(303).Header.Get("Location"))
				}
			}
		})
	}
}

func TestEveryPostRefusesOtherSites(t *testing.T) {
	t.Parallel()
	b := apptest.NewTour(t)
	author := b.Author()
	for _, route := range realRoutes(b, http.MethodPost) {
		b.ExpectNoWrite(route.Path, func() {
			author.With("Sec-Fetch-Site", "cross-site").Form(route.Path).Expect(403)
			author.With("Sec-Fetch-Site", "same-site").Form(route.Path).Expect(403)
			author.With("Origin", "https://other.test").Form(route.Path).Expect(403)
		})
	}
}

func TestEveryReplyHasSecurityHeaders(t *testing.T) {
	t.Parallel()
	b := apptest.NewTour(t)
	author := b.Author()
	check := func(path string, reply *apptest.Reply) {
		assert.Regexp(t, "default-src '(self|none)'", reply.Header.Get("Content-Security-Policy"), path)
		assert.NotRegexp(t, "(script|default)-src[^;]*unsafe", reply.Header.Get("Content-Security-Policy"), path)
		assert.Equal(t, "nosniff", reply.Header.Get("X-Content-Type-Options"), path)
		assert.NotEmpty(t, reply.Header.Get("Referrer-Policy"), path)
		assert.Less(t, reply.Status, 500, path)
	}
	for _, path := range realPages(b) {
		check(path, author.Get(path))
	}
	for _, route := range realRoutes(b, http.MethodPost) {
		check(route.Path, b.Visitor().Form(route.Path))
	}
}

func TestHeadAnswersLikeGet(t *testing.T) {
	t.Parallel()
	b := apptest.NewTour(t)
	author := b.Author()
	for _, path := range realPages(b) {
		get, head := author.Get(path), author.Do(http.MethodHead, path, nil)
		assert.Equal(t, get.Status, head.Status, path)
		assert.Equal(t, get.Header.Get("Content-Type"), head.Header.Get("Content-Type"), path)
	}
}

func TestCookiesAreLockedDown(t *testing.T) {
	t.Parallel()
	for origin, secure := range map[string]bool{"http://blog.test": false, "https://blog.test": true} {
		b := apptest.NewTour(t, withBase(origin, "/blog"))
		seen := map[string]bool{}
		for _, route := range realRoutes(b, http.MethodPost) {
			for _, c := range []*apptest.Client{b.Visitor(), b.Visitor().With("Sec-Fetch-Mode", "navigate")} {
				reply := c.Form("/blog"+route.Path, "email", apptest.AuthorEmail, "password", apptest.AuthorPassword)
				assert.Equal(t, secure, reply.Header.Get("Strict-Transport-Security") != "")
				if location := reply.Header.Get("Location"); location != "" {
					assert.Regexp(t, "^/blog/", location)
				}
				for _, cookie := range (&http.Response{Header: reply.Header}).Cookies() {
					seen[cookie.Name] = true
					assert.Equal(t, []any{true, secure, http.SameSiteLaxMode, "/blog/"},
						[]any{cookie.HttpOnly, cookie.Secure, cookie.SameSite, cookie.Path}, route.Path)
				}
			}
		}
		assert.True(t, seen["redink_session"] && seen["redink_visit"])
	}
}

func TestNothingUnpublishedShows(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]object{
		"draft":     nil,
		"retracted": {"status": blog.Draft},
		"trashed":   {"status": blog.Trashed},
		"scheduled": {"issueTime": time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := apptest.New(t)
			api, reader := b.API(), b.Visitor()
			api.JSON("/api/admin/article/add",
				object{"title": "ひみつ7391", "content": "rain hush7391", "slug": "rain", "tags": "1"}).Expect(200)
			if change != nil {
				api.JSON("/api/admin/article/1/pub", nil).Expect(200)
				say(reader, "whisper7391")
				b.Settle()
				reader.Get("/search?q=rain").Has("hush7391")
				api.JSON("/api/admin/article/1/edit", change).Expect(200)
			}
			rebuilt := b.Instance()
			rebuilt.Settle()
			// The first instance's index has not heard of the change.
			for _, c := range []*apptest.Client{reader, reader.HTMX(), b.Visitor(), rebuilt.Visitor()} {
				for _, path := range pages(t, b) {
					c.Get(path).Lacks("ひみつ", "hush7391", "whisper7391", "article/1-rain\"")
				}
				assert.Zero(t, apptest.Data[list[article]](c.Get("/api/search?q=rain")).Total)
				for _, route := range routes(t, b, "") {
					if strings.HasPrefix(strings.TrimPrefix(route.Path, "/api"), "/article/1") {
						b.ExpectNoWrite(route.Path, func() {
							c.Do(route.Method, route.Path+"?content=Hi&userName=A", nil).Expect(404)
						})
					}
				}
			}
		})
	}
}

func TestReadingLeavesNoTrace(t *testing.T) {
	t.Parallel()
	b := apptest.NewTour(t)
	paths := realPages(b)
	keys := b.Raw.Keys(t.Context(), "*").Val()
	for _, path := range paths {
		assert.Empty(t, b.Visitor().Get(path).Header.Values("Set-Cookie"), path)
	}
	assert.ElementsMatch(t, keys, b.Raw.Keys(t.Context(), "*").Val())
}

var messageKey = regexp.MustCompile(`^[a-z][A-Za-z]+(\.[a-z][A-Za-z]+)+( · |$)`)

func TestPagesHoldNoInlineCodeOrMessageKey(t *testing.T) {
	t.Parallel()
	b := apptest.NewTour(t)
	reader := b.Reader
	check := func(path string, reply *apptest.Reply) {
		if !strings.HasPrefix(reply.Header.Get("Content-Type"), "text/html") || strings.HasSuffix(path, "/mailing/preview") {
			return // a letter has its styles inline, and a policy of its own
		}
		reply.Lacks("no value&gt;")
		// The editor and the preview of a look hold that look's styles.
		assert.Zero(t, reply.Find(`style:not([nonce]), [style], script:not([src]):not([type$="json"])`).Length(), path)
		reply.Find("*").Contents().Each(func(_ int, s *goquery.Selection) {
			if goquery.NodeName(s) == "#text" {
				assert.NotRegexp(t, messageKey, strings.TrimSpace(s.Text()), path)
			}
			for _, attr := range s.Nodes[0].Attr {
				assert.NotRegexp(t, "^(hx-)?on", attr.Key, path)
				assert.NotRegexp(t, messageKey, attr.Val, path)
			}
		})
	}
	for _, stop := range b.Stops() {
		check(stop.Path, stop.Reply)
		if !stop.ByAuthor {
			check(stop.Path, reader.Get(stop.Path))
		}
	}
	check("a missing page", b.Visitor().Get("/no/such/page"))
	author := b.API().HTMX()
	for _, route := range realRoutes(b, http.MethodPost) {
		check(route.Path, author.Form(route.Path))
	}
}
