package backup_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/audience/comment"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/transfer/backup"
	"example.com/redink/store"
)

const formatOne = "testdata/format-1.zip"

func TestARestoreBringsBackEveryKeyAndFile(t *testing.T) {
	t.Parallel()
	b, empty := fullBlog(t), apptest.Unclaimed(t)
	for _, key := range b.Raw.Keys(t.Context(), "*").Val() {
		assert.Equal(t, store.TypeOf(key), b.Raw.Type(t.Context(), key).Val(), "the declared type of %s", key)
	}
	require.NoError(t, os.WriteFile(filepath.Join(b.Config.MediaDir, ".incoming", "half"), []byte("x"), 0o600))
	empty.Settle()
	path := backUp(t, b)
	require.NoError(t, restore(t, empty, path))

	want := contentsOf(t, b)
	assert.Equal(t, want, contentsOf(t, empty))
	for _, key := range strings.Fields(`article:source:2 article:outline:2 article:draft:2 article:revision:1
		article:share:3 article:like:1
		article:gone:ids article:due:ids page:pub:ids redirect:paths comment:likers:1 comment:blocks
			comment:discarded media:names token:hashes`) {
		assert.Contains(t, want, key)
	}
	assert.Empty(t, empty.Raw.Keys(t.Context(), "session:*").Val())
	empty.ExpectConsistent()
	empty.Settle()
	empty.Author().Get("/search?q=petrichor").Has("雨の日")

	assert.Equal(t, os.FileMode(0o600), ok(os.Stat(path)).Mode())
	files := unpack(path)
	assert.Contains(t, files["articles/1-雨の日/content.html"], "<p>Petrichor</p>")
	assert.Contains(t, files["articles/1-雨の日/article.json"], `"title": "雨の日"`)
	assert.Contains(t, files["articles/2-notes/source.md"], "## One")
	assert.NotContains(t, files["manifest.json"], "incoming")
}

func TestKeysOfAnyTypeAndContentAreCarried(t *testing.T) {
	t.Parallel()
	b, empty, ctx := apptest.New(t), apptest.Unclaimed(t), t.Context()
	for _, command := range [][]any{
		{"SET", "stats:reads:\xff", "\x00\xfe", "EX", 7200}, {"SET", "stats:reads:empty", ""},
		{"HSET", "import:posts", "a", "\xff"}, {"ZADD", "stats:referrers:all", "inf", "a", "0.1", "b"},
		{"XADD", "stats:reads:log", "1-1", "a", "b"}, {"SET", "article:content:9", "stray"},
	} {
		require.NoError(t, b.Raw.Do(ctx, command...).Err())
	}
	require.NoError(t, restore(t, empty, backUp(t, b)))
	assert.Equal(t, contentsOf(t, b), contentsOf(t, empty))
}

func TestFormatOneAlwaysRestores(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	earlier, token := b.Author(), b.API()
	b.Settle()
	b.Visitor().Get("/").Expect(200).Lacks("雨の日")
	require.NoError(t, restore(t, b, formatOne))
	b.ExpectConsistent()
	b.Settle()
	b.Visitor().Get("/").Has("雨の日")
	earlier.Get("/admin").Expect(303)
	token.Get("/api/admin/article/list").Expect(401)
	b.Author().Get("/admin/article/2").Expect(200).Has("Notes, revised", "## One")
	first := b.Stored(1)
	assert.Equal(t, []int64{3, 1, 2}, []int64{first.ReadCount, first.LikeCount, first.CommentCount})
	b.Visitor().Get(first.Path()).Expect(200).Has("Petrichor", "Hello 0", "Thanks").Lacks("Hello 1")
	b.Visitor().Get("/media/" + first.Media[0]).Expect(200)
	b.Visitor().Get("/about").Expect(301)
	b.Visitor().Get("/article/6").Expect(410)
	assert.Equal(t, "<p>Earlier</p>",
		ok(b.Store.Revision(t.Context(), 1, ok(b.Store.Revisions(t.Context(), 1))[0].ID)).Text)
	assert.EqualValues(t, 8, b.Post("Next", "x").ID)
}

func TestADamagedOrNewerArchiveChangesNothing(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	refuse := func(what, path string, want error) {
		b.ExpectNoWrite(what, func() { assert.ErrorIs(t, restore(t, b, path), want, what) })
		assert.NoDirExists(t, b.Config.MediaDir, what)
	}
	type files = map[string]string
	for what, damage := range map[string]func(files){
		"a changed letter":   func(f files) { f["comments.json"] = strings.Replace(f["comments.json"], "Hello", "Jello", 1) },
		"a longer file":      func(f files) { f["site.json"] += " " },
		"a missing file":     func(f files) { delete(f, "articles/2-notes/source.md") },
		"an extra file":      func(f files) { f["more.json"] = "[]" },
		"no manifest":        func(f files) { delete(f, "manifest.json") },
		"another manifest":   func(f files) { f["manifest.json"] = `{"name": "app"}` },
		"a name that climbs": func(f files) { vouchFor(f, "media/../outside", "x") },
		"an absolute name":   func(f files) { vouchFor(f, "/outside", "x") },
		"a backslash":        func(f files) { vouchFor(f, `media/..\outside`, "x") },
		"an unended list":    func(f files) { vouchFor(f, "site.json", "[") },
		"a bad score": func(f files) {
			vouchFor(f, "site.json", `[{"key": "a", "type": "zset", "fields": {"a": "b"}}]`)
		},
		"an absent text": func(f files) { vouchFor(f, "site.json", `[{"key": "a", "type": "string", "file": "b"}]`) },
	} {
		changed := unpack(formatOne)
		damage(changed)
		refuse(what, pack(t, changed), backup.ErrDamaged)
	}
	for _, manifest := range []string{`{"redinkBackup": 99, "schema": 1, "files": []}`,
		`{"redinkBackup": 1, "schema": 99}`} {
		refuse(manifest, pack(t, files{"manifest.json": manifest}), backup.ErrNewer)
	}
	whole, cut := ok(os.ReadFile(formatOne)), filepath.Join(t.TempDir(), "cut.zip")
	require.NoError(t, os.WriteFile(cut, whole[:len(whole)-30], 0o600))
	refuse("cut short", cut, backup.ErrDamaged)
	require.NoError(t, restore(t, b, pack(t, unpack(formatOne))), "packing it again does no harm")
}

