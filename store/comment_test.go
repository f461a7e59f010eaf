package store_test

import (
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
)

func TestCommentsAndLikesAreStoredUnderTheDocumentedKeys(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.discussed()
	assert.Equal(t, map[string]string{
		"id": "1", "articleId": "1", "parentId": "0", "userId": "1", "userName": "芭蕉", "content": "a < b",
		"status": "approved", "statusTime": "2026-03-14T16:58:27Z", "byAuthor": "0", "created": "2026-03-14T16:58:27Z",
		"likeCount": "1", "path": "9999999998",
	}, f.hash("comment:1"))
	assert.Equal(t, []string{"2", "1"}, f.list("comment:ids:1"))
	assert.Equal(t, []string{"2"}, f.set("article:like:1"))
	assert.Equal(t, []string{"1"}, f.set("comment:like:2"))
	assert.Equal(t, []string{"2"}, f.set("user:comments:2"))
	assert.Subset(t, f.hash("article:1"), map[string]string{"likeCount": "1", "commentCount": "2"})

	for range 2 {
		require.NoError(t, f.EraseComment(t.Context(), 1, f.Time))
		assert.Subset(t, f.hash("comment:1"), map[string]string{"status": "deleted", "content": "", "userName": ""})
		assert.Subset(t, f.hash("article:1"), map[string]string{"likeCount": "1", "commentCount": "1"})
	}
}

func TestAThreadShowsTheNewestConversationFirstAndRepliesUnderTheirParent(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	id := f.published()
	for _, parent := range []int64{0, 0, 1, 1, 3, 5, 6} {
		f.comment(id, parent, 1)
	}
	reading, err := f.Reading(t.Context(), id, blog.Viewer{}, blog.Paging{No: 1, Size: 20})
	require.NoError(t, err)
	var idsAndDepths [][2]int
	for _, comment := range reading.Comments.Items {
		idsAndDepths = append(idsAndDepths, [2]int{int(comment.ID), comment.Depth})
	}
	assert.Equal(t, [][2]int{{2, 0}, {1, 0}, {3, 1}, {5, 2}, {6, 3}, {7, 3}, {4, 1}}, idsAndDepths)
}

func TestConcurrentLikesAndUnlikesKeepTheCountEqualToTheSet(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	id := f.published()
	commentID := f.comment(id, 0, 1)
	f.Do(t, "SET", "user:nextval", 40)
	var group sync.WaitGroup
	for i := range int64(200) {
		// Users up to 10 only like, up to 20 only unlike, and the rest race with themselves.
		user := i%40 + 1
		liked := user <= 10 || user > 20 && i/40%2 == 0
		group.Go(func() {
			_, err := f.SetArticleLike(t.Context(), id, user, liked)
			assert.NoError(t, err)
			_, err = f.SetCommentLike(t.Context(), id, commentID, user, liked)
			assert.NoError(t, err)
		})
	}
	group.Wait()
	for hash, set := range map[string]string{"article:1": "article:like:1", "comment:1": "comment:likers:1"} {
		assert.Equal(t, strconv.Itoa(len(f.set(set))), f.hash(hash)["likeCount"])
		assert.InDelta(t, 20, len(f.set(set)), 10)
	}
	assert.Empty(t, f.Problems(t))
}
