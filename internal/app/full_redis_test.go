package app_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/audience/auth"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
)

func TestInAFullRedisTheAuthorCanSignInAndMakeRoom(t *testing.T) {
	t.Parallel()
	b, ctx := apptest.New(t), t.Context()
	first, second := b.Post("Albatross", "<p>One</p>"), b.Post("Barnacle", "<p>Two</p>")
	require.NoError(t, b.Raw.ConfigSet(ctx, "maxmemory", "1").Err())

	_, err := b.Auth.SetOwner(ctx, auth.Owner{Password: apptest.AuthorPassword})
	require.NoError(t, err, "a forgotten password can be reset")
	author := b.Author()
	author.Get("/admin/article/list").Expect(http.StatusOK).Has("Albatross")
	for _, edit := range []apptest.Object{{"content": "More"}, {"content": "More", "status": 0}} {
		author.JSON("/api/admin/article/1/edit", edit).Expect(http.StatusServiceUnavailable)
	}
	b.Visitor().JSON("/api/article/1/like", nil).Expect(http.StatusServiceUnavailable)
	for _, action := range []string{"1/del", "1/purge", "2/retract"} {
		author.JSON("/api/admin/article/"+action, nil).Expect(http.StatusOK)
	}
	b.Visitor().Get(first.Path()).Expect(http.StatusGone)
	b.Visitor().Get(second.Path()).Lacks("Two")
	assert.Zero(t, b.Raw.Exists(ctx, "article:1", "article:content:1").Val())
	b.ExpectConsistent()

	author.JSON("/logout", nil)
	assert.Empty(t, b.Raw.Keys(ctx, "session:*").Val())
}

func TestInAFullRedisPasswordsCannotBeGuessedWithoutLimit(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	require.NoError(t, b.Raw.ConfigSet(t.Context(), "maxmemory", "1").Err())
	guess := func() error {
		return b.Auth.SignIn(t.Context(), auth.Attempt{IPHash: "here", Password: "wrong"}, nil)
	}
	require.True(t, blog.IsKind(guess(), blog.SignedOut))
	require.NoError(t, b.Raw.Eval(t.Context(), "redis.call('DEL', 'none') return redis.call('INCRBY', KEYS[1], 9)",
		[]string{"limit:signin:here"}).Err())
	assert.True(t, blog.IsKind(guess(), blog.Throttled))
}