func TestABlogWithContentIsRefused(t *testing.T) {
	t.Parallel()
	for _, key := range []string{"article:1", "article:content:1", "comment:1", "media:file:a.png"} {
		b := apptest.New(t)
		b.Raw.HSet(t.Context(), key, "id", 1)
		b.Raw.Set(t.Context(), "backup:restoring", 1, 0) // of a restore that was given up before the blog was claimed
		b.ExpectNoWrite(key, func() { assert.ErrorIs(t, restore(t, b, formatOne), store.ErrHasContent) })
	}
}

func TestAnInterruptedRestoreCanBeRunAgain(t *testing.T) {
	t.Parallel()
	b, target, cut := fullBlog(t), apptest.New(t), errors.New("interrupted")
	err := target.Store.Restore(t.Context(), func(each func(store.Record) error) error {
		for id := range 1000 {
			require.NoError(t,
				each(store.Record{Key: fmt.Sprint("article:", id+1), Type: "hash", Values: []string{"title", "Half"}}))
		}
		return cut
	}, nil)
	require.ErrorIs(t, err, cut)
	require.EqualValues(t, 1, target.Raw.Exists(t.Context(), "article:400").Val())
	_, err = placesOf(target).Write(t.Context(), filepath.Join(t.TempDir(), "half.zip"), b.Clock.Now())
	require.ErrorContains(t, err, "has not finished")
	for _, page := range []string{"/", "/setup"} {
		target.Instance().Visitor().Get(page).Has("run “redink restore” again").Lacks("set-up link")
	}

	path := backUp(t, b)
	require.NoError(t, restore(t, target, path))
	assert.Equal(t, contentsOf(t, b), contentsOf(t, target))
	assert.ErrorIs(t, restore(t, target, path), store.ErrHasContent)
}

func TestABackupOfABusyBlogIsConsistent(t *testing.T) {
	t.Parallel()
	const posts = 20
	b := apptest.New(t)
	for range posts {
		b.Post("v0", "<p>v0</p>")
	}
	ctx := t.Context()
	author := blog.Viewer{UserID: 1, Role: blog.Author}
	react := func(articleID int64, n int) error {
		added, err := b.Comments.Add(ctx, author, commentOn(articleID, n))
		if err != nil {
			return err
		}
		_, err = b.Store.SetCommentLike(ctx, articleID, added.ID, 1, true)
		_, other := b.Store.SetArticleLike(ctx, articleID, int64(n%7+1), n%3 > 0)
		return errors.Join(err, other)
	}
	busy, stop := context.WithCancel(ctx)
	var writers sync.WaitGroup
	defer writers.Wait()
	defer stop()
	for _, write := range []func(n int) error{
		func(n int) error { return react(int64(n%posts+1), n) },
		func(n int) error {
			_, err := b.Publish.Edit(ctx, int64(n%posts+1), publish.Input{
				Title: new(fmt.Sprint("v", n)), Content: new(fmt.Sprintf("<p>v%d</p>", n)), Tags: &[]string{fmt.Sprint("t", n%5)},
			})
			return err
		},
		func(n int) error {
			saved, err := b.Publish.Add(ctx,
				publish.Input{Title: new("v"), Content: new("<p>v</p>"), Status: new(blog.Published)})
			if err == nil {
				err = react(saved.ID, n)
			}
			if err == nil {
				_, err = b.Publish.Act(ctx, saved.ID, publish.Trash)
			}
			return errors.Join(err, b.Publish.Purge(ctx, saved.ID))
		},
	} {
		writers.Go(func() {
			for n := 0; n < 5000 && busy.Err() == nil && assert.NoError(t, write(n)); n++ {
			}
		})
	}
	var paths []string
	for range 8 {
		paths = append(paths, backUp(t, b))
	}
	stop()
	states := map[string]bool{}
	for _, path := range paths {
		restored := apptest.Unclaimed(t)
		require.NoError(t, restore(t, restored, path))
		restored.ExpectConsistent()
		documents := ok(restored.Store.Documents(ctx, ok(restored.Store.ArticleIDs(ctx))))
		assert.GreaterOrEqual(t, len(documents), posts)
		for _, doc := range documents {
			assert.Equal(t, "<p>"+doc.Title+"</p>", doc.Content)
			assert.Equal(t, doc.Content, restored.Raw.Get(ctx, fmt.Sprint("article:html:", doc.ID)).Val())
		}
		states[fmt.Sprint(documents)] = true
	}
	assert.Greater(t, len(states), 1, "the blog changed while it was backed up")
}

func commentOn(articleID int64, n int) comment.Input {
	return comment.Input{ArticleID: articleID, UserName: apptest.AuthorName, Content: fmt.Sprint("Comment ", n)}
}
