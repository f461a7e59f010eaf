package handlers_test

import (
	"encoding/xml"
	"strings"
	"testing"
	"time"

	"github.com/mmcdole/gofeed"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/testkit/apptest"
)

var feedFiles = []string{"/rss.xml", "/atom.xml", "/feed.json"}

func readFeed(t *testing.T, b *apptest.Blog, path string) *gofeed.Feed {
	t.Helper()
	body := b.Visitor().Get(path).Expect(200).Body
	if strings.HasSuffix(path, ".xml") {
		require.NoError(t, xml.Unmarshal([]byte(body), new(struct{})), "gofeed forgives XML that is not well-formed")
	}
	parsed, err := gofeed.NewParser().ParseString(body)
	require.NoError(t, err, path)
	return parsed
}

func tagged(b *apptest.Blog, title string, tags ...string) blog.Article {
	return b.Add(publish.Input{Title: &title, Content: new("<p>Text</p>"), Tags: &tags, Status: new(blog.Published)}).
		Article
}

func TestFeedsHoldTheFullTextWithAddressesThatWorkAnywhere(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	for _, file := range feedFiles {
		assert.Empty(t, readFeed(t, b, file).Items)
	}
	title := `雨 & <b>"snow"</b> ]]>`
	post := b.Add(publish.Input{
		Title: &title, Slug: new("雨の日"), Tags: &[]string{"C#", "R&D"}, Cover: new("/cover.jpg"), Status: new(blog.Published),
		Content: new("<p>a\x0b\uFFFF ]]&gt; &#1; <a href=\"/about\">x</a><a href=\"#n\">y</a></p>" +
			`<img src="/a.png" srcset="/a.png 1x, /b.png 2x" alt=""><iframe src="https://www.youtube.com/embed/abc"></iframe>`),
	})
	address := b.URL + "/article/1-%E9%9B%A8%E3%81%AE%E6%97%A5"
	for _, file := range feedFiles {
		item := readFeed(t, b, file).Items[0]
		assert.Equal(t, title, item.Title, file)
		assert.Equal(t, address, item.Link, file)
		assert.Equal(t, []string{"C#", "R&D"}, item.Categories, file)
		assert.True(t, post.IssueTime.Equal(*item.PublishedParsed), file)
		for _, want := range []string{
			`href="` + b.URL + `/about"`, `href="` + address + `#n"`, `src="` + b.URL + `/a.png"`, b.URL + "/b.png 2x",
			b.URL + "/cover.jpg", `<a href="https://www.youtube.com/embed/abc">`,
		} {
			assert.Contains(t, item.Content, want, file)
		}
	}
}

func TestFeedsGoByDateAndKeepTheirIDs(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api := b.API()
	tagged(b, "Old", "Tea")
	tagged(b, "New")
	addPage(b, "About", "")
	b.Draft("Draft", "")
	id := readFeed(t, b, "/rss.xml").Items[1].GUID
	assert.Regexp(t, "^urn:uuid:", id)
	api.JSON("/admin/article/1/edit", object{"slug": "moved", "istop": true}).Expect(200)

	moved := b.Instance(withBase("https://elsewhere.test", ""))
	for _, file := range feedFiles {
		items := readFeed(t, moved, file).Items
		require.Len(t, items, 2)
		assert.Equal(t, []string{"New", "Old", id}, []string{items[0].Title, items[1].Title, items[1].GUID})
		assert.Len(t, readFeed(t, b, "/tag/tea"+file).Items, 1)
		b.Visitor().Get("/tag/none" + file).Expect(404)
		assert.Equal(t, 1, b.Visitor().Get("/").Find(`link[rel=alternate][href="`+file+`"]`).Length())
		assert.Equal(t, 1, b.Visitor().Get("/tag/tea").Find(`link[rel=alternate][href="/tag/tea`+file+`"]`).Length())
	}
	api.JSON("/api/admin/tag/tea/rename", object{"name": "Cha"}).Expect(200)
	assert.Equal(t, "/tag/cha/rss.xml", b.Visitor().Get("/tag/tea/rss.xml").Expect(301).Header.Get("Location"))
}

func TestTheSitemapListsCanonicalAddressesWithTrueDates(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api := b.API()
	first := tagged(b, "雨", "日記")
	second := tagged(b, "Second")
	page := addPage(b, "About", "")
	b.Add(publish.Input{Title: new("Draft"), Tags: &[]string{"secret"}})
	b.Clock.Advance(time.Hour)
	api.JSON("/admin/article/1/top", nil).Expect(200)
	b.Visitor().JSON("/article/1/like", nil).Expect(200)
	api.JSON("/admin/article/2/edit", object{"content": "<p>More</p>"}).Expect(200)

	var sitemap struct {
		URLs []struct {
			Loc     string    `xml:"loc"`
			Lastmod time.Time `xml:"lastmod"`
		} `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 url"`
	}
	require.NoError(t, xml.Unmarshal([]byte(b.Visitor().Get("/sitemap.xml").Expect(200).Body), &sitemap))
	got := map[string]time.Time{}
	for _, entry := range sitemap.URLs {
		path := strings.TrimPrefix(entry.Loc, b.URL)
		got[path] = entry.Lastmod
		assert.Equal(t, entry.Loc, b.Visitor().Get(path).Expect(200).Find("link[rel=canonical]").AttrOr("href", ""))
	}
	now := b.Clock.Now()
	assert.Equal(t, map[string]time.Time{
		"/": now, "/archive": now, second.Path(): now, "/about": page.Created,
		"/article/1-%E9%9B%A8": first.Created, "/tags": first.Created, "/tag/%E6%97%A5%E8%A8%98": first.Created,
	}, got)
	b.Visitor().Get("/sitemap.xml?part=2").Expect(404)
	b.Visitor().Get("/robots.txt").Has("Disallow: /admin/", "Sitemap: "+b.URL+"/sitemap.xml")
}
