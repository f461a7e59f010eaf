package comment

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/store"
	"example.com/redink/store/storetest"
)

func newService(t *testing.T) *Service {
	t.Parallel()
	db := storetest.New(t)
	article := blog.Article{Status: blog.Published, Options: blog.Options{AllowComment: true}}
	_, err := db.SaveArticle(t.Context(), store.ArticleChange{After: article})
	require.NoError(t, err)
	return &Service{Store: db.Store, Now: db.Now}
}

func TestBadInputNamesItsField(t *testing.T) {
	s := newService(t)
	for want, in := range map[string]Input{
		"content: invalid.required":  {Content: "\u3000\x00\n", UserName: "A"},
		"content: invalid.tooLong":   {Content: strings.Repeat("雨", blog.MaxComment+1), UserName: "A"},
		"userName: invalid.required": {Content: "hi"},
		"email: invalid.email":       {Content: "hi", UserName: "A", Email: "a"},
		"parentId: error.noParent":   {Content: "hi", UserName: "A", ParentID: 9},
	} {
		in.ArticleID = 1
		_, err := s.Prepare(t.Context(), blog.Viewer{}, in)
		assert.EqualError(t, err, want)
	}
}

func TestACommentIsKeptAsTypedAndDeletedOnlyByItsWriterOrTheAuthor(t *testing.T) {
	s := newService(t)
	const typed = `Map<K,V> m; a && b; say "hi"`
	in, err := s.Prepare(t.Context(), blog.Viewer{},
		Input{ArticleID: 1, Content: typed, UserName: "A", RequestID: "shared"})
	require.NoError(t, err)
	for _, user := range []int64{1, 1, 2} {
		added, err := s.Add(t.Context(), blog.Viewer{UserID: user}, in)
		require.NoError(t, err)
		assert.Equal(t, user, added.ID, "each writer's repeat counts once")
		assert.Equal(t, typed, added.Content)
	}
	for _, stranger := range []blog.Viewer{{}, {UserID: 2}} {
		_, err = s.Delete(t.Context(), stranger, 1, 1)
		assert.True(t, blog.IsKind(err, blog.Forbidden), err)
	}
	for id, viewer := range map[int64]blog.Viewer{1: {UserID: 1}, 2: {UserID: 3, Role: blog.Author}} {
		_, err = s.Delete(t.Context(), viewer, 1, id)
		require.NoError(t, err)
		_, err = s.Visible(t.Context(), blog.Viewer{}, 1, id)
		assert.ErrorIs(t, err, blog.ErrMissing)
	}
}
