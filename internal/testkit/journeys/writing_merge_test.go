package journeys

import (
	"net/http"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

// revisionsOf returns an article's revisions, newest first.
func revisionsOf(t *testing.T, b *apptest.Blog, id int64) (manuscripts []blog.Manuscript) {
	t.Helper()
	kept, err := b.Store.Revisions(t.Context(), id)
	require.NoError(t, err)
	for _, revision := range kept {
		manuscript, err := b.Store.Revision(t.Context(), id, revision.ID)
		require.NoError(t, err)
		manuscripts = append(manuscripts, manuscript)
	}
	return manuscripts
}

func revisionTexts(t *testing.T, b *apptest.Blog, id int64) (texts []string) {
	t.Helper()
	for _, manuscript := range revisionsOf(t, b, id) {
		texts = append(texts, manuscript.Text)
	}
	return texts
}

func TestTwoTabsMergeWhatOnlyOneChanged(t *testing.T) {
	t.Parallel()
	const description = "[name=description]"
	b, browser, tab := startWriting(t)
	id, march := b.Draft("Tides", "<p>Start</p>").ID, time.Date(2027, 3, 20, 9, 0, 0, 0, time.UTC)
	elsewhere := func(fields apptest.Object) {
		b.API().JSON(blog.EditorPath(id, "/autosave"), fields).Expect(http.StatusOK)
	}
	openEditor(tab, b, id)

	elsewhere(apptest.Object{"content": "<p>Theirs</p>", "tags": "sea"})
	tab.Type(editorTitle, "!")
	saveNow(tab)
	tab.WaitText("#rd-toast", "merged")
	assert.Equal(t, "Theirs", tab.Text(editorBody))

	elsewhere(apptest.Object{"content": "<p>Theirs again</p>", "description": "Theirs", "issueTime": march})
	tab.SetValue(description, "Mine")
	tab.Type(editorBody, " or mine")
	waitForSaveState(tab, "conflict")
	tab.SetOffline(true)
	tab.Click("#rd-compare")
	tab.WaitText("#rd-trouble", "No version was chosen")
	tab.SetOffline(false)
	tab.ClearCookies()
	tab.Click("#rd-compare")
	tab.WaitFor("#rd-sign-in")
	signIn(browser.NewTab(), b)
	tab.Click("#rd-compare")
	tab.WaitText(".diff-settings del", "Theirs")
	assert.Equal(t, 1, tab.Count(".diff-settings dt"), "the date is not in dispute")
	tab.Click("#rd-conflict [value=mine]")
	waitForSaveState(tab, "saved")
	stored := b.Stored(id)
	assert.Equal(t, []any{"Tides!", "<p>Theirs or mine</p>", "Mine", []string{"sea"}, march},
		[]any{stored.Title, stored.Content, stored.Description, stored.Tags, stored.IssueTime})
	assert.Equal(t, "Theirs", revisionsOf(t, b, id)[0].Settings.Description)

	elsewhere(apptest.Object{"description": "Theirs at last"})
	tab.SetValue(description, "Mine at last")
	tab.Type(editorTitle, "?")
	tab.Click("#rd-compare")
	tab.Click("#rd-conflict [value=theirs]")
	tab.WaitText("#rd-toast", "Yours is in the revisions")
	assert.Equal(t, []string{"Tides!?", "Theirs at last"}, []string{b.Stored(id).Title, b.Stored(id).Description})
	assert.Equal(t, "Mine at last", revisionsOf(t, b, id)[1].Settings.Description)

	// What another tab did is shown before it is published.
	elsewhere(apptest.Object{"issueTime": "2020-01-01"})
	tab.Click("#rd-publish")
	tab.WaitText("#rd-warnings", "another tab")
	assert.Contains(t, tab.Text("#rd-publish-when"), "at once")
}

func TestEveryAbandonedCopyIsOffered(t *testing.T) {
	t.Parallel()
	b, browser, tab := startWriting(t)
	id := b.Draft("Tides", "<p>Start</p>").ID
	abandon := func(id int64, texts ...string) {
		tab.Go(b.URL + "/admin/article/list")
		var tabs []*browsertest.Tab
		for range texts {
			tabs = append(tabs, browser.NewTab())
			openEditor(tabs[len(tabs)-1], b, id)
		}
		for i, dying := range tabs {
			dying.Eval(`window.fetch = () => Promise.reject(new TypeError("lost"))`, nil)
			dying.Type(editorBody, texts[i])
			dying.Press("s", browsertest.Ctrl)
			waitForSaveState(dying, "offline")
			dying.Close()
			tab.WaitUntil(`navigator.locks.query().then(({held}) => held.length < ` + strconv.Itoa(len(tabs)-i) + `)`)
		}
	}

	abandon(id, " one", " two")
	b.API().JSON(blog.EditorPath(id, "/autosave"), apptest.Object{"description": "Since"}).Expect(http.StatusOK)
	openEditor(tab, b, id)
	tab.WaitText("#rd-notice", "in the revisions")
	waitForSaveState(tab, "saved")
	assert.Equal(t, []string{"<p>Start two</p>", "Since"}, []string{b.Stored(id).Content, b.Stored(id).Description})
	assert.Contains(t, revisionTexts(t, b, id), "<p>Start one</p>")

	// Words typed just before opening the revisions are saved first.
	tab.Type(editorBody, " three")
	tab.Load(func() { tab.Eval(`document.getElementById("rd-revisions").click()`, nil) })
	assert.Equal(t, "<p>Start two three</p>", b.Stored(id).Content)
	assert.Zero(t, tab.Dialogs())

	// A copy does not displace the revision that the author has just restored.
	abandon(id, " four")
	tab.Go(b.URL + blog.EditorPath(id, "/revision/list"))
	chosen := revisionTexts(t, b, id)[0]
	tab.ClickAndLoad(".history-bar .primary")
	tab.WaitText("#rd-notice", "in the revisions")
	waitForSaveState(tab, "saved")
	assert.Equal(t, chosen, "<p>"+tab.Text(editorBody)+"</p>")
	assert.Contains(t, revisionTexts(t, b, id), "<p>Start two three four</p>")

	abandon(0, "First", "Second")
	openEditor(tab, b, 0)
	tab.WaitText("#rd-notice", "another article")
	waitForSaveState(tab, "saved")
	openEditor(tab, b, 0)
	waitForSaveState(tab, "saved")
	assert.Equal(t, []string{"<p>Second</p>", "<p>First</p>"}, []string{b.Stored(2).Content, b.Stored(3).Content})
	tab.WaitUntil(`localStorage.length === 0`)

	// A copy may lack what it was edited from, and hold its date as the clocks show it.
	tab.Eval(`localStorage["redink::copy:1"] = JSON.stringify({
		id: 2, version: 1, draftVersion: "", requestId: "r", unconfirmed: null, time: 1, fields: {
			content: "<p>Bare</p>", format: "html", title: "", type: "post", slug: "", description: "", cover: "", lang: "",
			issueTime: "2027-03-20T09:00", istop: false, allowComment: true, allowShare: false, tags: [],
		}})`, nil)
	openEditor(tab, b, 2)
	waitForSaveState(tab, "saved")
	assert.Equal(t, []any{"<p>Bare</p>", 9}, []any{b.Stored(2).Content, b.Stored(2).IssueTime.Hour()})
}
