package handlers_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
)

func TestARevisionKeepsEveryField(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api, author := b.API(), b.Author()
	addScheduled(b, b.Clock.Now().AddDate(0, 0, 1))
	working := func() blog.Manuscript {
		stored, err := b.Store.EditedArticle(t.Context(), 1)
		require.NoError(t, err)
		return stored.Manuscript()
	}
	live, editor := working(), openTab(api, 1)
	editor.send("autosave", object{
		"author": "Guest", "slug": "spring", "tags": []string{"a", "春"}, "description": "Postponed", "type": "page",
		"issueTime": "2027-03-20", "cover": "https://example.test/c.png", "lang": "ja",
		"istop": true, "allowComment": false, "allowShare": true,
	}).Expect(http.StatusOK)
	edited := working()
	editor.send("discard", object{}).Expect(http.StatusOK)
	require.Equal(t, live, working())

	page := author.Get("/admin/article/1/revision/list").Expect(http.StatusOK)
	assert.Equal(t, []string{
		"spring", "a, 春", "Mar 20, 2027, 00:00 UTC", "https://example.test/c.png", "Standalone page",
		"Guest", "Postponed", "日本語", "on", "off", "on",
	}, page.Texts(".diff-settings ins"))
	restore := page.Find(".history-bar").AttrOr("action", "")
	api.JSON(restore, nil).Expect(http.StatusOK)
	assert.Equal(t, live, working(), "a program gets only the text unless it asks for more")
	author.Form(restore).Expect(http.StatusSeeOther)
	assert.Equal(t, edited, working())
	assert.Equal(t, live, b.Stored(1).Manuscript())
}

func TestRestoringKeepsADateThatTheArticleNeeds(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api, author, due := b.API(), b.Author(), b.Clock.Now().Add(time.Hour)
	b.Draft("T", "<p>early</p>")
	api.JSON("/admin/article/1/edit", object{"status": 1, "issueTime": due}).Expect(http.StatusOK)
	assert.Empty(t, revisionTexts(t, b, 1), "a first date loses nothing")
	undated := object{"title": "T", "content": "<p>undated</p>", "issueTime": ""}
	api.JSON("/admin/article/1/revision/add", undated).Expect(http.StatusOK)

	page := author.Get("/admin/article/1/revision/list").Lacks("diff-settings")
	author.Form(page.Find(".history-bar").AttrOr("action", "")).Expect(http.StatusSeeOther)
	api.Get("/api/admin/article/1/draft").Has("undated", `"issueTime":"`+due.Format(time.RFC3339))
}

func TestARevisionWithoutSettingsOpensAndRestores(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api, author := b.API(), b.Author()
	api.JSON("/admin/article/add", object{"title": "Now", "tags": "kept", "description": "Stays"}).Expect(http.StatusOK)
	settings := b.Stored(1).Settings()
	about := `{"id":"0123456789abcdef","title":"Then","format":"html","characters":3,"replaced":"2027-01-01T00:00:00Z"}`
	require.NoError(t, b.Raw.LPush(t.Context(), "article:revisions:1", about).Err())
	require.NoError(t, b.Raw.HSet(t.Context(), "article:revision:1", "0123456789abcdef",
		"H4sIAAAAAAACA7MpsMvPSbHRL7ADAGOIafgKAAAA").Err())

	api.Get("/api/admin/article/1/revision/0123456789abcdef").Has("Then").Lacks("settings")
	page := author.Get("/admin/article/1/revision/list").Expect(http.StatusOK).Lacks("diff-settings")
	author.Form(page.Find(".history-bar").AttrOr("action", "")).Expect(http.StatusSeeOther)
	want := blog.Manuscript{Title: "Then", Format: blog.HTML, Text: "<p>old</p>", Settings: settings}
	assert.Equal(t, want, b.Stored(1).Manuscript())
}
