package handlers_test

import (
	"encoding/json"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/testkit/apptest"
)

func TestAnArticleDescribesItselfToCrawlers(t *testing.T) {
	t.Parallel()
	b := apptest.New(t, withBase("https://blog.test", ""))
	title := `</script><b>"Rain"`
	post := b.Add(publish.Input{
		Title: &title, Tags: &[]string{"Weather"}, Status: new(blog.Published),
		Content: new(`<p>Text</p><img src="/first.png" alt="">`),
		Options: func(o *blog.Options) { o.Description = "On rain." },
	})
	page, address := b.Visitor().With("Host", "evil.test").Get(post.Path()+"?utm_source=x"),
		"https://blog.test"+post.Path()
	for name, want := range map[string]string{
		"description": "On rain.", "og:title": title, "og:type": "article", "og:url": address, "og:locale": "en_US",
		"og:image": "https://blog.test/first.png", "twitter:card": "summary_large_image", "article:tag": "Weather",
	} {
		assert.Equal(t, want, page.Find(`meta[name="`+name+`"], meta[property="`+name+`"]`).AttrOr("content", ""), name)
	}
	assert.Equal(t, 1, page.Find(`link[rel=canonical][href="`+address+`"]`).Length())

	var data struct {
		Graph []object `json:"@graph"`
	}
	require.NoError(t, json.Unmarshal([]byte(page.Find(`script[type="application/ld+json"]`).Text()), &data))
	assert.Subset(t, data.Graph[0],
		object{"@type": "BlogPosting", "headline": title, "url": address, "datePublished": "2027-02-10T16:58:27Z"})
	assert.Equal(t, "BreadcrumbList", data.Graph[1]["@type"])
	assert.Len(t, data.Graph[1]["itemListElement"], 2)

	for class, want := range map[string]string{"p-name": title, "p-author": apptest.AuthorName, "e-content": "Text",
		"p-category": "Weather"} {
		assert.Equal(t, []string{want}, page.Texts(".h-entry ."+class))
	}
}

func TestEveryPageIsEitherDescribedOrUnindexed(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	tagged(b, "Post", "Tea")
	for _, path := range []string{"/", "/archive", "/archive/2027", "/archive/2027/02", "/tags", "/tag/tea",
		"/article/1-post"} {
		page := b.Visitor().Get(path).Expect(200).Lacks("noindex").Has("og:title", "twitter:card", "application/ld+json")
		assert.NotEmpty(t, page.Find("meta[name=description]").AttrOr("content", ""), path)
		assert.Equal(t, b.URL+path, page.Find("link[rel=canonical]").AttrOr("href", ""))
	}
	author := b.Author()
	for _, path := range []string{"/search?q=post", "/nowhere", "/admin", "/admin/article/1", "/admin/article/1/preview"} {
		author.Get(path).Has(`content="noindex"`).Lacks("canonical")
	}
}

func TestUnchangedPagesAnswer304(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	tagged(b, "Post", "Tea")
	reader, tags := b.Visitor(), map[string]string{}
	paths := append([]string{"/", "/article/1-post", "/tag/tea", "/archive", "/sitemap.xml"}, feedFiles...)
	for _, path := range paths {
		tags[path] = reader.Get(path).Expect(200).Header.Get("ETag")
		assert.Equal(t, tags[path], reader.Do(http.MethodHead, path, nil).Expect(200).Header.Get("ETag"))
	}
	b.Settle()
	require.EqualValues(t, 1, b.Stored(1).ReadCount)
	for _, path := range paths {
		assert.Empty(t, reader.With("If-None-Match", `"other", `+tags[path]).Get(path).Expect(304).Body)
	}
	b.API().JSON("/admin/article/1/edit", object{"title": "Changed"}).Expect(200)
	for _, path := range paths {
		reader.With("If-None-Match", tags[path]).Get(path).Expect(200)
	}
}

func TestRepliesAreCompressedOnlyWhenAskedFor(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	style := b.Visitor().Get("/").Find("link[rel=stylesheet]").AttrOr("href", "")
	for _, path := range []string{"/", style} {
		for accepted, want := range map[string]string{
			"zstd, gzip": "gzip", "gzip;q=0.5": "gzip", "GZIP": "gzip", "br;q=0, *": "gzip", "*;q=0, gzip": "gzip",
			"gzip;q=0": "", "gzip;Q=0": "", "gzip ; q=0.000": "", "*, gzip;q=0, br;q=0": "", "*;q=0": "", "identity": "",
		} {
			header := b.Visitor().With("Accept-Encoding", accepted).Get(path).Header
			assert.Equal(t, want, header.Get("Content-Encoding"), "%s with %s", path, accepted)
			assert.Contains(t, header.Get("Vary"), "Accept-Encoding")
		}
	}
}

func TestOnlyWhatWasPublishedIsGone(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api, reader := b.API(), b.Visitor()
	articles := []blog.Article{tagged(b, "Post"), addPage(b, "About", ""), b.Draft("Draft", "").Article}
	for i, want := range []int{410, 410, 404} {
		api.JSON(blog.EditorPath(articles[i].ID, "/del"), nil).Expect(200)
		reader.Get(articles[i].Path()).Expect(404)
		api.JSON(blog.EditorPath(articles[i].ID, "/purge"), nil).Expect(200)
		reader.Get(articles[i].Path()).Expect(want)
		reader.Get("/api" + blog.ArticlePath(articles[i].ID, "")).Expect(want)
	}
	addPage(b, "About", "")
	reader.Get("/about").Expect(200)
}
