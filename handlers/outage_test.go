package handlers_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/testkit/apptest"
)

func expectRecovery(t *testing.T, author *apptest.Client) {
	t.Helper()
	require.Eventually(t, func() bool { return author.Get("/admin/article/list").Status == http.StatusOK }, time.Minute,
		20*time.Millisecond)
	author.Get("/article/1-rain").Expect(200).Has("First words")
}

func TestAStoppedRedisLosesNoTyping(t *testing.T) {
	t.Parallel()
	b, reader := populated(t)
	author := b.Author()
	status := author.Get("/admin/article/1").Find("[name=shownStatus]").AttrOr("value", "")
	b.Redis.Stop()
	live := author.Form("/admin/article/1/edit", "content", "More", "shownStatus", status).Expect(503)
	assert.Equal(t, []string{"Update"}, live.Texts("#rd-update:not([hidden]), #rd-publish:not([hidden])"))
	assert.NotEmpty(t, b.Visitor().Get("/").Expect(503).Has("<html").Header.Get("Retry-After"))
	expectCode(t, author.Get("/api/admin/article/list"), 503, 110)
	for c, paths := range map[*apptest.Client][]string{
		b.Visitor(): {"/article/1/comment/add"},
		reader:      {"/article/1/comment/add"},
		author:      {"/admin/article/add", "/admin/article/1/edit"},
	} {
		for _, path := range paths {
			reply := c.Form(path, "content", "消えないで", "userName", "Reader").Expect(503)
			assert.Equal(t, []string{"消えないで"}, reply.Texts("form[action='"+path+"'] textarea[name=content]"))
		}
	}
	assert.Equal(t, "#rd-toast", reader.HTMX().Form("/article/1/comment/add", "content", "Hi").Expect(503).
		Header.Get("HX-Retarget"))
	b.Redis.Restart()
	expectRecovery(t, author)
}

func TestAFrozenRedisIsAnOutage(t *testing.T) {
	t.Parallel()
	b, _ := populated(t)
	author := b.Author()
	b.Redis.Pause()
	expectCode(t, author.Get("/api/article/1"), 503, 110)
	b.Redis.Resume()
	expectRecovery(t, author)
}

func TestAHalfRestoredBlogSaysSoOnEveryPage(t *testing.T) {
	t.Parallel()
	b := apptest.Unclaimed(t)
	b.Raw.Set(t.Context(), "backup:restoring", 1, 0)
	for _, path := range []string{"/", "/article/1", "/rss.xml", "/sitemap.xml", "/login", "/setup", "/api/article/list",
		"/readyz"} {
		b.Visitor().Get(path).Expect(503).Has("restore")
	}
	b.Visitor().Get("/healthz").Expect(200)
}
