package site

import (
	"fmt"
	"strings"

	"github.com/a-h/templ"

	"example.com/redink/internal/blog"
)

// The elements of a thread that an address or the focus can lead to.
const (
	ThreadID         = "rd-thread"
	DeletedCommentID = "rd-deleted"
	MissingCommentID = "rd-missing"
)

// ThreadState is what a thread shows because of what the viewer has just done.
type ThreadState struct {
	Focus string // the id of the element that takes the focus
	// Deleted, unless its ID is 0, is told of where it stood: after so many of the thread's approved comments.
	Deleted      blog.Comment
	DeletedAfter int
}

// PathTo is the address of a comment on this page of the thread, or of the undo that stands in its place.
func (r Reading) PathTo(c blog.Comment) string {
	path := r.Article.CommentsPath(r.Comments.No)
	if c.Status != blog.Deleted {
		return path + "#" + c.Anchor()
	}
	separator := "?"
	if strings.Contains(path, "?") {
		separator = "&"
	}
	return fmt.Sprint(path, separator, "deleted=", c.ID, "#", DeletedCommentID)
}

// focus gives the element the attributes with which it takes the focus, if it is the one.
func (r Reading) focus(id string) templ.Attributes {
	if id != r.Thread.Focus {
		return nil
	}
	return templ.Attributes{"tabindex": "-1", "autofocus": true}
}

// deletedAt is the index of the comment before which the deleted one stood, which may be past the last, or -1.
func (r Reading) deletedAt() int {
	switch {
	case r.Thread.Deleted.ID == 0:
		return -1
	case r.Thread.Deleted.DeletedFrom != blog.Approved:
		return 0
	}
	held := 0
	for _, c := range r.Comments.Items {
		if c.Status != blog.Approved {
			held++
		}
	}
	return min(held+r.Thread.DeletedAfter-r.Comments.Offset(), len(r.Comments.Items))
}

// gapBefore is the message that marks the i-th comment as a reply whose conversation has lost its first comment,
// or is empty. Without a mark it would seem to answer the one above.
func (r Reading) gapBefore(i int) string {
	c := r.Comments.Items[i]
	if c.Depth == 0 || c.Status != blog.Approved || i == r.deletedAt() && c.RootID == r.Thread.Deleted.ID {
		return ""
	}
	isOrphan := r.Comments.No == 1
	if i > 0 && r.Comments.Items[i-1].Status == blog.Approved {
		isOrphan = r.Comments.Items[i-1].RootID != c.RootID
	}
	switch {
	case !isOrphan:
		return ""
	case c.IsRootHeld:
		return "comments.gapHeld"
	}
	return "comments.removed"
}

// confirmationNote is the message that tells a writer why replies to a ticked comment are not mailed yet, or is empty.
func (r Reading) confirmationNote(c blog.Comment) string {
	sub, found := r.Form.Subscriptions.At(c.Email)
	switch {
	case !c.WantsReplies || sub.IsOn:
		return ""
	case sub.AskedFor != 0 || !c.WasAsked:
		return "comments.mustConfirm"
	case !found:
		return "comments.notAsked"
	}
	return ""
}
