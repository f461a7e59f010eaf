package handlers_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/store"
)

func postMarkdown(b *apptest.Blog, title, source string) store.Document {
	return b.Add(publish.Input{Title: &title, Content: &source, Format: new(blog.Markdown), Status: new(blog.Published)})
}

func TestSearchShowsDescriptionsAndAltTextButNoRemovedWords(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	doc := b.Add(publish.Input{
		Title: new("Walk"), Status: new(blog.Published),
		Content: new(`<p>A secret path.</p><img src="/a.png" alt="A heron">`),
		Options: func(o *blog.Options) { o.Description = "By the estuary" },
	})
	b.Settle()
	b.Visitor().Get("/search?q=estuary").Has("By the <mark>estuary</mark>")
	b.Visitor().Get("/search?q=heron").Has("A <mark>heron</mark>", "secret")

	_, err := b.Publish.Edit(t.Context(), doc.ID, publish.Input{Content: new("<p>A path.</p>")})
	require.NoError(t, err)
	b.Visitor().Get("/search?q=path").Has("Walk").Lacks("secret")
}

func TestSearchSaysWhenItIsCatchingUp(t *testing.T) {
	t.Parallel()
	first := apptest.New(t)
	first.Post("Rain", "")
	b := first.Instance()
	type found struct {
		Total      int
		CatchingUp bool
	}
	b.Visitor().Get("/search?q=rain").Expect(200).Has("catching up").Lacks("Nothing found")
	assert.Equal(t, found{0, true}, apptest.Data[found](b.Visitor().Get("/api/search?q=rain")))
	assert.Equal(t, found{0, true}, apptest.Data[found](b.API().Get("/api/admin/article/list?q=rain")))
	b.Author().Get("/admin/article/list?q=rain").Has("catching up")
	b.Settle()
	b.Visitor().Get("/search?q=snow").Has("Nothing found").Lacks("catching up")
	assert.Equal(t, found{1, false}, apptest.Data[found](b.Visitor().Get("/api/search?q=rain")))
}

func TestATagsPageHasItsPinsFirstAndItsFeedDoesNot(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	for n := range 14 {
		tags := []string{"Walks"}
		if n == 0 {
			tags = nil
		}
		b.Add(publish.Input{
			Title: new(numbered("Post", n)), Tags: &tags, Status: new(blog.Published),
			Options: func(o *blog.Options) { o.Pinned = n < 2 || n == 12 },
		})
		b.Clock.Advance(time.Hour)
	}
	var want []string
	for _, n := range []int{12, 1, 13, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2} {
		want = append(want, numbered("Post", n))
	}
	assert.Equal(t, want[:10], b.Visitor().Get("/tag/walks").Texts(".entry h2"))
	assert.Equal(t, want[10:], b.Visitor().Get("/tag/walks/page/2").Texts(".entry h2"))
	b.Visitor().Get("/tag/walks/page/3").Expect(404)
	assert.Equal(t, "Post 13", readFeed(t, b, "/tag/walks/rss.xml").Items[0].Title)
}

func TestRightToLeftTextHasItsDirectionWhereverItShows(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	doc := b.Post("Redis في البيت", "<p>هذا نص عربي قصير.</p>")
	b.Settle()
	for path, selectors := range map[string][]string{
		doc.Path(): {"h1", ".prose"}, "/": {".entry h2", ".p-summary"}, "/archive": {".index a"},
		"/search?q=redis": {".entry h2", ".entry h2 + p"},
	} {
		page := b.Visitor().Get(path).Expect(200)
		for _, selector := range selectors {
			assert.Equal(t, "rtl", page.Find(selector).AttrOr("dir", ""), "%s at %s", selector, path)
		}
	}
}

func TestASummaryIsProseAndAnOutdatedOneCanBeRebuilt(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	const prose = "We walked 12 miles."
	doc := postMarkdown(b, "Walk", "## Day one\n\nWe walked 12[^1] miles.\n\n[^1]: Roughly.")
	assert.Equal(t, prose, doc.Summary)
	assert.Equal(t, prose, b.Visitor().Get(doc.Path()).Find("meta[name=description]").AttrOr("content", ""))

	before, outdated := b.Stored(doc.ID), doc.Article
	outdated.Summary, outdated.Excerpt = "Day one We walked 121 miles.", "Day one We walked 121 miles."
	_, err := b.Store.SaveArticle(t.Context(), store.ArticleChange{Before: &doc.Article, After: outdated})
	require.NoError(t, err)
	for _, want := range []int{1, 0} {
		changed, err := b.Publish.RefreshSummaries(t.Context())
		require.NoError(t, err)
		assert.Equal(t, want, changed)
	}
	assert.Equal(t, before, b.Stored(doc.ID))
}

func TestTheLimitOfMarkdownIsOnItsSource(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	source := "| a |\n|---|\n" + strings.Repeat("| "+strings.Repeat("&", 500)+" |\n", 1000)
	doc := postMarkdown(b, "Table", source)
	require.Greater(t, len(doc.Content), blog.MaxBodyBytes)
	require.NoError(t, b.Publish.Rerender(t.Context(), doc.ID))

	add := func(source string) *apptest.Reply {
		return b.API().JSON("/api/admin/article/add", map[string]any{"format": "markdown", "content": source})
	}
	add(strings.Repeat("&", blog.MaxBodyBytes)).Expect(413).Has("As HTML", "8 MB")
	add(strings.Repeat("[a](", 30_000)).Expect(400).Has("too many marks")
}
