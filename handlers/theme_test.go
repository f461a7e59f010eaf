package handlers_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/testkit/apptest"
)

func TestPreviousAndNextVisitEveryPostOnceByDate(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	var want []string
	for i := 1; i <= 12; i++ {
		// Posts 8 to 11 share a second, where Redis alone would order 10 and 11 before 8 and 9.
		date := time.Date(2026, 1, min(i, 8)+i/12, 0, 0, 0, 0, time.UTC)
		post := b.Add(publish.Input{
			Title: new(numbered("Post", i)), IssueTime: &date, Status: new(blog.Published),
			Options: func(o *blog.Options) { o.Pinned = i == 3 },
		})
		want = append(want, post.Path())
	}
	addPage(b, "About", "")
	b.Draft("Draft", "")
	for i, path := range want {
		page := b.Visitor().Get(path)
		assert.Equal(t, append([]string{""}, want...)[i], page.Find(".neighbours [rel=prev]").AttrOr("href", ""), path)
		assert.Equal(t, append(want[1:], "")[i], page.Find(".neighbours [rel=next]").AttrOr("href", ""), path)
	}
}

func TestRelatedArticlesShareTheMostTags(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	tagged(b, "Both", "Tea", "Japan")
	tagged(b, "One", "Tea")
	tagged(b, "Retracted", "Tea", "Japan")
	tagged(b, "Unrelated", "Cars")
	tagged(b, "Neighbour", "Tea")
	post := tagged(b, "This", "Tea", "Japan")
	b.API().JSON("/admin/article/3/retract", nil).Expect(200)
	assert.Equal(t, []string{"Both", "One"}, b.Visitor().Get(post.Path()).Texts(".related a"))
	assert.Equal(t, []string{"Cars 1", "Japan 2", "Tea 4"}, b.Visitor().Get("/tags").Texts(".chips a"))
}

func TestTheArchiveGoesByTheBlogsOwnCalendar(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	b.API().JSON("/api/admin/settings/edit", object{"timeZone": "Asia/Tokyo"}).Expect(200)
	for title, date := range map[string]string{"New Year": "2025-12-31T16:00:00Z", "Eve": "2025-12-31T14:00:00Z",
		"Spring": "2026-04-01"} {
		b.API().JSON("/admin/article/add", object{"title": title, "issueTime": date, "status": 1}).Expect(200)
	}
	reader := b.Visitor()
	assert.Equal(t, []string{"April 2026", "January 2026", "December 2025"}, reader.Get("/archive").Texts(".index h2"))
	assert.Equal(t, []string{"Spring", "New Year"}, reader.Get("/archive/2026").Texts(".index a"))
	assert.Equal(t, []string{"Eve"}, reader.Get("/archive/2025/12").Texts(".index a"))
	assert.Equal(t, "/archive/2026/01", reader.Get("/archive/2026/1").Expect(301).Header.Get("Location"))
	for _, path := range []string{"/archive/2024", "/archive/2026/13", "/archive/x", "/archive?pageNo=2"} {
		reader.Get(path).Expect(404)
	}
}

func TestReadingTimeCountsCJKByCharacter(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	b.Visitor().Get(b.Post("Chinese", strings.Repeat("春夏秋冬。", 1000)).Path()).Has("10 min read")
	b.Visitor().Get(b.Post("English", strings.Repeat("a word ", 345)).Path()).Has("3 min read")
	b.Visitor().Get(b.Post("Empty", "").Path()).Has("1 min read")
}

func TestOnlyALongArticleHasATableOfContents(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	headings := "<h2>One &lt;b&gt;</h2><h3>二</h3><h4>Deep</h4><h2>Three</h2>"
	long := b.Visitor().Get(b.Post("Long", headings+strings.Repeat("word ", 1000)).Path())
	assert.Equal(t, []string{"One <b>", "二", "Three"}, long.Texts(".outline a"))
	assert.Equal(t, 1, long.Find(".prose "+long.Find(".outline a").Last().AttrOr("href", "")).Length())
	assert.Empty(t, b.Visitor().Get(b.Post("Short", headings).Path()).Texts(".outline"))
}

func TestShareControlsAndTheAuthorCardShowWhenAskedFor(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	path := b.Post("Tea & toast", "").Path()
	assert.Empty(t, b.Visitor().Get(path).Texts(".share, .author-card"))
	b.API().JSON("/admin/article/1/edit", object{"allowShare": true}).Expect(200)
	b.API().JSON("/api/admin/settings/edit", object{"authorBio": "Writes <b>things</b>."}).Expect(200)
	page := b.Visitor().Get(path)
	assert.Contains(t, page.Find(`.share a[href^="mailto:"]`).AttrOr("href", ""), "subject=Tea%20%26%20toast&")
	assert.Equal(t, []string{"Writes <b>things</b>."}, page.Texts(".biography"))
}

func TestAMissingPageOffersASearchForItsWords(t *testing.T) {
	t.Parallel()
	page := apptest.New(t).Visitor().Get("/2021/01/12-tea-and-toast.html").Expect(404)
	assert.Equal(t, "tea and toast", page.Find("input[name=q]").AttrOr("value", ""))
}
