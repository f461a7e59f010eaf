package handlers_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
)

const undoForm = ".deleted-comment form[action$='/restore']"

func storedComment(t *testing.T, b *apptest.Blog, id int) string {
	return fmt.Sprint(b.Raw.HGetAll(t.Context(), fmt.Sprint("comment:", id)).Val())
}

func TestAWriterCanUndoADeletionUntilItIsErased(t *testing.T) {
	t.Parallel()
	b, other := populated(t)
	writer, author := b.Visitor(), b.Author()
	postOn(writer, "content", "Second \"thoughts\" 雨/\n😀", "email", "mika@example.test").Expect(200)
	other.JSON("/article/1/comment/2/like", nil).Expect(200)
	before := storedComment(t, b, 2)

	var address string
	for range 2 {
		address = writer.Form("/article/1/comment/2/del").Expect(303).Header.Get("Location")
	}
	assert.Equal(t, "/article/1-rain#comment-2", address)
	assert.Equal(t, 1, writer.Get(address).Lacks("thoughts").Find(undoForm).Length())
	for _, c := range []*apptest.Client{other, author, b.Visitor()} {
		c.Get(address).Expect(200).Lacks("thoughts", "deleted-comment")
		assert.NotEqual(t, 303, c.Form("/article/1/comment/2/restore").Status)
	}
	author.JSON("/admin/comment/2/approve", nil).Expect(404)
	assert.EqualValues(t, 1, b.Stored(1).CommentCount)
	b.ExpectConsistent()

	for range 2 {
		assert.Equal(t, "/article/1-rain#comment-2", writer.Form("/article/1/comment/2/restore").Header.Get("Location"))
	}
	assert.Equal(t, before, storedComment(t, b, 2))
	b.ExpectConsistent()

	writer.Form("/article/1/comment/2/del").Expect(303)
	b.Clock.Advance(blog.UndoWindow - time.Second)
	b.Settle()
	writer.Get(address).Has("deleted-comment")
	b.Clock.Advance(time.Second)
	b.Settle()
	assert.NotRegexp(t, "thoughts|Mika|mika@", storedComment(t, b, 2))
	writer.Get(address).Expect(200).Lacks("deleted-comment")
	writer.Form("/article/1/comment/2/restore").Expect(409).Has("cannot be brought back")
}

func TestTheAPIAndErasingEverythingLeaveNothingToUndo(t *testing.T) {
	t.Parallel()
	for _, path := range []string{"/api/article/1/comment/1/del", "/api/reader/erase"} {
		b, writer := populated(t)
		writer.JSON("/api/article/1/comment/1/del", object{"undoable": true}).Expect(200)
		writer.JSON("/api/article/1/comment/1/restore", nil).Has("First words")
		writer.Form("/article/1/comment/1/del").Expect(303)
		writer.JSON(path, nil).Expect(200)
		assert.NotContains(t, storedComment(t, b, 1), "First words", path)
	}
}

func TestUndoGivesAWriterNoMoreThanTheyHad(t *testing.T) {
	t.Parallel()
	b, writer := populated(t)
	api := b.API()
	deleteAndUndo := func(id int) *apptest.Reply {
		writer.Form(fmt.Sprintf("/article/1/comment/%d/del", id)).Expect(303)
		return writer.JSON(fmt.Sprintf("/article/1/comment/%d/restore", id), nil)
	}
	api.JSON("/admin/comment/rules", object{"mode": "first"}).Expect(200)
	postOn(writer, "subject", "Offer").Expect(200)
	assert.Equal(t, "spam honeypot", verdictOn(t, b, deleteAndUndo(2)))
	assert.Equal(t, "approved", verdictOn(t, b, deleteAndUndo(1)))
	assert.Equal(t, "pending first", verdictOn(t, b, postOn(writer)), "undoing earns no trust")
	assert.Equal(t, "pending first", verdictOn(t, b, deleteAndUndo(3)))

	api.JSON("/admin/comment/1/del", nil).Expect(200)
	writer.JSON("/article/1/comment/1/restore", nil).Expect(409)
	deleteAndUndo(1).Expect(409)
	b.ExpectConsistent()
}

func TestEachDeletionKeepsItsUndo(t *testing.T) {
	t.Parallel()
	b, writer := populated(t)
	say(writer, "Second")
	writer.Form("/article/1/comment/1/del").Expect(303)
	assert.Equal(t, 2, writer.HTMX().Form("/article/1/comment/2/del").Lacks("No comments").Find(undoForm).Length())
	say(writer, "Third")
	writer.Form("/article/1/comment/1/restore").Expect(303)
	assert.Equal(t, 1, writer.Get("/article/1-rain").Find(undoForm).Length())
	b.Visitor().Form("/article/1/comment/3/del").Expect(403).Has("no cookie")
	b.Clock.Advance(blog.UndoWindow)
	b.Settle()
	assert.NotContains(t, fmt.Sprint(b.Raw.HGetAll(t.Context(), "user:2").Val()), "withdrawn")
}

func TestTheAuthorsUndoStaysOnTheArticle(t *testing.T) {
	t.Parallel()
	b, _ := populated(t)
	author := b.Author()
	for range blog.CommentsPerPage {
		say(author, "Later")
	}
	deleted := author.HTMX().Form("/article/1/comment/1/del").Expect(200)
	assert.Equal(t, "/article/1-rain?deleted=1#comment-1", deleted.Header.Get("HX-Replace-Url"))
	assert.Equal(t, "comment-2", deleted.Find(".deleted-comment").Prev().AttrOr("id", ""))
	restored := author.Form(deleted.Find(undoForm).AttrOr("action", "")).Expect(303)
	assert.Equal(t, "/article/1-rain?comments=2#comment-1", restored.Header.Get("Location"))
}

func TestTheLinkOfACommentThatIsNotShownLeadsToTheArticle(t *testing.T) {
	t.Parallel()
	b, writer := populated(t)
	say(writer, strings.Repeat("https://a.test ", 3))
	writer.JSON("/article/1/comment/1/del", nil).Expect(200)
	for _, id := range []string{"1", "2", "99"} {
		assert.Equal(t, "/article/1-rain#rd-missing", b.Visitor().Get("/article/1/comment/"+id).Header.Get("Location"))
	}
	b.API().JSON("/api/admin/article/1/retract", nil).Expect(200)
	b.Visitor().Get("/article/1/comment/1").Expect(404).Lacks("rain")
}

func TestAnEditThatIsHeldAgainIsNotCalledRemoved(t *testing.T) {
	t.Parallel()
	b, writer := populated(t)
	postOn(b.Visitor(), "parentId", "1").Expect(200)
	writer.HTMX().Form("/article/1/comment/1/edit", "content", strings.Repeat("https://a.test ", 3)).
		Has("Awaiting approval").Lacks("removed")
	b.Visitor().Get("/article/1-rain").Has("hidden until").Lacks("removed", "a.test")

	b.API().JSON("/admin/comment/1/spam", nil).Expect(200)
	writer.WithoutScripts().Get("/article/1-rain").Lacks("removed")
	b.Visitor().Get("/article/1-rain").Has("was removed", "a removed comment")
}
