package store_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/store/storetest"
)

// fixture fills a store through the rules that the blog itself uses.
type fixture struct {
	*storetest.DB
	t       *testing.T
	publish *publish.Service
}

func newFixture(t *testing.T) *fixture {
	db := storetest.New(t)
	return &fixture{DB: db, t: t, publish: &publish.Service{Store: db.Store, Now: db.Now}}
}

func (f *fixture) published(tags ...string) int64 {
	f.t.Helper()
	saved, err := f.publish.Add(f.t.Context(), publish.Input{
		Title: new("Rain"), Content: new("<p>It rains.</p>"), Status: new(blog.Published), Tags: &tags,
	})
	require.NoError(f.t, err)
	return saved.ID
}

func (f *fixture) act(id int64, action publish.Action) {
	f.t.Helper()
	_, err := f.publish.Act(f.t.Context(), id, action)
	require.NoError(f.t, err)
}

func (f *fixture) draftComment(articleID, parentID, userID int64) blog.Comment {
	return blog.Comment{
		ArticleID: articleID, ParentID: parentID, UserID: userID, UserName: "芭蕉", Content: "a < b",
		Status: blog.Approved, Created: f.Time,
	}
}

func (f *fixture) comment(articleID, parentID, userID int64) int64 {
	f.t.Helper()
	comment, err := f.AddComment(f.t.Context(), f.draftComment(articleID, parentID, userID), "", "")
	require.NoError(f.t, err)
	return comment.ID
}

// discussed makes article 1, tagged Go, with comment 1 by user 1 and its reply 2 by user 2.
// User 2 likes the article and comment 1.
func (f *fixture) discussed() {
	f.t.Helper()
	id := f.published("Go")
	f.comment(id, f.comment(id, 0, 1), 2)
	f.Do(f.t, "SET", "user:nextval", 2)
	_, err := f.SetArticleLike(f.t.Context(), id, 2, true)
	require.NoError(f.t, err)
	_, err = f.SetCommentLike(f.t.Context(), id, 1, 2, true)
	require.NoError(f.t, err)
}

func (f *fixture) hash(key string) map[string]string { return f.Raw.HGetAll(f.t.Context(), key).Val() }
func (f *fixture) list(key string) []string          { return f.Raw.LRange(f.t.Context(), key, 0, -1).Val() }
func (f *fixture) set(key string) []string           { return f.Raw.SMembers(f.t.Context(), key).Val() }
func (f *fixture) keys(pattern string) []string      { return f.Raw.Keys(f.t.Context(), pattern).Val() }

func (f *fixture) score(key, member string) int64 {
	return int64(f.Raw.ZScore(f.t.Context(), key, member).Val())
}

// frontList walks every page of the front list.
func (f *fixture) frontList(pageSize int) (ids []int64) {
	f.t.Helper()
	for no := 1; ; no++ {
		page, err := f.FrontPage(f.t.Context(), blog.Paging{No: no, Size: pageSize})
		require.NoError(f.t, err)
		for _, article := range page.Items {
			ids = append(ids, article.ID)
		}
		if !page.HasNext() {
			require.Len(f.t, ids, page.Total)
			return ids
		}
	}
}
