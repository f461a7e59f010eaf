package publish

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/store/storetest"
)

type desk struct {
	*Service
	db *storetest.DB
	t  *testing.T
}

func newDesk(t *testing.T) desk {
	t.Parallel()
	db := storetest.New(t)
	return desk{&Service{Store: db.Store, Now: db.Now}, db, t}
}

func (d desk) must(saved Saved, err error) Saved {
	d.t.Helper()
	require.NoError(d.t, err)
	return saved
}

func (d desk) add(in Input) Saved            { return d.must(d.Add(d.t.Context(), in)) }
func (d desk) edit(id int64, in Input) Saved { return d.must(d.Edit(d.t.Context(), id, in)) }

func TestActionsFromEachStatusAndTheirRepeats(t *testing.T) {
	d := newDesk(t)
	const refused = -1
	// The columns are the status before: draft, published, trashed, scheduled.
	for action, results := range map[Action][4]blog.Status{
		Publish: {1, 1, refused, 3}, Retract: {0, 0, refused, 0}, Trash: {2, 2, 2, 2},
		Restore: {0, refused, 0, refused}, Pin: {0, 1, 2, 3}, Unpin: {0, 1, 2, 3},
	} {
		for before, want := range results {
			in := Input{Title: new("Rain"), Status: new(blog.Status(before))}
			if *in.Status == blog.Scheduled {
				in.IssueTime = new(d.db.Time.Add(time.Hour))
			}
			id := d.add(in).ID
			first, err := d.Act(t.Context(), id, action)
			if want == refused {
				_ = storetest.RequireKind(t, blog.Refused, err)
				continue
			}
			require.NoError(t, err)
			assert.Equal(t, want, first.Status, "%s from %d", action, before)
			again, err := d.Act(t.Context(), id, action)
			require.NoError(t, err)
			assert.Equal(t, first.Document, again.Document)
		}
	}
}

func TestTheFirstIssueTimeAndAddressAreKept(t *testing.T) {
	d := newDesk(t)
	id := d.add(Input{Title: new("Draft")}).ID
	d.db.Advance(time.Hour)
	issued := d.db.Time
	d.edit(id, Input{Title: new("Rain"), Status: new(blog.Published)})
	for _, action := range []Action{Pin, Retract, Publish, Trash, Restore, Publish} {
		d.db.Advance(time.Hour)
		_, err := d.Act(t.Context(), id, action)
		require.NoError(t, err)
		saved := d.edit(id, Input{Title: new(string(action)), IssueTime: &time.Time{}})
		assert.Equal(t, issued, saved.IssueTime)
		assert.Equal(t, "rain", saved.Slug)
	}
}

func TestAStaleVersionIsRefusedButARetryIsNot(t *testing.T) {
	d := newDesk(t)
	opened := d.add(Input{Title: new("Rain")})
	in := Input{Content: new("<p>new</p>"), Version: &opened.Version,
		IssueTime: new(d.db.Time.Add(time.Millisecond).In(time.FixedZone("", 9*3600)))}
	saved := d.edit(opened.ID, in)
	assert.Equal(t, saved, d.edit(opened.ID, in))
	_, err := d.Edit(t.Context(), opened.ID, Input{Content: new("<p>old</p>"), Version: &opened.Version})
	assert.ErrorIs(t, err, blog.ErrStale)
	assert.Equal(t, "<p>new</p>", d.db.Do(t, "GET", "article:content:1"))
}

func TestAScheduledArticleIsPublishedOnceWithItsOwnDate(t *testing.T) {
	d := newDesk(t)
	due := d.db.Time.Add(time.Minute)
	id := d.add(Input{Title: new("Rain"), Status: new(blog.Published), IssueTime: &due}).ID
	_, err := d.Edit(t.Context(), id, Input{IssueTime: &time.Time{}})
	_ = storetest.RequireKind(t, blog.Invalid, err)
	require.NoError(t, d.PublishDue(t.Context()))
	_, err = d.Store.PublicArticle(t.Context(), id)
	require.ErrorIs(t, err, blog.ErrMissing)

	d.db.Advance(time.Hour)
	var instances sync.WaitGroup
	for range 4 {
		instances.Go(func() { assert.NoError(t, d.PublishDue(t.Context())) })
	}
	instances.Wait()
	article, err := d.Store.PublicArticle(t.Context(), id)
	require.NoError(t, err)
	assert.Equal(t, due, article.IssueTime)
	assert.Equal(t, int64(2), article.Version)
}

func TestEditsThatWaitedWhileAnArticleWentOutKeepItsAddressUnlessTheyChoseOne(t *testing.T) {
	d := newDesk(t)
	for typed, want := range map[string]string{"": "rain", "sleet": "sleet"} {
		id := d.add(Input{Title: new("Rain"), Status: new(blog.Scheduled), IssueTime: new(d.db.Time.Add(time.Minute))}).ID
		waiting := d.must(d.Autosave(t.Context(), id, Input{Title: new("Snow"), Slug: &typed}))
		d.db.Advance(time.Hour)
		require.NoError(t, d.PublishDue(t.Context()))
		updated := d.edit(id, Input{EditsVersion: &waiting.EditsVersion})
		assert.Equal(t, "Snow", updated.Title)
		assert.Equal(t, want, updated.Slug)
	}
}

func TestATagIsRespelledOnlyByItsOnlyArticle(t *testing.T) {
	d := newDesk(t)
	id := d.add(Input{Title: new("A"), Tags: &[]string{"redis"}}).ID
	assert.Equal(t, []string{"Redis"}, d.edit(id, Input{Tags: &[]string{"Redis"}}).Tags)
	assert.Equal(t, []string{"Redis"}, d.add(Input{Title: new("B"), Tags: &[]string{"REDIS"}}).Tags)
	assert.Equal(t, []string{"Redis"}, d.edit(id, Input{Tags: &[]string{"redis"}}).Tags)
}

func TestInputPastALimitIsRefusedAndChangesNothing(t *testing.T) {
	d := newDesk(t)
	long := func(length int) *string { return new(strings.Repeat("雨", length)) }
	var tags []string
	for i := range blog.MaxTags + 1 {
		tags = append(tags, fmt.Sprint(i))
	}
	for _, c := range []struct {
		field, message string
		in             Input
	}{
		{"title", "invalid.emptyArticle", Input{Title: new(" \x00"), Content: new("<p> </p>")}},
		{"title", "invalid.tooLong", Input{Title: long(blog.MaxTitle + 1)}},
		{"author", "invalid.tooLong", Input{Options: func(o *blog.Options) { o.Author = *long(blog.MaxName + 1) }}},
		{"slug", "invalid.tooLong", Input{Slug: long(blog.MaxSlug + 1)}},
		{"tags", "invalid.tooManyTags", Input{Tags: &tags}},
		{"content", "invalid.tooLarge", Input{Content: long(blog.MaxBodyBytes/3 + 1)}},
		{"status", "invalid.status", Input{Status: new(blog.Status(4))}},
		{"issueTime", "invalid.scheduleNeedsTime", Input{Title: long(1), Status: new(blog.Scheduled)}},
	} {
		_, err := d.Add(t.Context(), c.in)
		require.Error(t, err)
		assert.Equal(t, c.field+": "+c.message, err.Error())
	}
	assert.Equal(t, []any{"schema:version"}, d.db.Do(t, "KEYS", "*"))

	assert.Len(t, d.add(Input{Title: long(blog.MaxTitle), Tags: new(tags[1:])}).Tags, blog.MaxTags)
	assert.Equal(t, "ab", d.add(Input{Content: new("<p>a\x00\x1bb</p>")}).Summary)
}
