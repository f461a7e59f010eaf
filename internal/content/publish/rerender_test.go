package publish

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/markup"
	"example.com/redink/store"
)

func TestAChangeOfRenderingRaisesTheRenderersVersion(t *testing.T) {
	d := newDesk(t)
	const upload = "0123456789abcdef0123456789abcdef.png"
	d.db.Do(t, "HSET", "media:file:"+upload, "name", upload, "type", "image/png", "width", 1600, "height", 900,
		"widths", "[480,960]")
	content, err := os.ReadFile("testdata/rendering.html")
	require.NoError(t, err)
	const filler = "Enough words to earn an outline. "
	body := &preparedBody{Body: blog.Body{Content: string(content) + "<p>" + strings.Repeat(filler, 200) + "</p>"}}
	require.NoError(t, d.render(t.Context(), body))
	got := fmt.Sprintf("%s\noutline: %v\nsummary: %s\nexcerpt: %s\nlanguage: %s\nimage: %s\nminutes: %d\n",
		strings.ReplaceAll(body.HTML, filler, ""), body.Outline, body.whole.summary, body.whole.excerpt, body.language,
		body.whole.firstImage, body.minutes)

	golden := fmt.Sprintf("testdata/rendering-%d.txt", markup.Version)
	want, err := os.ReadFile(golden)
	if os.IsNotExist(err) {
		require.NoError(t, os.WriteFile(golden, []byte(got), 0o644))
		t.Fatalf("wrote %s: read it, and commit it in place of the earlier version's", golden)
	}
	assert.Equal(t, string(want), got, "stored articles are rendered again only if markup.Version is raised")
}

// outdate makes an article look as if the first renderer had been at it.
func (d desk) outdate(id int64) {
	d.db.Do(d.t, "HDEL", fmt.Sprint("article:", id), "renderer")
	d.db.Do(d.t, "HSET", fmt.Sprint("article:", id), "content", "old", "excerpt", "old", "minutes", 9)
	d.db.Do(d.t, "MSET", fmt.Sprint("article:html:", id), "old", fmt.Sprint("article:outline:", id), "[]")
}

func (d desk) outdated() []int64 {
	ids, err := d.Store.RenderedBefore(d.t.Context(), markup.Version)
	require.NoError(d.t, err)
	return ids
}

// everything is each key that a rendering could harm.
func (d desk) everything() map[string]any {
	ctx, all := d.t.Context(), map[string]any{}
	for _, key := range d.db.Raw.Keys(ctx, "[ae]*").Val() {
		if all[key] = d.db.Raw.Dump(ctx, key).Val(); store.TypeOf(key) == "hash" {
			all[key] = d.db.Raw.HGetAll(ctx, key).Val()
		}
	}
	return all
}

func TestRenderingAgainChangesOnlyWhatFollowsFromTheStoredHTML(t *testing.T) {
	d := newDesk(t)
	d.add(Input{Title: new("Walk"), Content: new("*Rain*"), Format: new(blog.Markdown), Status: new(blog.Published)})
	d.must(d.Autosave(t.Context(), 1, Input{Title: new("A walk")}))
	d.db.Do(t, "SET", "article:source:1", "Read by a newer parser, this would say something else")
	assert.Empty(t, d.outdated())
	want := d.everything()

	d.outdate(1)
	assert.Equal(t, []int64{1}, d.outdated())
	clock := d.db.Do(t, "GET", "change:clock")
	d.db.Advance(time.Hour)
	require.NoError(t, d.Rerender(t.Context(), 1))
	assert.Equal(t, want, d.everything())
	assert.NotEqual(t, clock, d.db.Do(t, "GET", "change:clock"), "the caches are told")

	clock = d.db.Do(t, "GET", "change:clock")
	require.NoError(t, d.Rerender(t.Context(), 1))
	assert.Equal(t, clock, d.db.Do(t, "GET", "change:clock"), "but not of a rendering that came out the same")
	assert.NoError(t, d.Rerender(t.Context(), 2), "a purged article needs none")
}

func TestARenderingThatIsNewerOrAllThatIsLeftStays(t *testing.T) {
	d := newDesk(t)
	for id, damage := range [][]any{{"HSET", "article:1", "renderer", markup.Version + 1}, {"DEL", "article:content:2"}} {
		d.add(Input{Content: new("<p>Rain</p>")})
		d.outdate(int64(id + 1))
		d.db.Do(t, damage...)
	}
	want := d.everything()
	changed, err := d.RefreshSummaries(t.Context())
	require.NoError(t, err)
	assert.Zero(t, changed)
	assert.Equal(t, want, d.everything())
}

func TestARenderingAndASaveThatRaceLoseNothing(t *testing.T) {
	d, ctx := newDesk(t), t.Context()
	d.add(Input{Content: new("<p>Rain</p>")})
	d.outdate(1)
	read, err := d.Store.Article(ctx, 1)
	require.NoError(t, err)

	require.NoError(t, d.Rerender(ctx, 1))
	pinned := read
	pinned.Pinned, pinned.Version = true, read.Version+1
	saved, err := d.Store.SaveArticle(ctx, store.ArticleChange{Before: &read, After: pinned})
	require.NoError(t, err)
	assert.Equal(t, "Rain", saved.Summary)

	_, err = d.Store.SaveRendering(ctx, read, read, blog.Body{HTML: "late", Renderer: markup.Version})
	assert.ErrorIs(t, err, blog.ErrStale)
}
