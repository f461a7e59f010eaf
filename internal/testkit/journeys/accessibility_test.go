package journeys

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

// The colours of buttons fade from one scheme to the other, so the audit waits for that.
const runAxe = `Promise.allSettled(document.getAnimations().filter((a) => a instanceof CSSTransition).map((a) => a.finished))
	.then(() => axe.run({resultTypes: ["violations"], rules: {"target-size": {enabled: true}}}))
	.then(({violations}) => violations.flatMap((v) => v.nodes.slice(0, 3).map((n) => v.id + " at " + n.target + ": " + n.failureSummary)))`

// faultsOf audits the open page twice: light on a desktop, and dark on a phone.
func faultsOf(t *testing.T, tab *browsertest.Tab) (faults []string) {
	t.Helper()
	axe, err := os.ReadFile("testdata/axe/axe.min.js")
	require.NoError(t, err)
	tab.Eval(string(axe), nil)
	for _, screen := range []struct {
		width int
		dark  bool
	}{{360, true}, {1280, false}} {
		tab.SetViewport(screen.width, 800)
		tab.SetDark(screen.dark)
		var found []string
		tab.Eval(runAxe, &found)
		var overflows bool
		if tab.Eval(`document.documentElement.scrollWidth > innerWidth`, &overflows); overflows {
			found = append(found, "the page scrolls sideways")
		}
		for _, fault := range found {
			faults = append(faults, fmt.Sprintf("%+v: %s", screen, fault))
		}
	}
	return faults
}

func expectAccessible(t *testing.T, tab *browsertest.Tab, address string) {
	t.Helper()
	tab.Go(address)
	tab.WaitGone("#rd-editor:not(.is-ready)")
	var unloaded []string
	tab.Eval(`performance.getEntriesByType("resource").filter((r) => r.responseStatus >= 400).map((r) => r.name)`, &unloaded)
	assert.Empty(t, unloaded, "%s asks for files that are not there", address)
	for _, fault := range faultsOf(t, tab) {
		t.Errorf("%s %s", address, fault)
	}
}

var routeParameter = regexp.MustCompile(`:\w+`)

// routedPages lists the routes that answer this person with a whole page, so that a new one is audited unasked.
func routedPages(b furnishedBlog, person *apptest.Client, admin bool) (paths []string) {
	values := map[string]string{":slug": "typography", ":n": "2", ":year": "2027", ":month": "02", ":name": b.picture}
	for _, route := range b.HTTP.Routes {
		if route.Method != http.MethodGet || strings.HasPrefix(route.Path, "/admin") != admin {
			continue
		}
		path := routeParameter.ReplaceAllStringFunc(route.Path, func(name string) string {
			if value, isKnown := values[name]; isKnown {
				return value
			}
			return "1"
		})
		if reply := person.Get(path); reply.Status == http.StatusOK && strings.Contains(reply.Body, "<html") {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

func TestPublicPagesAreAccessible(t *testing.T) {
	t.Parallel()
	b, tab := furnish(t), browsertest.New(t).NewTab()
	paths := routedPages(b, b.Visitor(), false)
	require.Subset(t, paths, []string{"/", "/page/2", "/archive/2027/02", "/tag/typography", "/tags", "/search", "/login"})
	for _, article := range b.articles {
		paths = append(paths, article.Path())
	}
	for _, path := range append(paths, "/search?q=code", "/search?q=zzzz", "/no/such-page", "/?pageNo=x", b.sharedDraft) {
		expectAccessible(t, tab, b.URL+path)
	}

	unclaimed := apptest.Unclaimed(t)
	for _, path := range []string{"/", "/tags", "/archive", "/setup"} {
		expectAccessible(t, tab, unclaimed.URL+path)
	}

	tab.Eval(`document.querySelector("main").append(document.createElement("button"))`, nil)
	assert.Contains(t, strings.Join(faultsOf(t, tab), "\n"), "button-name", "the audit misses a nameless button")
}

func TestAdminPagesAreAccessible(t *testing.T) {
	t.Parallel()
	b, tab := furnish(t), browsertest.New(t).NewTab()
	paths := routedPages(b, b.Author(), true)
	require.Subset(t, paths, []string{"/admin", "/admin/article/new", blog.EditorPath(1, ""), "/admin/media/" + b.picture})
	signIn(tab, b.Blog)
	for _, path := range append(paths, "/admin/comment/list?status=approved", "/admin/article/list?status=2", "/logout", b.articles[0].Path()) {
		expectAccessible(t, tab, b.URL+path)
	}
}
