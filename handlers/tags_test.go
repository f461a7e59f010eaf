package handlers_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/testkit/apptest"
)

func addTagged(b *apptest.Blog, title string, status blog.Status, tags ...string) int64 {
	return b.Add(publish.Input{Title: &title, Status: &status, Tags: &tags}).ID
}

func tagAction(name, action string) string { return "/admin" + blog.TagPath(name) + "/" + action }

func TestTagsThatLookAlikeHaveTheirOwnPages(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	names := []string{"C", "C#", "C++", "CI/CD", "日記", ".NET", "🍣", "?!", "<b>"}
	for _, name := range names {
		addTagged(b, "On "+name, blog.Published, name)
	}
	for _, name := range names {
		page := b.Visitor().Get(blog.TagPath(name)).Expect(200)
		assert.Equal(t, []string{name, "On " + name}, page.Texts("h1, .entry h2"))
	}
	assert.Len(t, apptest.Data[[]blog.Tag](b.API().Get("/api/admin/tag/list")), len(names))
	b.Visitor().Get("/tag/" + strings.ToLower(url.PathEscape("日記"))).Expect(200)
	assert.Equal(t, "/tag/c-sharp", b.Visitor().Get("/tag/C%23").Expect(301).Header.Get("Location"))
}

func TestATagPageListsPublishedPostsByDate(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	for n := range 11 {
		addTagged(b, numbered("Post", n), blog.Published, "Go")
	}
	tags, old := []string{"go"}, time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC)
	b.Add(publish.Input{Title: new("Backdated"), Status: new(blog.Published), Tags: &tags, IssueTime: &old})
	b.Add(publish.Input{Title: new("About"), Status: new(blog.Published), Tags: &tags, IsPage: new(true)})
	addTagged(b, "Secret", blog.Draft, "go", "hush")
	visitor := b.Visitor()
	assert.Equal(t, "Post 10", visitor.Get("/tag/go").Has("12 articles", "/tag/go/page/2").Texts(".entry h2")[0])
	assert.Equal(t, []string{"Post 0", "Backdated"}, visitor.Get("/tag/go/page/2").Texts(".entry h2"))
	assert.Equal(t, "/tag/go", visitor.Get("/tag/go/page/1").Expect(301).Header.Get("Location"))
	for _, path := range []string{"/tag/go/page/3", "/tag/go/page/0", "/tag/hush", "/tag/none", "/tag/%ff"} {
		visitor.Get(path).Expect(404)
	}
	public, err := b.Store.PublicTags(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []blog.Tag{{Name: "Go", Slug: "go", Count: 12}}, public)
	assert.Equal(t, []blog.Tag{{Name: "Go", Slug: "go", Count: 14}, {Name: "hush", Slug: "hush", Count: 1}},
		apptest.Data[[]blog.Tag](b.API().Get("/api/admin/tag/list")))
}

func TestRenamingATagChangesNothingElse(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	id := addTagged(b, "Rain", blog.Published, "first", "weather", "last")
	addTagged(b, "Snow", blog.Trashed, "weather")
	b.Settle()
	before, api := b.Stored(id), b.API()
	b.Clock.Advance(time.Hour)
	api.JSON(tagAction("weather", "rename"), object{"name": " Climate "}).
		Has(`"name":"Climate"`, `"merged":false`, `"changed":2`)
	api.JSON(tagAction("weather", "rename"), object{"name": "Climate"}).Expect(200).Has(`"changed":0`)
	before.Tags, before.Version = []string{"first", "Climate", "last"}, before.Version+1
	assert.Equal(t, before, b.Stored(id))
	assert.Empty(t, b.Raw.Keys(t.Context(), "article:revision*").Val())
	b.Settle()
	b.Visitor().Get("/api/search?q=climate").Has("Rain")

	api.JSON(tagAction("climate", "rename"), object{"name": "CLIMATE"}).Has(`"name":"CLIMATE"`, `"changed":2`)
	assert.Equal(t, []string{"CLIMATE"}, b.Stored(2).Tags)
	b.ExpectNoWrite("bad names", func() {
		for _, name := range []string{"", " ", "a, b", "雨、雪", strings.Repeat("x", 81)} {
			expectCode(t, api.JSON(tagAction("climate", "rename"), object{"name": name}), 400, 140)
		}
		expectCode(t, api.JSON(tagAction("never", "rename"), object{"name": "first"}), 404, 160)
	})
	b.ExpectConsistent()
}

