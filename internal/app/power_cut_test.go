package app_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/redink/internal/app"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
)

// run starts the private Redis of a folder, and stops it after use.
func run(t *testing.T, dir string, use func(*app.App)) {
	t.Helper()
	a, err := app.Open(t.Context(), app.Config{DataDir: dir, Log: slog.New(slog.DiscardHandler), Now: time.Now})
	require.NoError(t, err)
	defer func() { require.NoError(t, a.Close()) }()
	use(a)
}

func TestASaveThatIsCutAnywhereNeverComesBackInPart(t *testing.T) {
	t.Parallel()
	const cuts = 16
	ctx, dir := t.Context(), t.TempDir()
	var path string
	var before, after []byte
	run(t, dir, func(a *app.App) {
		_, err := a.Publish.Add(ctx, publish.Input{Title: new("Old"), Content: new("<p>Old</p>")})
		require.NoError(t, err)
		paths, _ := filepath.Glob(filepath.Join(dir, "redis", "appendonlydir", "*.incr.aof"))
		path = append(paths, filepath.Join(dir, "redis", "appendonly.aof"))[0]
		before, err = os.ReadFile(path)
		require.NoError(t, err)
		_, err = a.Publish.Edit(ctx, 1, publish.Input{
			Title: new("New"), Content: new("<p>New</p>"), Status: new(blog.Published), Tags: &[]string{"rain"},
		})
		require.NoError(t, err)
		after, err = os.ReadFile(path)
		require.NoError(t, err)
	})
	for i := range cuts {
		cut := len(after) - 1 - i*(len(after)-len(before))/cuts
		zeros := make([]byte, i%4/3*512)
		require.NoError(t, os.WriteFile(path, slices.Concat(after[:cut], zeros), 0o600))
		run(t, dir, func(a *app.App) {
			_, err := a.Publish.Add(ctx, publish.Input{Title: new("Next"), Content: new("<p>Next</p>")})
			require.NoError(t, err)
		})
		run(t, dir, func(a *app.App) {
			documents, err := a.Store.Documents(ctx, []int64{1, 2})
			require.NoError(t, err)
			var found []string
			for _, document := range documents {
				found = append(found, document.Title+document.Content)
			}
			require.Equal(t, []string{"Old<p>Old</p>", "Next<p>Next</p>"}, found, "cut at %d", cut)
			require.Equal(t, blog.Draft, documents[0].Status, "cut at %d", cut)
			faults, err := a.Store.Check(ctx)
			require.NoError(t, err)
			require.Empty(t, faults, "cut at %d", cut)
		})
	}
}
