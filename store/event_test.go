package store_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/platform/jobs"
	"example.com/redink/store"
)

// expectEvents empties the outbox.
func (f *fixture) expectEvents(want ...string) {
	f.t.Helper()
	var got []string
	note := func(event blog.Event) []jobs.Job {
		got = append(got, fmt.Sprint(event.Type, " ", event.SubjectID))
		return nil
	}
	require.NoError(f.t, f.DispatchEvents(f.t.Context(), []store.Consumer{note}, f.Time))
	assert.Equal(f.t, want, got)
}

func TestAnArticlesLifeAsEvents(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	_, err := f.publish.Add(ctx, publish.Input{Title: new("Draft")})
	require.NoError(t, err)
	_, err = f.publish.Add(ctx, publish.Input{
		Title: new("Later"), Status: new(blog.Published), IssueTime: new(f.Time.Add(time.Hour)),
	})
	require.NoError(t, err)
	f.expectEvents()

	f.Advance(time.Hour)
	require.NoError(t, f.publish.PublishDue(ctx))
	f.expectEvents("article_published 2")
	for _, action := range []publish.Action{publish.Publish, publish.Pin, publish.Retract, publish.Trash} {
		f.act(1, action)
		f.act(1, action)
	}
	f.expectEvents("article_published 1", "article_updated 1", "article_withdrawn 1")
	f.act(2, publish.Trash)
	require.NoError(t, f.publish.Purge(ctx, 2))
	f.expectEvents("article_withdrawn 2")
}

func TestACommentsLifeAsEvents(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	id := f.comment(f.published(), 0, 1)
	f.expectEvents("article_published 1", "comment_added 1")
	change := func(status blog.CommentStatus, edit *store.CommentEdit) {
		_, err := f.ChangeComment(ctx, id, store.CommentChange{Status: status, At: f.Time, Edit: edit})
		require.NoError(t, err)
	}
	change(blog.Pending, &store.CommentEdit{From: blog.Approved, Content: "Again"})
	f.expectEvents("comment_edited 1", "comment_withdrawn 1", "comment_held 1")
	change(blog.Approved, nil)
	change(blog.Approved, nil)
	require.NoError(t, f.EraseComment(ctx, id, f.Time))
	f.expectEvents("comment_approved 1", "comment_withdrawn 1")
}

func TestAnEventThatTwoInstancesReadBecomesJobsOnce(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	f.published()
	owes := func(kind string) store.Consumer {
		return func(event blog.Event) []jobs.Job { return []jobs.Job{{Kind: kind, ID: event.ID}} }
	}
	overtaken := func(event blog.Event) []jobs.Job {
		require.NoError(t, f.DispatchEvents(ctx, []store.Consumer{owes("first"), owes("second")}, f.Time))
		return owes("late")(event)
	}
	require.NoError(t, f.DispatchEvents(ctx, []store.Consumer{overtaken}, f.Time))
	counts, err := f.JobCounts(ctx)
	require.NoError(t, err)
	assert.Equal(t, []blog.JobCount{{Kind: "first", Waiting: 1}, {Kind: "second", Waiting: 1}}, counts)
}
