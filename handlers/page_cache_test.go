package handlers_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/app"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/theme"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/views/site"
	"example.com/redink/views/ui"
)

func TestSharedPagesNeedNoRedisWhateverJunkTheQueryHolds(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	tagged(b, "Post", "Tea")
	addPage(b, "About", "")
	reader := b.Visitor().With("Cookie", "other=1")
	paths := append([]string{"/", "/article/1-post", "/about", "/tag/tea", "/tags", "/archive", "/sitemap.xml"},
		feedFiles...)
	bodies := map[string]string{}
	for _, path := range paths {
		bodies[path] = reader.Get(path).Expect(200).Body
	}
	trips, size := b.Store.RoundTrips(), b.Cache.Bytes()
	for i := range 20 {
		for _, path := range paths {
			assert.Equal(t, bodies[path], reader.Get(fmt.Sprintf("%s?utm_source=%d&count=%d", path, i, i)).Body, path)
		}
	}
	assert.Equal(t, trips, b.Store.RoundTrips())
	apptest.Must(t, b.Store.RelayChanges(t.Context()))
	trips = b.Store.RoundTrips()
	reader.Get("/")
	assert.Equal(t, trips, b.Store.RoundTrips(), "background work costs a visitor nothing")
	for i := range 20 {
		reader.Get(fmt.Sprint("/article/1-post?comments=", i+2)).Expect(404)
		reader.Get(fmt.Sprint("/nowhere-", i)).Expect(404)
		reader.Get(fmt.Sprint("/article/1-old-", i)).Expect(301)
	}
	assert.Equal(t, size, b.Cache.Bytes())
}

func TestACacheOfNoSizeKeepsNothingAndReadsStillCount(t *testing.T) {
	t.Parallel()
	b := apptest.New(t, func(cfg *app.ServerConfig) { cfg.CacheBytes = 0 })
	path := b.Post("Post", "<p>Text</p>").Path()
	for range 3 {
		assert.Contains(t, b.Visitor().Get(path).Expect(200).Body, "<p>Text</p>")
	}
	assert.EqualValues(t, 3, b.Cache.Misses.Load())
	b.Settle()
	assert.EqualValues(t, 3, b.Stored(1).ReadCount)
}

func TestOneRenderServesACrowdAndEveryReadCounts(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	path := b.Post("Post", strings.Repeat("<p>Text</p>", 2000)).Path()
	var crowd sync.WaitGroup
	for range 50 {
		crowd.Go(func() { assert.Equal(t, 200, b.Visitor().Get(path).Status) })
	}
	crowd.Wait()
	b.Visitor().With("User-Agent", "Googlebot/2.1").Get(path)
	assert.EqualValues(t, 1, b.Cache.Misses.Load())
	b.Settle()
	assert.EqualValues(t, 50, b.Stored(1).ReadCount)
}

func TestTheCacheStaysWithinItsSize(t *testing.T) {
	t.Parallel()
	const limit = 100_000
	b := apptest.New(t, func(cfg *app.ServerConfig) { cfg.CacheBytes = limit })
	for i := range 40 {
		b.Visitor().With("Accept-Encoding", "identity").Get(b.Post(numbered("Post", i), "<p>Text</p>").Path()).Expect(200)
	}
	assert.Positive(t, b.Cache.Bytes())
	assert.LessOrEqual(t, b.Cache.Bytes(), limit)
}

func TestNothingPersonalEntersTheCache(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	path := b.Post("Post", "").Path()
	writer, other := b.Visitor(), b.Visitor()
	writer.JSON("/article/1/comment/add", object{"userName": "Writer", "content": "Public words"}).Expect(200)
	writer.JSON("/article/1/like", nil).Expect(200)
	other.JSON("/article/1/comment/1/like", nil).Expect(200)

	const personal = `[aria-pressed=true], form[action$="/del"], input[name=userName]:not([value=""]), a[href^="/admin"]`
	assert.Equal(t, 3, writer.Get(path).Find(personal).Length())
	assert.Equal(t, "comment-1-like", other.Get(path).Find(personal).AttrOr("id", ""))
	assert.Equal(t, 1, other.Get(path).Find(personal).Length())
	assert.Positive(t, b.Author().Get(path).Find(personal).Length())

	writer.JSON("/article/1/comment/add", object{"content": "Held: http://a.test http://b.test http://c.test"}).
		Has("pending")
	writer.Get(path).Has("Held:")
	other.Get(path).Lacks("Held:")
	assert.Zero(t, b.Visitor().Get(path).Has("Public words").Lacks("Held:").Find(personal).Length())
}

