package handlers_test

import (
	"cmp"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/handlers/route"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
)

// These say what each scope must not reach, apart from the table, so that a slip in the table fails.
var (
	accountRoute  = regexp.MustCompile(`^(/api)?/admin/(account|import/restore)|^/admin/mail/server`)
	settingsRoute = regexp.MustCompile(
		`^(/api)?/admin/(settings|appearance|theme|import|backup|mail|jobs?|health|comment/rules|comment/:id/unblock|` +
			`subscribers?|article/:id/mailing/test)\b`)
	lookingPost = regexp.MustCompile(`^(/api)?/admin/article/(render|check|preview|:id/preview|:id/diff)$`)
)

func tokenOf(t *testing.T, b *apptest.Blog, scope string) *apptest.Client {
	t.Helper()
	secret, err := b.Auth.CreateToken(t.Context(), "for "+scope, scope)
	require.NoError(t, err)
	return b.Visitor().With("Authorization", "Bearer "+secret)
}

func TestEachScopeReachesWhatItCovers(t *testing.T) {
	t.Parallel()
	for scope, isRefused := range map[string]func(route.Route) bool{
		"read": func(r route.Route) bool {
			return settingsRoute.MatchString(r.Path) || r.Method == http.MethodPost && !lookingPost.MatchString(r.Path)
		},
		"write": func(r route.Route) bool { return settingsRoute.MatchString(r.Path) },
		"all":   func(route.Route) bool { return false },
		"":      func(route.Route) bool { return false },
	} {
		t.Run(scope, func(t *testing.T) {
			t.Parallel()
			tour := apptest.NewTour(t)
			token := tokenOf(t, tour.Blog, scope)
			for _, r := range tour.HTTP.Routes {
				var reply *apptest.Reply
				ask := func() { reply = token.Do(r.Method, tour.PathOf(r), nil) }
				want := accountRoute.MatchString(r.Path) || isRefused(r)
				if want || scope == "read" {
					tour.ExpectNoWrite(r.Path, ask)
				} else {
					ask()
				}
				got := reply.Status == http.StatusForbidden && strings.Contains(reply.Body, "API token")
				assert.Equal(t, want, got, "%s %s answers %d", r.Method, r.Path, reply.Status)
			}
		})
	}
}

func TestATokensScopeIsChosenAndShown(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	author := b.Author()
	page := author.Get("/admin/account").Has("signing secret")
	first := page.Find("[name=scope]").First()
	assert.True(t, first.Is("[value=write][checked]"))
	author.Form("/admin/account/token/add", "name", "Odd", "scope", "admin").Expect(400).Has("read, write or all")
	for typed, want := range map[string]blog.Role{"Read\t": blog.ReadScope, "write": blog.WriteScope, "": blog.AllScope} {
		secret := author.Form("/admin/account/token/add", "name", "For"+typed, "scope", typed).Texts("#rd-new-token")[0]
		token, err := b.Store.Token(t.Context(), secret)
		require.NoError(t, err)
		assert.Equal(t, want, token.Scope)
	}
	author.Get("/admin/account").Has("Read only", "Write", "Everything")

	b.Raw.HSet(t.Context(), "token:hashes", blog.Digest("later"), `{"name":"Later","scope":"author"}`)
	b.Visitor().With("Authorization", "Bearer later").Get("/api/admin").Expect(401)
}

func TestARouteThatSaysNothingIsClosedAndPrivate(t *testing.T) {
	t.Parallel()
	var silent route.Route
	for _, role := range append(blog.Scopes, blog.Reader, blog.Author) {
		assert.False(t, blog.Viewer{UserID: 1, Role: role}.Can(silent.Needs), role)
	}
	assert.Equal(t, route.Private, silent.Caching)
}

func TestEachRouteIsDeclaredOnce(t *testing.T) {
	t.Parallel()
	seen := map[string]bool{}
	for _, r := range apptest.Unclaimed(t).HTTP.Routes {
		assert.False(t, seen[r.Method+r.Path], r.Path)
		seen[r.Method+r.Path] = true
	}
}

func TestRepliesAreCachedAsDeclared(t *testing.T) {
	t.Parallel()
	tour := apptest.NewTour(t)
	for _, stop := range tour.Stops() {
		if stop.Caching == route.Private {
			assert.Equal(t, "private, no-store", stop.Client.Get(stop.Path).Header.Get("Cache-Control"), stop.Path)
			continue
		}
		hits := tour.Cache.Hits.Load()
		assert.NotContains(t, browser(stop.Client).Get(stop.Path).Header.Get("Cache-Control"), "private", stop.Path)
		if stop.Caching == route.Shared {
			assert.Greater(t, tour.Cache.Hits.Load(), hits, "%s does not say what it depends on", stop.Path)
		}
	}
}

func TestBodiesAreLimitedAsDeclared(t *testing.T) {
	t.Parallel()
	tour := apptest.NewTour(t)
	author := tour.Author()
	blogURL, err := url.Parse(tour.URL)
	require.NoError(t, err)
	for _, r := range tour.HTTP.Routes {
		if r.Method != http.MethodPost {
			continue
		}
		limit := cmp.Or(r.MaxBody, route.SmallBody)
		assert.True(t, r.Needs != blog.Participate || limit == route.SmallBody, "anyone can send much to %s", r.Path)
		for kind, most := range map[string]int64{"text/plain": limit, "multipart/form-data": cmp.Or(r.MaxUpload, limit)} {
			// The length alone is refused, so no body need be sent.
			request := httptest.NewRequest(r.Method, tour.PathOf(r), nil)
			request.ContentLength = most + 1
			request.Header.Set("Content-Type", kind)
			for _, cookie := range author.HTTP.Jar.Cookies(blogURL) {
				request.AddCookie(cookie)
			}
			reply := httptest.NewRecorder()
			tour.HTTP.ServeHTTP(reply, request)
			assert.Equal(t, http.StatusRequestEntityTooLarge, reply.Code, "%s %s", r.Path, kind)
		}
	}
}

func TestReleasedRoutesStayAndNewOnesYield(t *testing.T) {
	t.Parallel()
	list, err := os.ReadFile("testdata/released-routes.txt")
	require.NoError(t, err)
	released := map[string]bool{}
	for line := range strings.Lines(string(list)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			released[line] = true
		}
	}
	require.Greater(t, len(released), 100)
	for _, r := range apptest.Unclaimed(t).HTTP.Routes {
		name := r.Method + " " + r.Path
		isPublicPage := r.Method == http.MethodGet && r.Needs == blog.Visit && !web.IsUnder(r.Path, "/api", "/static")
		assert.True(t, released[name] || !isPublicPage || r.IsYielding, "%s is new, so it must be Yielding", name)
		first, _, _ := strings.Cut(r.Path[1:], "/")
		assert.True(t, r.IsYielding || first == "" || blog.IsRouteName(first), "a page could be named %s", first)
		delete(released, name)
	}
	assert.Empty(t, released, "programs rely on these routes")
}

func TestANewRouteYieldsToWhatTheBlogHasThere(t *testing.T) {
	t.Parallel()
	b, _ := populated(t)
	for _, path := range []string{"/article/1/personal", "/setup/restored"} {
		assert.NotEqual(t, 301, b.Visitor().Get(path).Status)
		require.NoError(t, b.Store.AddRedirect(t.Context(), path, "/archive"))
		assert.Equal(t, "/archive", b.Visitor().Get(path).Expect(301).Header.Get("Location"))
	}
	b.Visitor().HTMX().Get("/article/1/personal").Expect(200)
}
