package store_test

import (
	"fmt"
	"maps"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/store"
)

// operation does one random thing to the store and the same to the model. A new kind is one more row.
type operation struct {
	name   string
	weight int
	run    func(*world)
}

var operations = []operation{
	{"add", 2, (*world).add},
	{"edit", 3, (*world).edit},
	{"act", 8, (*world).actAtRandom},
	{"purge", 3, (*world).purge},
	{"move the clock", 1, (*world).moveClock},
	{"like an article", 4, (*world).likeArticle},
	{"comment or reply", 8, (*world).addComment},
	{"like a comment", 4, (*world).likeComment},
	{"delete a comment", 1, (*world).deleteComment},
	{"moderate", 5, (*world).moderate},
}

func (w *world) release(a *modelArticle) {
	if a.issued.IsZero() {
		a.issued = w.Time
	}
	if a.status = blog.Published; a.issued.After(w.Time) {
		a.status = blog.Scheduled
	}
}

// rewrite changes the article at random, and returns the input that asks for the same.
func (w *world) rewrite(a *modelArticle) publish.Input {
	a.title, a.closed = fmt.Sprint("Title ", w.random.IntN(9)), w.chance(8)
	a.tags = modelTags[w.random.IntN(2) : 1+w.random.IntN(3)]
	in := publish.Input{
		Title: &a.title, Tags: &a.tags,
		Options: func(o *blog.Options) { o.AllowComment = !a.closed },
	}
	if w.chance(3) {
		a.issued = w.Time.Add(time.Duration(w.random.IntN(5)-2) * time.Minute)
		in.IssueTime = &a.issued
	}
	if a.status == blog.Published || a.status == blog.Scheduled {
		w.release(a)
	}
	return in
}

func (w *world) add() {
	status := pick(w, []blog.Status{blog.Draft, blog.Published, blog.Published})
	a := &modelArticle{status: status, likers: map[int64]bool{}}
	in := w.rewrite(a)
	in.Status = &status
	_, err := w.publish.Add(w.t.Context(), in)
	require.NoError(w.t, err)
	w.lastArticle++
	w.articles[w.lastArticle] = a
}

func (w *world) edit() {
	id := w.recent(w.lastArticle)
	var in publish.Input
	if w.articles[id] != nil {
		in = w.rewrite(w.articles[id])
	}
	_, err := w.publish.Edit(w.t.Context(), id, in)
	w.expect(w.articles[id] != nil, err)
}

func (w *world) actAtRandom() {
	id, action := w.recent(w.lastArticle), pick(w, publish.Actions)
	_, err := w.publish.Act(w.t.Context(), id, action)
	a := w.articles[id]
	if a == nil {
		w.expect(false, err)
		return
	}
	switch action {
	case publish.Pin, publish.Unpin:
		w.expect(true, err)
		a.pinned = action == publish.Pin
	case publish.Trash:
		w.expect(true, err)
		a.status = blog.Trashed
	case publish.Restore:
		if w.expect(a.status == blog.Trashed || a.status == blog.Draft, err) {
			a.status = blog.Draft
		}
	case publish.Retract:
		if w.expect(a.status != blog.Trashed, err) {
			a.status = blog.Draft
		}
	case publish.Publish:
		if w.expect(a.status != blog.Trashed, err) {
			w.release(a)
		}
	default:
		w.t.Fatalf("the model does not know the action %q", action)
	}
}

func (w *world) purge() {
	id := w.recent(w.lastArticle)
	if a := w.articles[id]; w.expect(a != nil && a.status == blog.Trashed, w.publish.Purge(w.t.Context(), id)) {
		delete(w.articles, id)
		maps.DeleteFunc(w.comments, func(_ int64, c *modelComment) bool { return c.article == id })
	}
}

func (w *world) moveClock() {
	w.Advance(pick(w, []time.Duration{time.Second, 59 * time.Second, time.Minute}))
	require.NoError(w.t, w.publish.PublishDue(w.t.Context()))
	for _, a := range w.articles {
		if a.status == blog.Scheduled {
			w.release(a)
		}
	}
}

func (w *world) recordLike(likers map[int64]bool, user int64, liked bool, count int64) {
	if likers[user] = true; !liked {
		delete(likers, user)
	}
	require.Len(w.t, likers, int(count))
}

func (w *world) likeArticle() {
	id, user, liked := w.recent(w.lastArticle), w.user(), !w.chance(3)
	if count, err := w.SetArticleLike(w.t.Context(), id, user, liked); w.expect(w.isPublic(id), err) {
		w.recordLike(w.articles[id].likers, user, liked, count)
	}
}

// someComment mostly pairs a comment with its own article.
func (w *world) someComment() (articleID, id int64) {
	id = w.recent(w.lastComment)
	if c := w.comments[id]; c != nil && !w.chance(6) {
		return c.article, id
	}
	return w.recent(w.lastArticle), id
}

func (w *world) addComment() {
	id, parent := w.recent(w.lastArticle), int64(0)
	if w.chance(2) {
		id, parent = w.someComment()
	}
	draft := w.draftComment(id, parent, w.user())
	draft.Status = pick(w, []blog.CommentStatus{blog.Approved, blog.Approved, blog.Pending, blog.Spam})
	_, err := w.AddComment(w.t.Context(), draft, "", "")
	if w.expect(w.isPublic(id) && !w.articles[id].closed && (parent == 0 || w.isVisible(id, parent)), err) {
		w.lastComment++
		w.comments[w.lastComment] = &modelComment{article: id, status: draft.Status, likers: map[int64]bool{}}
	}
}

func (w *world) likeComment() {
	articleID, id := w.someComment()
	user, liked := w.user(), !w.chance(3)
	if count, err := w.SetCommentLike(w.t.Context(), articleID, id, user,
		liked); w.expect(w.isVisible(articleID, id), err) {
		w.recordLike(w.comments[id].likers, user, liked, count)
	}
}

func (w *world) deleteComment() {
	if id := w.recent(w.lastComment); w.expect(w.comments[id] != nil, w.EraseComment(w.t.Context(), id, w.Time)) {
		w.comments[id].status, w.comments[id].erased = blog.Deleted, true
	}
}

func (w *world) moderate() {
	id, status := w.recent(w.lastComment),
		pick(w, []blog.CommentStatus{blog.Approved, blog.Pending, blog.Spam, blog.Deleted})
	_, err := w.ChangeComment(w.t.Context(), id, store.CommentChange{Status: status, At: w.Time})
	if c := w.comments[id]; w.expect(c != nil && (!c.erased || status == blog.Deleted), err) {
		c.status = status
	}
}
