// Package storetest gives a test a store on a Redis of its own, with the raw keys in view and a settable clock.
package storetest

import (
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/redisd/redistest"
	"example.com/redink/store"
)

// DB is a prepared, empty store.
type DB struct {
	*store.Store
	Raw    *redis.Client
	Server *redistest.Server
	Time   time.Time
}

// New has a Redis to itself until the test ends.
func New(t testing.TB) *DB {
	t.Helper()
	server := redistest.Shared(t)
	opened, err := store.Open(server.URL())
	require.NoError(t, err)
	options, err := redis.ParseURL(server.URL())
	require.NoError(t, err)
	db := &DB{Store: opened, Raw: redis.NewClient(options), Server: server,
		Time: time.Date(2026, 3, 14, 16, 58, 27, 0, time.UTC)}
	t.Cleanup(func() { _, _ = db.Close(), db.Raw.Close() })
	require.NoError(t, db.Prepare(t.Context()))
	return db
}

// Now is the clock to give to services. It stands still until Time is set.
func (db *DB) Now() time.Time { return db.Time }

// Advance moves the clock on.
func (db *DB) Advance(by time.Duration) { db.Time = db.Time.Add(by) }

// Do runs a raw command that must succeed.
func (db *DB) Do(t testing.TB, command ...any) any {
	t.Helper()
	reply, err := db.Raw.Do(t.Context(), command...).Result()
	require.NoError(t, err, command)
	return reply
}

// Problems is what a check finds.
func (db *DB) Problems(t testing.TB) []string {
	t.Helper()
	faults, err := db.Check(t.Context())
	require.NoError(t, err)
	var problems []string
	for _, fault := range faults {
		problems = append(problems, fault.Problem)
	}
	return problems
}

// RequireKind fails the test unless err is of that kind, and returns its details.
func RequireKind(t testing.TB, kind blog.Kind, err error) *blog.Error {
	t.Helper()
	require.True(t, blog.IsKind(err, kind), "want an error of kind %d, got %v", kind, err)
	return blog.Explain(err)
}
