package journeys

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

func TestEveryActionOfTheEditorSaysThatItFailed(t *testing.T) {
	t.Parallel()
	b, browser, tab := startWriting(t)
	draft, live := b.Draft("Draft", "<p>Words</p>").ID, b.Post("Live", "<p>Words</p>").ID
	b.API().JSON(blog.EditorPath(live, "/autosave"), apptest.Object{"title": "Edited"}).Expect(http.StatusOK)
	b.API().JSON(blog.EditorPath(draft, "/revision/add"), apptest.Object{"title": "Earlier"}).Expect(http.StatusOK)
	before := []any{b.Stored(draft), b.Stored(live)}
	other := browser.NewTab()

	for _, outage := range []struct {
		words      string
		begin, end func()
	}{
		{"cannot be reached", func() { tab.SetOffline(true) }, func() { tab.SetOffline(false) }},
		{"sign", tab.ClearCookies, func() { signIn(other, b) }},
	} {
		expectFailure := func(outcome string) {
			t.Helper()
			tab.WaitText("#rd-trouble", outcome)
			assert.Contains(t, tab.Text("#rd-trouble"), outage.words)
			assert.NotContains(t, tab.Text("#rd-save-state"), "Saved")
			assert.Equal(t, "Words", tab.Text(editorBody))
		}
		inDrawer := func(button, outcome string) {
			t.Helper()
			tab.Click("#rd-settings")
			tab.Click(button)
			expectFailure(outcome)
		}

		b.API().JSON(blog.EditorPath(draft, "/share"), nil).Expect(http.StatusOK)
		openEditor(tab, b, draft)
		tab.Click("#rd-publish")
		tab.WaitFor("#rd-publish-confirm")
		outage.begin()
		tab.Click("#rd-publish-confirm")
		expectFailure("Publishing failed")
		inDrawer("#rd-unshare", "not revoked")
		tab.Click("#rd-publish")
		expectFailure("Publishing failed")
		inDrawer("#rd-trash", "not moved to the trash")
		outage.end()

		b.API().JSON(blog.EditorPath(draft, "/unshare"), nil).Expect(http.StatusOK)
		openEditor(tab, b, draft)
		outage.begin()
		inDrawer("#rd-share", "No secret link")
		tab.SetValue("#rd-format", "markdown")
		tab.WaitText("#rd-toast", outage.words)
		tab.Click("#rd-cover-add")
		tab.WaitText("#rd-library-note", outage.words)
		tab.Press("Escape")
		tab.Type(editorBody, "")
		handOverImage(tab, "paste", "teal")
		tab.WaitText(".upload", outage.words)
		tab.Click(".upload button:last-child")
		tab.Click("#rd-preview")
		expectFailure("preview failed")
		assert.Eventually(t, func() bool { return len(tabsOpenedBy(t, tab)) == 0 }, time.Minute, 20*time.Millisecond)
		outage.end()

		openEditor(tab, b, live)
		outage.begin()
		tab.Click("#rd-update")
		expectFailure("not updated")
		inDrawer("#rd-discard", "not discarded")
		inDrawer("#rd-retract", "not retracted")
		assert.Equal(t, "Edited", tab.Value(editorTitle))
		outage.end()

		tab.Go(b.URL + blog.EditorPath(draft, "/revision/list"))
		outage.begin()
		tab.Click(".history-bar .primary")
		tab.WaitFor("#rd-toast .is-error")
		assert.Contains(t, strings.ToLower(tab.Text("#rd-toast")), outage.words)
		tab.WaitText(".diff ins", "Earlier")
		outage.end()

		assert.Equal(t, before, []any{b.Stored(draft), b.Stored(live)})
	}

	// The message outlasts a save that succeeds, and the action is not repeated unasked.
	openEditor(tab, b, live)
	tab.SetOffline(true)
	tab.Click("#rd-settings")
	tab.Click("#rd-retract")
	tab.WaitText("#rd-trouble", "not retracted")
	tab.SetOffline(false)
	tab.Type(editorTitle, "!")
	tab.WaitUntil(`fetch("/api/admin/article/2/draft").then((r) => r.text()).then((text) => text.includes("Edited!"))`)
	tab.WaitText("#rd-trouble", "not retracted")
	assert.Equal(t, blog.Published, b.Stored(live).Status)
	tab.Click("#rd-retry")
	waitForSaveState(tab, "saved")
	tab.WaitFor("#rd-publish")
	tab.WaitUntil(`!document.querySelector("[aria-busy]")`)
	assert.Equal(t, []any{blog.Draft, "Edited!"}, []any{b.Stored(live).Status, b.Stored(live).Title})

	// A publication whose answer was lost is found out.
	tab.Click("#rd-publish")
	tab.WaitFor("#rd-publish-confirm")
	tab.Eval(`window.realFetch = fetch;`+loseNextReply, nil)
	tab.Click("#rd-publish-confirm")
	tab.WaitText("#rd-trouble", "Publishing failed")
	tab.Eval(`window.fetch = realFetch; dispatchEvent(new Event("online"))`, nil)
	tab.WaitFor("#rd-update")
	tab.WaitGone("#rd-trouble")
}

// tabsOpenedBy gives the URLs of the tabs that a page has opened, and that are still open.
func tabsOpenedBy(t *testing.T, tab *browsertest.Tab) (urls []string) {
	targets, err := chromedp.Targets(tab.Context())
	assert.NoError(t, err)
	for _, target := range targets {
		if target.OpenerID == chromedp.FromContext(tab.Context()).Target.TargetID {
			urls = append(urls, target.URL)
		}
	}
	return urls
}

func TestAPreviewOpensOneTab(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	id := b.Draft("Tides", "<p>Words</p>").ID
	openEditor(tab, b, id)
	tab.Click("#rd-preview")
	want := []string{b.URL + blog.EditorPath(id, "/preview")}
	assert.Eventually(t, func() bool { return slices.Equal(want, tabsOpenedBy(t, tab)) }, time.Minute, 20*time.Millisecond)
}

func TestTheCheckDescribesTheArticleAsItIs(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	openEditor(tab, b, b.Draft("Tides", "<p>Words</p>").ID)
	tab.Click("#rd-html")
	for _, html := range []string{"<p><blink>Words</blink></p>", "<p>Plain words</p>"} {
		tab.SetValue(editorSource, html)
		saveNow(tab)
	}
	tab.Click("#rd-html")
	uploadAProgram(t, tab)
	tab.Click("#rd-publish")
	tab.WaitFor("#rd-warnings")
	assert.Equal(t, "photo.png failed to upload, and is not in the article.", tab.Text("#rd-warnings"))

	tab.Press("Escape")
	tab.Type(editorBody, "\n```mermaid\nflowchart LR\nA --> (")
	tab.Click("#rd-publish")
	tab.WaitText("#rd-warnings", "flowchart LR A --> (")
}
