package health_test

import (
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/app"
	"example.com/redink/internal/audience/comment"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/platform/redisd/redistest"
	"example.com/redink/internal/testkit/apptest"
)

const warning = "Redis has no replica"

func scrape(b *apptest.Blog) string {
	reply := httptest.NewRecorder()
	b.Metrics().ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	return reply.Body.String()
}

func TestProbesMetricsAndThePageFollowRedis(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	b.Post("Rain", "<p>Words</p>")
	b.Settle()
	for _, path := range []string{"/", "/", "/", "/article/9"} {
		b.Visitor().Get(path)
	}
	b.Draft("Snow", "")
	text := scrape(b)
	for _, line := range []string{
		`requests_total{class="2xx"} 3`, `requests_total{class="4xx"} 1`, "cache_hits_total 2", "cache_misses_total 2",
		"redis_up 1", "redis_replicas 0", `queue_length{queue="changes"} 1`, "index_documents 1",
		"last_backup_timestamp_seconds 0",
	} {
		assert.Contains(t, text, "\nredink_"+line+"\n")
	}
	author := b.Author()
	author.Get("/admin/health").Expect(200).Has("The index is catching up").Lacks(warning)
	b.Settle()
	author.Get("/admin/health").Lacks("The index is catching up")
	author.Get("/readyz").Expect(200)

	b.Redis.Stop()
	author.Get("/healthz").Expect(200)
	author.Get("/readyz").Expect(503)
	assert.Contains(t, scrape(b), "redink_redis_up 0\n")
}

func TestAFullRedisRefusesWritesAndStaysReadable(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	b.Post("Rain", "<p>Words</p>")
	b.Settle()
	author := b.Author()
	require.NoError(t, b.Raw.ConfigSet(t.Context(), "maxmemory", "1").Err())
	b.Clock.Advance(time.Hour) // so that the session is due for renewal
	for _, path := range []string{"/admin/article/add", "/admin/article/1/edit", "/article/1/comment/add"} {
		author.Form(path, "content", "Keep me").Expect(503).Has("storage is full", "Keep me")
	}
	for _, path := range []string{"/", "/article/1-rain", "/rss.xml", "/search?q=rain", "/readyz"} {
		b.Visitor().Get(path).Expect(200).Lacks("Keep me")
	}
	b.Visitor().Get("/no/such/page").Expect(404)
	author.Get("/admin/health").Expect(200).Has("Nothing can be saved")

	require.NoError(t, b.Raw.ConfigSet(t.Context(), "maxmemory", "0").Err())
	author.Form("/article/1/comment/add", "content", "Keep me").Expect(303)
	b.Settle()
	b.ExpectConsistent()
}

func TestWritingWaitsForAReplicaUntilItCountsAsGone(t *testing.T) {
	t.Parallel()
	group := redistest.StartSentinel(t, 1, 1)
	onPrimary := func(cfg *app.ServerConfig) { cfg.RedisURL = group.Primary.URL() }
	b, ctx := apptest.New(t, onPrimary), t.Context()
	first := publish.Input{Title: new("Rain"), Status: new(blog.Published), RequestID: "first"}
	b.Add(first)
	owner := blog.Viewer{UserID: 1, Role: blog.Author}
	remark := comment.Input{ArticleID: 1, UserName: "Author", Content: "Hello", RequestID: "remark"}
	_, err := b.Comments.Add(ctx, owner, remark)
	require.NoError(t, err)
	author := b.Author()
	hasReplica := func(b *apptest.Blog) {
		require.Eventually(t, func() bool {
			return b.Store.WatchReplicas(ctx) == nil && b.Health(ctx).Replicas == 1
		}, time.Minute, 20*time.Millisecond)
	}

	writes := map[string]func(*apptest.Blog) (any, error){
		"an article": func(b *apptest.Blog) (any, error) {
			return b.Publish.Add(ctx, publish.Input{Title: new("Snow")})
		},
		"a repeated article": func(b *apptest.Blog) (any, error) { return b.Publish.Add(ctx, first) },
		"an autosave": func(b *apptest.Blog) (any, error) {
			return b.Publish.Autosave(ctx, 1, publish.Input{Title: new("Hail")})
		},
		"an unchanged save": func(b *apptest.Blog) (any, error) {
			return b.Publish.Edit(ctx, 1, publish.Input{Title: first.Title})
		},
		"a repeated comment": func(b *apptest.Blog) (any, error) { return b.Comments.Add(ctx, owner, remark) },
		"an unchanged edit":  func(b *apptest.Blog) (any, error) { return b.Comments.Edit(ctx, owner, 1, remark) },
	}
	instances := map[string]*apptest.Blog{}
	for name := range writes {
		instances[name] = b.Instance(onPrimary)
		hasReplica(instances[name])
	}
	// No job runs, so an instance learns that the frozen replica is gone only by waiting for it.
	group.Replicas[0].Pause()
	var writers sync.WaitGroup
	for name, write := range writes {
		writers.Go(func() {
			_, err := write(instances[name])
			assert.NoError(t, err, name)
			assert.True(t, instances[name].Store.LacksReplica(), "%s did not wait", name)
		})
	}
	writers.Wait()

	b.Settle()
	author.Get("/admin").Has(warning)
	author.Get("/admin/article/1").Has(warning)
	b.Visitor().Get("/").Lacks(warning)
	assert.True(t, b.Instance(onPrimary).Store.LacksReplica(), "a new instance knows that there was one")
	group.Replicas[0].Resume()
	hasReplica(b)
	author.Get("/admin").Lacks(warning)
}

func TestTwoInstancesPublishAScheduledArticleOnceAndBothFindIt(t *testing.T) {
	t.Parallel()
	one := apptest.New(t)
	instances := []*apptest.Blog{one, one.Instance()}
	due := one.Clock.Now().Add(time.Hour).Format(time.RFC3339)
	one.API().JSON("/api/admin/article/add",
		apptest.Object{"title": "Dawn", "content": "<p>Words</p>", "status": 1, "issueTime": due}).Expect(200)
	before := one.Stored(1)
	require.Equal(t, blog.Scheduled, before.Status)
	one.Clock.Advance(2 * time.Hour)
	var jobs sync.WaitGroup
	for _, b := range instances {
		jobs.Go(func() { assert.NoError(t, b.Server.Settle(t.Context())) })
	}
	jobs.Wait()
	assert.Equal(t, before.Version+1, one.Stored(1).Version)
	for _, b := range instances {
		b.Settle()
		b.Visitor().Get("/api/search?q=dawn").Has(`"total":1,`)
	}
}
