package handlers_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/app"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
)

// otherSite is one that articles link to. It counts the requests for its pages.
func otherSite(t *testing.T) (url string, visits *atomic.Int32) {
	visits = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/a.jpg" {
			_, _ = w.Write(apptest.Picture(1600, 800))
			return
		}
		switch count := visits.Add(1); {
		case r.URL.Path == "/missing":
			http.NotFound(w, r)
		case r.URL.Path == "/busy" && count == 1:
			w.WriteHeader(http.StatusServiceUnavailable)
		case r.URL.Path == "/old":
			w.Header().Set("Content-Type", "text/html")
			_, _ = fmt.Fprint(w, "<meta charset=Shift_JIS><title>\x89\x4a</title>")
		default:
			_, _ = fmt.Fprint(w, `<html><meta property="og:title" content="&lt;b&gt;Gauges"><meta `+
				`property="og:image" content="a.jpg">
				<meta name="Description" content="Where to put one"><meta property="og:site_name" content="Weather">`)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, visits
}

func fetching(t *testing.T, options ...apptest.Option) *apptest.Blog {
	b := apptest.New(t, append(options, func(cfg *app.ServerConfig) { cfg.AllowsPrivateFetch = true })...)
	b.API().JSON("/api/admin/settings", object{"linkCards": true}).Expect(200)
	return b
}

func TestACardIsFetchedOnceByAJobAndServedFromHere(t *testing.T) {
	t.Parallel()
	site, visits := otherSite(t)
	b := fetching(t, withBase("http://blog.test", "/blog"))
	post := b.PostMarkdown("Rain", site+"/gauges\n"+site+"/missing\n"+site+"/old")
	assert.Equal(t, 3, b.Visitor().Get(post.Path()).Find(".rd-plain-link").Length())
	assert.Zero(t, visits.Load(), "saving does not wait")

	b.Settle()
	page := b.Visitor().Get(post.Path())
	assert.Equal(t, []string{"<b>Gauges Where to put one Weather", "雨 127.0.0.1"}, page.Texts(".rd-card"))
	assert.Equal(t, []string{site + "/missing"}, page.Texts(".rd-plain-link"))
	picture := page.Find(".rd-card img")
	assert.Regexp(t, `^/blog/media/\w+\.jpg 720$`, picture.AttrOr("src", "")+" "+picture.AttrOr("width", ""))
	b.Visitor().Get(picture.AttrOr("src", "")).Expect(200)
	assert.Equal(t, post.Version, b.Stored(post.ID).Version)

	b.Visitor().Get(b.PostMarkdown("Again", site+"/gauges\n"+site+"/missing").Path()).Has("Where to put one")
	b.Settle()
	assert.EqualValues(t, 3, visits.Load())
	b.ExpectConsistent()
}

func TestABusySiteIsAskedAgainAndManyLinksAreAllFetched(t *testing.T) {
	t.Parallel()
	site, _ := otherSite(t)
	b := fetching(t)
	post := b.PostMarkdown("Rain", site+"/busy")
	b.Settle()
	b.Visitor().Get(post.Path()).Lacks("Gauges")
	b.Clock.Advance(time.Minute)
	b.Settle()
	b.Visitor().Get(post.Path()).Has("Gauges")

	var links strings.Builder
	for i := range 25 {
		fmt.Fprintf(&links, "%s/old?%d\n", site, i)
	}
	post = b.PostMarkdown("Many", links.String())
	b.Settle()
	assert.Equal(t, 25, b.Visitor().Get(post.Path()).Find(".rd-card").Length())
}

func TestNoCardIsFetchedFromAPrivateAddressOrWhenTurnedOff(t *testing.T) {
	t.Parallel()
	site, visits := otherSite(t)
	guarded, off := apptest.New(t), fetching(t)
	guarded.API().JSON("/api/admin/settings", object{"linkCards": true}).Expect(200)
	off.API().JSON("/api/admin/settings", object{"linkCards": false}).Expect(200)
	for _, b := range []*apptest.Blog{guarded, off} {
		post := b.PostMarkdown("Rain", site)
		b.Settle()
		assert.Equal(t, []string{site}, b.Visitor().Get(post.Path()).Texts(".rd-plain-link"))
	}
	assert.Zero(t, visits.Load())
}

func TestACardOfTheBlogsOwnArticleShowsOnlyWhatIsPublic(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api := b.API()
	b.Draft("Secret", "<p>Hail.</p>")
	post := b.PostMarkdown("Rain", b.URL+"/article/1")
	after := func(action string, change object) string {
		api.JSON("/api/admin/article/1/"+action, change).Expect(200)
		b.Settle()
		return b.Visitor().Get(post.Path()).Find(".prose").Text()
	}
	assert.NotContains(t, after("top", nil), "Secret")
	assert.Contains(t, after("pub", nil), "Secret Hail.")
	assert.Contains(t, after("edit", object{"title": "Ice"}), "Ice Hail.")
	assert.NotContains(t, after("retract", nil), "Ice")
}

func TestTheCardsOfUnpublishedEditsAreFetchedForTheEditor(t *testing.T) {
	t.Parallel()
	site, _ := otherSite(t)
	b := fetching(t)
	post, edits := b.PostMarkdown("Rain", "Words"), object{"content": site + "/gauges", "format": "markdown"}
	b.API().JSON(blog.EditorPath(post.ID, "/autosave"), edits).Expect(200)
	b.Settle()
	b.API().JSON("/api/admin/article/render", edits).Has("Where to put one")
	b.Visitor().Get(post.Path()).Has("Words").Lacks("Gauges")
}

func TestAPictureIsFetchedIntoTheLibraryOnlyFromAPublicAddress(t *testing.T) {
	t.Parallel()
	site, _ := otherSite(t)
	b := fetching(t)
	fetch := func(b *apptest.Blog, url string) *apptest.Reply {
		return b.API().JSON("/api/admin/media/fetch", object{"url": url})
	}
	picture := apptest.Data[struct {
		URL, Title string
		Width      int
	}](fetch(b, site+"/a.jpg").Expect(200))
	assert.Equal(t, 1600, picture.Width)
	b.Visitor().Get(picture.URL).Expect(200)

	fetch(b, site+"/missing").Expect(400).Has("127.0.0.1")
	fetch(b, "file:///etc/hostname").Expect(400)
	fetch(b, site+"/gauges").Expect(400).Has("not a picture")
	fetch(apptest.New(t), site+"/a.jpg").Expect(400).Has("private")
}