func TestARenamedTagRedirectsWithoutALoop(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	addTagged(b, "Rain", blog.Published, "雨")
	api, visitor := b.API(), b.Visitor()
	names := []string{"雨", "rain", "あめ", "雨"}
	for i, name := range names[1:] {
		api.JSON(tagAction(names[i], "rename"), object{"name": name}).Expect(200)
		visitor.Get(blog.TagPath(name)).Expect(200)
		for _, old := range names[:i+1] {
			if old != name {
				assert.Equal(t, blog.TagPath(name), visitor.Get(blog.TagPath(old)).Expect(301).Header.Get("Location"))
			}
		}
	}
	assert.Equal(t, blog.TagPath("雨")+"/page/2", visitor.Get("/tag/rain/page/2").Expect(301).Header.Get("Location"))
	api.JSON("/api/admin/article/1/retract", nil).Expect(200)
	for _, name := range names {
		visitor.Get(blog.TagPath(name)).Expect(404)
	}
}

func TestTagChangesReachUnpublishedEdits(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api := b.API()
	for _, c := range []struct{ live, waiting []string }{
		{[]string{"old", "junk"}, []string{"old", "junk", "more"}}, {nil, []string{"old"}},
		{[]string{"old"}, []string{"old"}},
	} {
		_, err := b.Publish.Autosave(t.Context(), addTagged(b, "Live", blog.Published, c.live...),
			publish.Input{Title: new("Edited"), Tags: &c.waiting})
		require.NoError(t, err)
	}
	onlyTagged := addTagged(b, "Live", blog.Published)
	_, err := b.Publish.Autosave(t.Context(), onlyTagged, publish.Input{Tags: &[]string{"junk"}})
	require.NoError(t, err)
	api.JSON(tagAction("old", "rename"), object{"name": "new"}).Has(`"changed":3`)
	api.JSON(tagAction("junk", "del"), nil).Has(`"changed":2`)
	for i, want := range [][]string{{"new", "more"}, {"new"}, {"new"}} {
		edited, err := b.Store.EditedArticle(t.Context(), int64(i+1))
		require.NoError(t, err)
		assert.Equal(t, "Live", edited.Live.Title)
		api.JSON(fmt.Sprintf("/api/admin/article/%d/edit", edited.ID), object{"draftVersion": edited.EditsVersion}).
			Expect(200).Has("Edited")
		assert.Equal(t, want, b.Stored(edited.ID).Tags)
	}
	assert.Empty(t, b.Raw.Keys(t.Context(), "article:draft:*").Val())
	b.ExpectConsistent()
}

func TestAnInterruptedRenameIsFinishedByARepeat(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	addTagged(b, "Reached", blog.Published, "new")
	addTagged(b, "Not reached", blog.Published, "old")
	require.NoError(t, b.Store.MoveTag(t.Context(), "old", "new"))
	b.Visitor().Get("/tag/old").Expect(200).Has("Not reached")
	b.API().JSON(tagAction("old", "rename"), object{"name": "new"}).Has(`"count":2`, `"changed":1`)
	b.Visitor().Get("/tag/old").Expect(301)
	b.ExpectConsistent()
}

func TestTheTagsPageAsksBeforeAMerge(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	both, one := addTagged(b, "Both", blog.Published, "golang", "Go"), addTagged(b, "One", blog.Draft, "golang", "tea")
	author := browser(b.Author())
	assert.Equal(t, []string{"Go", "golang"}, author.Get("/admin/tag/list?q=ＧＯ").Has("2 articles").Texts(".row-title"))
	b.ExpectNoWrite("unconfirmed", func() {
		author.Form(tagAction("golang", "rename"), "name", "go").Has("“Go” already exists. Merge “golang” into it?")
		author.Form(tagAction("golang", "rename"), "name", "a;b").Expect(400).Has(`value="a;b"`, "Give one tag")
	})
	author.Form(tagAction("golang", "rename"), "name", "go", "merge", "true").
		Has("Merged “golang” into “Go” on 2 articles.")
	author.Form(tagAction("tea", "del")).Has("Deleted “tea” from 1 article.")
	author.Form(tagAction("tea", "del")).Has("Nothing was changed.")
	assert.Equal(t, [][]string{{"Go"}, {"Go"}}, [][]string{b.Stored(both).Tags, b.Stored(one).Tags})
	b.ExpectConsistent()
}
