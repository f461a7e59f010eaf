package handlers_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
)

func TestEveryAdminAction(t *testing.T) {
	t.Parallel()
	for name, way := range ways {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b, _ := populated(t)
			author := b.Author()
			way.post(author, "/admin/comment/1/del").Expect(way.done)
			assert.Zero(t, b.Stored(1).CommentCount)
			way.post(author, "/admin/article/1/purge").Expect(409)
			for _, step := range []struct {
				action string
				status blog.Status
				pinned bool
			}{
				{"top", blog.Published, true}, {"unTop", blog.Published, false}, {"retract", blog.Draft, false},
				{"pub", blog.Published, false}, {"del", blog.Trashed, false}, {"restore", blog.Draft, false},
				{"del", blog.Trashed, false},
			} {
				for range 2 {
					way.post(author, "/admin/article/1/"+step.action).Expect(way.done)
					assert.Equal(t, []any{step.status, step.pinned}, []any{b.Stored(1).Status, b.Stored(1).Pinned}, step.action)
				}
			}
			way.post(author, "/admin/article/1/purge").Expect(way.done)
			author.Get("/admin/article/1").Expect(404)
			b.ExpectConsistent()
		})
	}
}

func TestARefusedSaveKeepsTheText(t *testing.T) {
	t.Parallel()
	b, _ := populated(t)
	author := b.Author()
	author.Form("/admin/article/1/edit", "version", "1", "content", "<p>new</p>").Expect(303)
	stale := author.Form("/admin/article/1/edit", "version", "1", "title", "Mine", "content", "<p>old</p>").Expect(409)
	assert.Equal(t, []string{"Mine", "<p>old</p>"}, stale.Texts("textarea[name=title], textarea[name=content]"))
	author.Form("/admin/article/1/edit", "title", strings.Repeat("長", 301), "content", "消えないで").Expect(400).
		Has("300", "消えないで")
	assert.Equal(t, "<p>new</p>", b.Stored(1).Content)
}

func TestSavingTellsWhatWasRemoved(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	const kept = `<blockquote>雨<footer>芭蕉</footer></blockquote><p><ruby>漢<rt>かん</rt></ruby><span lang="zh">骨</span></p>` +
		`<details><summary>s</summary>d</details>`
	author := browser(b.Author())
	author.Form("/admin/article/add", "content", kept+"<script>x()</script>").Has("Removed the element &lt;script&gt;")
	assert.Equal(t, kept, b.Stored(1).Content)
	b.ExpectNoWrite("preview", func() {
		author.Form("/admin/article/1/preview", "title", "Trial").Expect(200).Has("Trial", "芭蕉")
	})
	author.Form("/admin/article/1/edit", "content", kept).Expect(200).Lacks("Removed")
	assert.EqualValues(t, 1, b.Stored(1).Version)
}

func TestARepeatedFormAddsOnceAndLosesNoNewText(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	author := b.Author()
	for _, content := range []string{"<p>One</p>", "<p>One</p>", "<p>One and more</p>"} {
		author.Form("/admin/article/add", "requestId", "r1", "content", content).Expect(303)
	}
	assert.Equal(t, "<p>One and more</p>", b.Stored(2).Content)
}
