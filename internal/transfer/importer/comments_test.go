package importer_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/transfer/importer"
)

func TestCommentsKeepTheirStatusAndCauseNoMail(t *testing.T) {
	t.Parallel()
	b, comments := apptest.New(t), ""
	for id, approved := range []string{"1", "0", "spam"} {
		comments += fmt.Sprintf(`<wp:comment><wp:comment_id>%d</wp:comment_id>`+
			`<wp:comment_author_email>a@old.example</wp:comment_author_email>
<wp:comment_content>MARKED-%s</wp:comment_content><wp:comment_approved>%[2]s</wp:comment_approved>`+
			`</wp:comment>`, id+1, approved)
	}
	posts(t, b, saved(t, "a.xml", wxr(post(7, "text", comments))), importer.Options{})

	// Before Settle, which would empty the outbox.
	events := b.Raw.XRange(t.Context(), "event:outbox", "-", "+").Val()
	assert.Len(t, events, 4)
	for _, event := range events {
		assert.Equal(t, "1", event.Values["imported"], event.Values)
	}

	b.Settle()
	for id, want := range []blog.CommentStatus{blog.Approved, blog.Pending, blog.Spam} {
		comment, err := b.Store.Comment(t.Context(), int64(id+1))
		require.NoError(t, err)
		assert.Equal(t, want, comment.Status, comment.Content)
	}
	b.Visitor().Get(b.Stored(1).Path()).Has("MARKED-1").Lacks("MARKED-0", "MARKED-spam")
	b.ExpectConsistent()
}