func TestChangesShowAtOnceHereAndAfterOneSyncElsewhere(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	there, api, writer := b.Instance(), b.API(), b.Visitor()
	b.Post("First", "")
	for _, step := range []struct {
		who         *apptest.Client
		route       string
		body        object
		page        string
		has, lacked string
	}{
		{api, "/admin/article/add", object{"title": "Second", "status": 1}, "/", "Second", ""},
		{api, "/admin/article/1/edit", object{"content": "Edited"}, "/rss.xml", "Edited", ""},
		{api, "/admin/article/2/retract", nil, "/article/1-first", "", "Second"},
		{writer, "/article/1/comment/add", object{"userName": "W", "content": "Hello"}, "/", "1 comment", ""},
		{writer, "/article/1/comment/1/edit", object{"content": "Goodbye"}, "/article/1-first", "Goodbye", "Hello"},
		{writer, "/article/1/like", nil, "/article/1-first", "<b>1</b>", ""},
		{writer, "/article/1/comment/1/del", nil, "/article/1-first", "", "Goodbye"},
		{writer, "/reader/erase", nil, "/article/1-first", "", "<b>1</b>"},
		{api, "/admin/settings/edit", object{"title": "Renamed"}, "/tags", "Renamed", ""},
	} {
		there.Settle()
		for _, instance := range []*apptest.Blog{b, there} {
			instance.Visitor().Get(step.page).Expect(200)
		}
		step.who.JSON(step.route, step.body).Expect(200)
		apptest.Must(t, there.Cache.Sync(t.Context()))
		for _, instance := range []*apptest.Blog{b, there} {
			if reply := instance.Visitor().Get(step.page).Has(step.has); step.lacked != "" {
				reply.Lacks(step.lacked)
			}
		}
	}
}

func TestWithRedisGoneOutdatedPagesStandInButWithdrawnOnesDoNot(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api, reader, member := b.API(), b.Visitor(), b.Visitor()
	var paths []string
	for i := 1; i <= 5; i++ {
		paths = append(paths, b.Post(numbered("Post", i), "<p>Old</p>").Path())
	}
	member.JSON("/article/2/comment/add", object{"userName": "M", "content": "Regretted"}).Expect(200)
	for _, path := range append(paths, "/", "/rss.xml", "/sitemap.xml") {
		reader.Get(path).Expect(200)
	}
	api.JSON("/admin/article/5/edit", object{"content": "<p>New</p>"}).Expect(200)
	api.JSON("/admin/article/1/retract", nil).Expect(200)
	member.JSON("/article/2/comment/1/del", nil).Expect(200)
	b.Settle()
	b.Redis.Stop()

	reader.Get(paths[4]).Expect(200).Has("Old")
	assert.Error(t, b.Cache.Sync(t.Context()))
	member.Get(paths[4]).Expect(200).Has("Old")
	for _, path := range []string{paths[0], paths[1], "/", "/rss.xml", "/sitemap.xml"} {
		reader.Get(path).Expect(503)
	}
}

func TestASplicedPageIsTheSameAsOneRenderedWhole(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	post := b.Post("Post", strings.Repeat("<p>Words and 言葉.</p>", 300))
	readers := []*apptest.Client{b.Visitor(), b.Visitor(), b.Visitor()}
	for i := range 9 {
		readers[i%2].JSON("/article/1/comment/add",
			object{"userName": "R", "content": strings.Repeat(numbered("Remark", i), 1+i*i*5)}).Expect(200)
	}
	readers[0].JSON("/article/1/like", nil).Expect(200)
	readers[2].JSON("/article/1/comment/4/like", nil).Expect(200)
	settings, err := b.Store.Settings(t.Context())
	apptest.Must(t, err)

	for i, reader := range readers {
		viewer := blog.Viewer{UserID: int64(i + 2)}
		stored, err := b.Store.Reading(t.Context(), post.ID, viewer, blog.Paging{No: 1, Size: blog.CommentsPerPage})
		apptest.Must(t, err)
		var whole strings.Builder
		apptest.Must(t, site.ArticlePage(&site.Reading{
			Article: stored.Article, Body: stored.Body, Liked: stored.Liked, Comments: stored.Comments, Now: b.Clock.Now(),
			Form: site.CommentForm{ArticleID: post.ID, UserName: stored.ViewerName,
				RequestID: site.CommentRequestID(stored.Article)},
		}).Render(ui.WithEnv(t.Context(),
			&ui.Env{Base: b.Config.Base, Settings: settings, Viewer: viewer, Path: post.Path(),
				Look: theme.NewLook(theme.BuiltIn()[0].Theme, settings, b.Config.Base)}), &whole))

		// The client asks for gzip and unpacks it, unless told otherwise.
		for _, client := range []*apptest.Client{reader, reader, reader.With("Accept-Encoding", "identity")} {
			assert.Equal(t, whole.String(), client.Get(post.Path()).Expect(200).Body, "reader %d", i)
		}
	}
}
