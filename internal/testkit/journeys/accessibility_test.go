package journeys

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

// The colours of buttons fade from one scheme to the other. The audit skips to the end of that, and cannot wait for
// it: within a closed details element, Chromium may never report the end.
const runAxe = `document.getAnimations().filter((a) => a instanceof CSSTransition).forEach((a) => a.finish());
	axe.run({resultTypes: ["violations"], rules: {"target-size": {enabled: true}}}).then(({violations}) =>
		violations.flatMap((v) => v.nodes.slice(0, 3).map((n) => v.id + " at " + n.target + ": " + n.failureSummary)))`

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
	tab.Eval(`performance.getEntriesByType("resource").filter((r) => r.responseStatus >= 400).map((r) => r.name)`,
		&unloaded)
	assert.Empty(t, unloaded, "%s asks for files that are not there", address)
	for _, fault := range faultsOf(t, tab) {
		t.Errorf("%s %s", address, fault)
	}
}

// TestEveryRoutedPageIsAccessible audits a new page unasked, and fails on one that does not open.
func TestEveryRoutedPageIsAccessible(t *testing.T) {
	t.Parallel()
	tour, tab := apptest.NewTour(t), browsertest.New(t).NewTab()
	stops, audited := tour.Stops(), map[string]bool{}
	for _, byAuthor := range []bool{false, true} {
		for _, stop := range stops {
			// Several routes redirect to one page. A letter is no page, and its policy would keep the audit out.
			isPage := strings.Contains(stop.Reply.Body, "<html") && !strings.HasSuffix(stop.Path, "/mailing/preview")
			if stop.ByAuthor == byAuthor && isPage && strings.HasPrefix(stop.Reply.Header.Get("Content-Type"), "text/html") &&
				!audited[stop.Reply.Body] {
				audited[stop.Reply.Body] = true
				expectAccessible(t, tab, stop.Client.Origin+stop.Path)
			}
		}
		if !byAuthor {
			signIn(tab, tour.Blog)
		}
	}
	assert.Greater(t, len(audited), 35)
}

func TestPublicPagesWithAwkwardContentAreAccessible(t *testing.T) {
	t.Parallel()
	b, tab := furnish(t), browsertest.New(t).NewTab()
	paths := []string{"/"}
	for _, article := range b.articles {
		paths = append(paths, article.Path())
	}
	for _, path := range append(paths, "/search", "/search?q=code", "/search?q=zzzz", "/no/such-page", "/?pageNo=x") {
		expectAccessible(t, tab, b.URL+path)
	}

	unclaimed := apptest.Unclaimed(t)
	for _, path := range []string{"/", "/tags", "/archive", "/setup"} {
		expectAccessible(t, tab, unclaimed.URL+path)
	}

	tab.Eval(`document.querySelector("main").append(document.createElement("button"))`, nil)
	assert.Contains(t, strings.Join(faultsOf(t, tab), "\n"), "button-name", "the audit misses a nameless button")
}

func TestAdminPagesWithAwkwardContentAreAccessible(t *testing.T) {
	t.Parallel()
	b, tab := furnish(t), browsertest.New(t).NewTab()
	signIn(tab, b.Blog)
	for _, path := range []string{
		"/admin", "/admin/article/list", "/admin/article/list?status=2", "/admin/comment/list?status=approved",
		"/admin/tag/list", "/admin/settings", "/admin/import", "/admin/media/" + b.picture, b.articles[0].Path(),
	} {
		expectAccessible(t, tab, b.URL+path)
	}
}
