package handlers_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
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

func TestPublishingFromTheListNamesUnpublishedEditsAndCanBeUndone(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	b.Post("Rain", "<p>Old</p>")
	b.API().JSON("/api/admin/article/1/autosave", object{"content": "<p>New</p>"}).Expect(http.StatusOK)
	author := b.Author().HTMX()
	for _, publish := range []string{"/admin/article/1/pub", "/admin/article/bulk?action=pub&ids=1"} {
		author.Form("/admin/article/1/retract").Has("Undo").Lacks("earlier text")
		toast := author.Form(publish).Has("“Rain” has its earlier text and date").Find(".toast form, .banner form")
		author.Form(toast.AttrOr("action", "")).Expect(http.StatusOK)
		assert.Equal(t, blog.Draft, b.Stored(1).Status)
		author.Form("/admin/article/1/pub")
	}
}

func TestTrashingInTheEditorCanBeUndone(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	b.Post("Rain", "")
	author := b.Author()
	reply := author.HTMX().Form("/admin/article/1/del?leave").Expect(http.StatusOK)
	assert.Equal(t, "/admin/article/list", reply.Header.Get("HX-Redirect"))
	undo := author.Get("/admin/article/list").Find("form[action*=republish]")
	author.Form(undo.AttrOr("action", "")).Expect(http.StatusSeeOther)
	assert.Equal(t, blog.Published, b.Stored(1).Status)
}
