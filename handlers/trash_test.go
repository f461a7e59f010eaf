package handlers_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/apptest"
	"example.com/redink/internal/blog"
)

func TestEmptyingTheTrashSparesWhatTheAuthorHasNotSeen(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	author := b.Author().HTMX()
	trash := func(title string) *apptest.Reply {
		return author.Form(blog.EditorPath(b.Draft(title, "").ID, "/del?status=2"))
	}
	empty := func(page *apptest.Reply) *apptest.Reply {
		form := page.Find("#rd-empty-trash")
		return author.Form(form.AttrOr("action", ""), "shown", form.Find("[name=shown]").AttrOr("value", ""))
	}
	earlier := trash("Seen")
	trash("Unseen")
	page := empty(earlier).Has("Nothing was deleted")
	assert.Equal(t, []string{"Unseen", "Seen"}, page.Texts(".row-title"))
	empty(page).Has("Deleted 2 articles")
}

func TestUndoGivesATrashedRowItsFormerStatus(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	addScheduled(b, b.Clock.Now().AddDate(0, 1, 0))
	b.Post("Live", "")
	b.Draft("Draft", "")
	author := b.Author()
	for id := int64(1); id <= 3; id++ {
		before := b.Stored(id)
		toast := author.HTMX().Form(blog.EditorPath(id, "/del?type=post")).Find(".toast form")
		assert.Contains(t, toast.Text(), "Undo")
		back := author.Form(toast.AttrOr("action", "")).Expect(http.StatusSeeOther)
		assert.Equal(t, "/admin/article/list?type=post", back.Header.Get("Location"))
		assert.Equal(t, []any{before.Status, before.IssueTime}, []any{b.Stored(id).Status, b.Stored(id).IssueTime})
	}
}
