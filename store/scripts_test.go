package store_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/store"
)

func TestNothingIsWrittenOnceTheLayoutHasChanged(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	f.discussed()
	limit := store.Limit{Name: "like", Subject: "1", Most: 5, Window: time.Hour, EvenIfFull: true}
	writes := map[string]func() error{
		"a script":                  func() error { _, err := f.SetArticleLike(ctx, 1, 1, true); return err },
		"a script for a full Redis": func() error { return f.Spend(ctx, limit) },
		"a transaction":             func() error { return f.AddMisses(ctx, map[string]int{"/old": 1}) },
		"commands for a full Redis": func() error { return f.Forgive(ctx, limit) },
	}
	changes := func() string { return f.Raw.InfoMap(ctx).Val()["Persistence"]["rdb_changes_since_last_save"] }
	for _, layout := range []string{"99", "2 to 3"} {
		f.Do(t, "SET", "schema:version", layout)
		before := changes()
		for name, write := range writes {
			assert.ErrorIs(t, write(), store.ErrUpgraded, name)
		}
		require.NotEmpty(t, before)
		assert.Equal(t, before, changes())
		_, err := f.FrontPage(ctx, blog.Paging{No: 1, Size: 10})
		assert.NoError(t, err, "reading goes on")
	}
	f.Do(t, "DEL", "schema:version")
	for name, write := range writes {
		assert.NoError(t, write(), "%s, in a Redis that lost its mark", name)
	}
	assert.NotEmpty(t, f.Raw.Get(ctx, "schema:version").Val())
}

func TestAReadLoadsOnlyTheScriptsThatItCalls(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	f.discussed()
	f.Do(t, "SCRIPT", "FLUSH")
	page, err := f.FrontPage(ctx, blog.Paging{No: 1, Size: 10})
	require.NoError(t, err)
	assert.NotEmpty(t, page.Items)
	assert.Equal(t, "1", f.Raw.InfoMap(ctx).Val()["Memory"]["number_of_cached_scripts"])
}
