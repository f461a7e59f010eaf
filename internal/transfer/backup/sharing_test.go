package backup_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/testkit/apptest"
)

func TestAnotherProgramsKeysAreNeitherCopiedNorDeleted(t *testing.T) {
	t.Parallel()
	b, target, ctx := fullBlog(t), apptest.New(t), t.Context()
	assert.Empty(t, ok(b.Store.ForeignKeys(ctx)))
	foreign := []string{
		"cart:7", "session:7f3a", "session:c0a80121-7ac0-4e1c-9d5a-0f6b3c2d1e00", "limit:api:42", "limit:10.0.0.1",
		"request:88", "stats:visits", "change:log", "replication:state", "user:7:profile", "article:latest",
		"session:da39a3ee5e6b4b0d3255bfef95601890afd80709",
	}
	for _, key := range foreign {
		b.Raw.Set(ctx, key, "their secret", 0)
		target.Raw.Set(ctx, key, "their data", 0)
	}
	assert.Subset(t, foreign, ok(b.Store.ForeignKeys(ctx)))
	assert.NotEmpty(t, ok(b.Store.ForeignKeys(ctx)))

	path := backUp(t, b)
	for name, content := range unpack(path) {
		assert.NotContains(t, content, "their secret", name)
	}
	require.NoError(t, restore(t, target, path))
	for _, key := range foreign {
		assert.Equal(t, "their data", target.Raw.Get(ctx, key).Val(), key)
	}
	target.ExpectConsistent()
}

func TestARestoreDoesNotReplaceAnotherProgramsUsers(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	b.Raw.HSet(t.Context(), "user:42", "name", "Theirs")
	b.ExpectNoWrite("a restore", func() {
		assert.ErrorContains(t, restore(t, b, formatOne), "user:42 is another program's")
	})
}

func TestKeysOfNoClassInAnEarlierBackupComeBackButReplaceNothing(t *testing.T) {
	t.Parallel()
	b, ctx, files := apptest.Unclaimed(t), t.Context(), unpack(formatOne)
	vouchFor(files, "more.json", `[
		{"key": "cG9sbDr/", "type": "string", "base64": true, "values": ["AP4="], "expires": "2100-01-01T00:00:00Z"},
		{"key": "poll:votes", "type": "zset", "fields": {"a": "inf", "b": "0.1"}},
		{"key": "stats:visits", "type": "string", "values": ["old"]}
	]`)
	b.Raw.Set(ctx, "stats:visits", "new", 0)
	require.NoError(t, restore(t, b, pack(t, files)))
	assert.Equal(t, "\x00\xfe", b.Raw.Get(ctx, "poll:\xff").Val())
	assert.Positive(t, b.Raw.TTL(ctx, "poll:\xff").Val())
	assert.Equal(t, []string{"b", "a"}, b.Raw.ZRange(ctx, "poll:votes", 0, -1).Val())
	assert.Equal(t, "new", b.Raw.Get(ctx, "stats:visits").Val())
}
