// Package apptest runs the real blog, on a real Redis and a real socket, for tests.
package apptest

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"log/slog"
	"net/http/httptest"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/crypto/argon2"

	"example.com/redink/internal/app"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/platform/jobs"
	"example.com/redink/internal/platform/redisd/redistest"
	"example.com/redink/store"
)

// The author of every claimed test blog.
const (
	AuthorName     = "Test Author"
	AuthorEmail    = "author@example.test"
	AuthorPassword = "a long test password"
)

// Clock stands still until a test moves it.
type Clock struct{ nanoseconds atomic.Int64 }

// Now is the time that the blog sees.
func (c *Clock) Now() time.Time { return time.Unix(0, c.nanoseconds.Load()).UTC() }

// Set moves the clock to a time.
func (c *Clock) Set(t time.Time) { c.nanoseconds.Store(t.UnixNano()) }

// Advance moves the clock on.
func (c *Clock) Advance(d time.Duration) { c.nanoseconds.Add(int64(d)) }

// Blog is one running instance. Its background jobs run only in Settle.
type Blog struct {
	*app.Server
	Config app.ServerConfig
	URL    string // where it listens, without a final slash
	Clock  *Clock
	Redis  *redistest.Server
	Raw    *redis.Client // for reading keys as redis-cli would

	t testing.TB
}

// Option adjusts the configuration of an instance.
type Option func(*app.ServerConfig)

// passwordHash is made once, with the least work that argon2id allows. A hash records that, so signing in is quick too.
var passwordHash = sync.OnceValue(func() string {
	salt, encode := []byte("test salt"), base64.RawStdEncoding.EncodeToString
	key := argon2.IDKey([]byte(AuthorPassword), salt, 1, 8, 1, 32)
	return fmt.Sprintf("$argon2id$v=%d$m=8,t=1,p=1$%s$%s", argon2.Version, encode(salt), encode(key))
})

// New starts a blog that has an author and no articles.
func New(t testing.TB, options ...Option) *Blog {
	t.Helper()
	b := Unclaimed(t, options...)
	author := blog.User{Name: AuthorName, Email: AuthorEmail, PasswordHash: passwordHash(), Created: b.Clock.Now()}
	settings := blog.DefaultSettings()
	settings.Secret = rand.Text()
	settings.LinkCards = false // so that a link in a test's text never makes it contact another host
	_, err := b.Store.Claim(t.Context(), author, settings)
	Must(t, err)
	return b
}

// Unclaimed starts a blog that has not been set up.
func Unclaimed(t testing.TB, options ...Option) *Blog {
	t.Helper()
	shared := &Blog{Clock: &Clock{}, Redis: redistest.Shared(t), t: t}
	shared.Clock.Set(time.Date(2027, 2, 10, 16, 58, 27, 0, time.UTC))
	shared.Config.MediaDir = filepath.Join(t.TempDir(), "media")
	rawOptions, err := redis.ParseURL(shared.Redis.URL())
	Must(t, err)
	shared.Raw = redis.NewClient(rawOptions)
	t.Cleanup(func() { Must(t, shared.Raw.Close()) })
	return shared.Instance(options...)
}

// Instance starts another instance on the same Redis, clock and media folder.
func (b *Blog) Instance(options ...Option) *Blog {
	t := b.t
	t.Helper()
	listener := httptest.NewUnstartedServer(nil)
	next := *b
	next.URL = "http://" + listener.Listener.Addr().String()
	next.Config = app.ServerConfig{
		Config: app.Config{
			DataDir: t.TempDir(), RedisURL: b.Redis.URL(), MediaDir: b.Config.MediaDir,
			Log: slog.New(slog.DiscardHandler), Now: b.Clock.Now,
		},
		Base: blog.BaseURL{Origin: next.URL}, CacheBytes: 12 << 20,
	}
	for _, option := range options {
		option(&next.Config)
	}
	var err error
	next.Server, err = app.NewServer(t.Context(), next.Config)
	Must(t, err)
	listener.Config.Handler = next.HTTP
	listener.Start()
	t.Cleanup(func() {
		listener.Close()
		Must(t, next.Close())
	})
	return &next
}

// Settle does all the background work that is due.
func (b *Blog) Settle() {
	b.t.Helper()
	Must(b.t, b.Server.Settle(b.t.Context()))
}

// FailJob puts a job on the failed list, as if it had run and met the error.
func (b *Blog) FailJob(kind, id, cause string) {
	b.t.Helper()
	fail := func(context.Context, jobs.Job) error { return errors.New(cause) }
	queue := *b.Queue
	queue.Kinds = []jobs.Kind{{Name: kind, MaxAttempts: 1, Run: fail}}
	Must(b.t, queue.Enqueue(b.t.Context(), jobs.Job{Kind: kind, ID: id}))
	Must(b.t, queue.RunOthers(b.t.Context()))
}

// Add saves an article, and moves the clock on a second so that the next one is newer.
func (b *Blog) Add(in publish.Input) store.Document {
	b.t.Helper()
	saved, err := b.Publish.Add(b.t.Context(), in)
	Must(b.t, err)
	b.Clock.Advance(time.Second)
	return saved.Document
}

// Post publishes an article.
func (b *Blog) Post(title, content string) store.Document {
	b.t.Helper()
	return b.Add(publish.Input{Title: &title, Content: &content, Status: new(blog.Published)})
}

// Draft saves an article without publishing it.
func (b *Blog) Draft(title, content string) store.Document {
	b.t.Helper()
	return b.Add(publish.Input{Title: &title, Content: &content})
}

// Stored returns an article as it is now.
func (b *Blog) Stored(id int64) store.Document {
	b.t.Helper()
	doc, err := b.Store.Document(b.t.Context(), id)
	Must(b.t, err)
	return doc
}

// ExpectConsistent fails the test if redink check would find a fault.
func (b *Blog) ExpectConsistent() {
	b.t.Helper()
	faults, err := b.Store.Check(b.t.Context())
	Must(b.t, err)
	for _, fault := range faults {
		b.t.Error(fault.Problem)
	}
}

// ExpectNoWrite fails the test if Redis changes any key while act runs.
func (b *Blog) ExpectNoWrite(what string, act func()) {
	b.t.Helper()
	changes := func() string {
		info, err := b.Raw.InfoMap(b.t.Context(), "persistence").Result()
		Must(b.t, err)
		return info["Persistence"]["rdb_changes_since_last_save"]
	}
	before := changes()
	act()
	if after := changes(); before == "" || after != before {
		b.t.Errorf("%.200s: Redis's count of changes went from %q to %q", what, before, after)
	}
}

// Must stops the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
