package journeys

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/testkit/apptest"
)

// furnishedBlog has something of everything that the theme and the admin can show.
type furnishedBlog struct {
	*apptest.Blog
	articles []blog.Article // one of each kind
	picture  string
}

func furnish(t *testing.T) furnishedBlog {
	t.Helper()
	b := furnishedBlog{Blog: apptest.New(t)}
	require.NoError(t, b.Publish.AddSamples(t.Context(), b.Config.Base))
	file, err := os.Open(pictureOnDisk(t, "hills.png", 900))
	require.NoError(t, err)
	defer file.Close()
	picture, err := b.Library.Add(t.Context(), "hills.png", file)
	require.NoError(t, err)
	b.picture = strings.TrimPrefix(picture.Path(), "/media/")

	word := strings.Repeat("Donaudampfschiff", 6)
	long := b.Add(publish.Input{
		Title: &word, Cover: new(picture.Path()), Tags: &[]string{"Typography", word[:40]},
		Content: new("<h2>" + word + "</h2><h3>Two</h3><h2>Three</h2><pre>" + word + "</pre><p>" +
			strings.Repeat("word ", 1000)),
		Status: new(blog.Published),
		Options: func(o *blog.Options) {
			o.Description = "A long read."
			o.Pinned = true
			o.AllowShare = true
		},
	})
	page := b.Add(publish.Input{Title: new("About"), Content: new("<p>Hello.</p>"), IsPage: new(true),
		Status: new(blog.Published)})
	b.articles = []blog.Article{b.Stored(1).Article, b.Stored(2).Article, long.Article, page.Article,
		b.Post("", "<p>Untitled.</p>").Article}

	api, links := b.API(), []blog.Link{{Label: "About", URL: "/about"}, {Label: "Archive", URL: "/archive"}}
	api.JSON("/api/admin/settings", apptest.Object{
		"pageSize": 3, "authorBio": "Writes things.", "authorPicture": picture.Path(), "navigation": links,
		"authorLinks": links,
	}).Expect(200)
	api.JSON("/api/admin/article/1/edit", apptest.Object{"title": "雨の日"}).Expect(200)
	b.articles[0] = b.Stored(1).Article

	b.Visitor().JSON("/api/article/1/comment/add",
		apptest.Object{"userName": "Mina", "content": "A reader's word: " + word}).Expect(200)
	first := apptest.Data[struct{ ID int64 }](api.JSON("/api/article/1/comment/add",
		apptest.Object{"content": "Thank you."}))
	api.JSON("/api/article/1/comment/add", apptest.Object{"content": "And again.", "parentId": first.ID}).Expect(200)
	b.Visitor().Get(long.Path())
	b.Settle()
	return b
}
