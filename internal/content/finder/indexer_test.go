package finder_test

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/finder"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/content/search"
	"example.com/redink/store/storetest"
)

type instance struct {
	*storetest.DB
	t       *testing.T
	dir     string
	publish *publish.Service
	indexer *finder.Indexer
}

func newInstance(t *testing.T) *instance {
	db := storetest.New(t)
	x := &instance{DB: db, t: t, dir: t.TempDir(), publish: &publish.Service{Store: db.Store, Now: db.Now}}
	x.start()
	return x
}

func (x *instance) start() {
	index, err := search.Open(x.dir, slog.New(slog.DiscardHandler))
	require.NoError(x.t, err)
	x.t.Cleanup(func() { _ = index.Close() })
	x.indexer = &finder.Indexer{Store: x.Store, Index: index}
}

func (x *instance) stop() { require.NoError(x.t, x.indexer.Index.Close()) }

func (x *instance) add(title string) {
	_, err := x.publish.Add(x.t.Context(), publish.Input{Title: &title, Status: new(blog.Published)})
	require.NoError(x.t, err)
}

func (x *instance) act(id int64, action publish.Action) {
	_, err := x.publish.Act(x.t.Context(), id, action)
	require.NoError(x.t, err)
}

// find lets the workers catch up, then searches as a visitor.
func (x *instance) find(text string) []int64 {
	require.NoError(x.t, x.RelayChanges(x.t.Context()))
	require.NoError(x.t, x.indexer.Step(x.t.Context()))
	result, err := x.indexer.Index.Search(x.t.Context(), search.Query{Text: text, Limit: 10})
	require.NoError(x.t, err)
	return result.IDs
}

func TestTheQueueLosesNothingWhenItsWorkerStopsMidway(t *testing.T) {
	t.Parallel()
	x := newInstance(t)
	push, want := []any{"LPUSH", "article:msg"}, []int64(nil)
	for id := range int64(1200) {
		push, want = append(push, id+1), append(want, id+1)
	}
	x.Do(t, push...)
	require.NoError(t, x.AwaitQueue(t.Context()))
	x.Server.Kill()
	_ = storetest.RequireKind(t, blog.Unavailable, x.RelayChanges(t.Context()))
	x.Server.Restart()

	start, err := x.LatestChange(t.Context())
	require.NoError(t, err)
	require.NoError(t, x.RelayChanges(t.Context()))
	changes, err := x.ChangesAfter(t.Context(), start, 2000)
	require.NoError(t, err)
	assert.Equal(t, want, changes.ArticleIDs)
	assert.Zero(t, x.Do(t, "LLEN", "article:msg"))
}

func TestTheIndexerCatchesUpWithWhatItMissed(t *testing.T) {
	t.Parallel()
	for name, interrupt := range map[string]func(*instance){
		"nothing":   func(*instance) {},
		"a restart": func(x *instance) { x.stop(); x.start() },
		"an outage": func(x *instance) {
			x.Server.Stop()
			require.Error(x.t, x.indexer.Step(x.t.Context()))
			x.Server.Restart()
		},
		"a gap in the stream": func(x *instance) { x.Do(x.t, "XTRIM", "article:changes", "MAXLEN", 1) },
		"a deleted folder": func(x *instance) {
			x.stop()
			require.NoError(x.t, os.RemoveAll(x.dir))
			x.start()
		},
		"damaged files": func(x *instance) {
			x.stop()
			files, _ := filepath.Glob(filepath.Join(x.dir, "*", "*"))
			require.NotEmpty(x.t, files)
			for _, file := range files {
				require.NoError(x.t, os.WriteFile(file, []byte("noise"), 0o600))
			}
			x.start()
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			x := newInstance(t)
			for range 4 {
				x.add("ひみつ rain")
			}
			require.Equal(t, []int64{4, 3, 2, 1}, x.find("rain"))

			x.act(1, publish.Retract)
			x.act(2, publish.Trash)
			require.NoError(t, x.publish.Purge(t.Context(), 2))
			_, err := x.publish.Edit(t.Context(), 3, publish.Input{Title: new("snow")})
			require.NoError(t, err)
			x.add("more rain")
			require.NoError(t, x.RelayChanges(t.Context()))
			interrupt(x)

			assert.Equal(t, []int64{5, 4}, x.find("rain"))
			assert.Equal(t, []int64{4}, x.find("ひみつ"))
			assert.Equal(t, []int64{3}, x.find("snow"))
			count, err := x.indexer.Index.Count()
			require.NoError(t, err)
			assert.Equal(t, 4, count)
		})
	}
}

func TestAFailedIndexIsNoticedWithoutWaitingForAChange(t *testing.T) {
	t.Parallel()
	x := newInstance(t)
	x.add("rain")
	x.find("rain")
	x.stop()
	assert.ErrorContains(t, x.indexer.Step(t.Context()), "will be rebuilt")
}

func TestARebuildInSeveralPartsMissesNothing(t *testing.T) {
	t.Parallel()
	const articles = 1100
	x := newInstance(t)
	for i := range articles {
		x.add(fmt.Sprint("Rain number", i+1, "x"))
	}
	assert.Len(t, x.find("rain"), 10)
	count, err := x.indexer.Index.Count()
	require.NoError(t, err)
	assert.Equal(t, articles, count)
	for _, id := range []int64{1, 100, 101, 600, 601, articles} {
		assert.Equal(t, []int64{id}, x.find(fmt.Sprint(`"number`, id, `x"`)))
	}
}

func TestARestrictedArticleCountsOnceInTheIndex(t *testing.T) {
	t.Parallel()
	x := newInstance(t)
	x.add("Rain")
	_, err := x.publish.Add(t.Context(), publish.Input{
		Title: new("Rain for members"), Status: new(blog.Published),
		Options: func(o *blog.Options) { o.Access = blog.ForMembers },
	})
	require.NoError(t, err)
	assert.Len(t, x.find("rain"), 2)
	count, err := x.indexer.Index.Count()
	require.NoError(t, err)
	assert.Equal(t, 2, count)
}
