package journeys

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

// loseNextReply lets one request reach the server, and then holds every request until the page is reloaded.
const loseNextReply = `{
	const real = fetch;
	window.fetch = async (...request) => {
		window.fetch = () => Promise.reject(new TypeError("lost"));
		await real(...request);
		throw new TypeError("lost");
	};
}`

func TestNoInterruptionLosesText(t *testing.T) {
	t.Parallel()
	b, browser, tab := startWriting(t)
	expectSaved := func(text string) {
		t.Helper()
		waitForSaveState(tab, "saved")
		assert.Equal(t, "<p>"+text+"</p>", b.Stored(1).Content)
	}

	// A reload in mid-sentence, before the article exists.
	openEditor(tab, b, 0)
	tab.Type(editorBody, "Half a sen")
	tab.Reload()
	tab.WaitText(editorBody, "Half a sen")
	tab.Type(editorBody, "tence")
	expectSaved("Half a sentence")
	assert.Equal(t, b.URL+blog.EditorPath(1, ""), tab.URL())

	// A save arrives but its reply does not, and the author writes on.
	tab.Eval(loseNextReply, nil)
	tab.Keys(",a")
	waitForSaveState(tab, "offline")
	tab.Keys(",b")
	tab.Reload()
	tab.WaitText("#rd-notice", "back")
	expectSaved("Half a sentence,a,b")

	// The tab dies while the line is down.
	tab.SetOffline(true)
	tab.Type(editorBody, ",c")
	tab.WaitText("#rd-trouble", "safe in this browser")
	tab.Close()
	tab = browser.NewTab()
	tab.Go(b.URL + "/admin/article/list")
	tab.WaitUntil(`navigator.locks.query().then(({held}) => held.length === 0)`)
	openEditor(tab, b, 1)
	expectSaved("Half a sentence,a,b,c")

	// The sign-in expires.
	tab.ClearCookies()
	tab.Type(editorBody, "消えないで")
	tab.Press("s", browsertest.Ctrl)
	tab.WaitFor("#rd-sign-in")
	signIn(browser.NewTab(), b)
	expectSaved("Half a sentence,a,b,c消えないで")

	// Redis goes away.
	b.Redis.Stop()
	tab.Keys("!")
	waitForSaveState(tab, "away")
	b.Redis.Restart()
	expectSaved("Half a sentence,a,b,c消えないで!")

	// A setting is refused.
	tab.SetValue("[name=cover]", "javascript:x")
	tab.Type(editorBody, "?")
	waitForSaveState(tab, "refused")
	assert.Contains(t, b.Stored(1).Content, "!?")
	tab.SetValue("[name=cover]", "")
	waitForSaveState(tab, "saved")

	// So is the title.
	tab.SetValue(editorTitle, strings.Repeat("x", blog.MaxTitle+1))
	tab.Type(editorBody, "y")
	waitForSaveState(tab, "refused")
	assert.Contains(t, b.Stored(1).Content, "!?y")
	tab.SetValue(editorTitle, "")
	waitForSaveState(tab, "saved")

	tab.WaitUntil(`localStorage.length === 0`)
	b.API().Get("/api/admin/article/2").Expect(http.StatusNotFound)

	// The article is destroyed elsewhere.
	for _, action := range []string{"/del", "/purge"} {
		b.API().JSON(blog.EditorPath(1, action), apptest.Object{}).Expect(http.StatusOK)
	}
	tab.Keys("z")
	waitForSaveState(tab, "saved")
	assert.Contains(t, b.Stored(2).Content, "消えないで!?yz")
}

func TestTwoTabsCollideAndLoseNothing(t *testing.T) {
	t.Parallel()
	b, browser, first := startWriting(t)
	id := b.Draft("Tides", "<p>Start</p>").ID
	second := browser.NewTab()
	openEditor(first, b, id)
	openEditor(second, b, id)

	first.Type(editorBody, " new")
	saveNow(first)
	second.Type(editorBody, " old")
	waitForSaveState(second, "conflict")
	assert.Equal(t, "Start old", second.Text(editorBody))
	assert.Equal(t, "<p>Start new</p>", b.Stored(id).Content)

	second.Reload()
	second.Click("#rd-compare")
	second.WaitText("#rd-difference del", "new")
	second.WaitText("#rd-difference ins", "old")
	second.Click("#rd-conflict [value=mine]")
	waitForSaveState(second, "saved")
	assert.Equal(t, "<p>Start old</p>", b.Stored(id).Content)
	assert.Contains(t, revisionTexts(t, b, id), "<p>Start new</p>")

	first.Keys("er")
	first.Click("#rd-compare")
	first.Click("#rd-conflict [value=theirs]")
	waitForSaveState(first, "saved")
	assert.Equal(t, "Start old", first.Text(editorBody))
	assert.Contains(t, revisionTexts(t, b, id), "<p>Start newer</p>")

	// A change that leaves the text alone is no collision.
	b.API().JSON(blog.EditorPath(id, "/top"), apptest.Object{}).Expect(http.StatusOK)
	first.Type(editorBody, "est")
	saveNow(first)
	assert.Equal(t, "<p>Start oldest</p>", b.Stored(id).Content)
	assert.True(t, b.Stored(id).Pinned)
}
