package site

import (
	"fmt"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"example.com/redink/internal/blog"
)

// The elements of a thread that an address or the focus can lead to.
const (
	ThreadID         = "rd-thread"
	MissingCommentID = "rd-missing"
)

// ThreadState is what a thread shows because of what the viewer has just done.
type ThreadState struct {
	Focus   string // the id of the element that takes the focus
	deleted []deletedComment
}

// deletedComment is told of where it stood: after so many of the thread's approved comments.
type deletedComment struct {
	blog.Comment
	after int
}

// AddDeleted tells of a comment that the viewer has deleted, which stood after so many approved ones.
func (t *ThreadState) AddDeleted(c blog.Comment, after int) {
	if !slices.ContainsFunc(t.deleted, func(known deletedComment) bool { return known.ID == c.ID }) {
		t.deleted = append(t.deleted, deletedComment{c, after})
	}
}

// PathTo is the address of a comment on this page of the thread, or of the undo that stands in its place.
func (r *Reading) PathTo(c blog.Comment) string {
	path := r.Article.CommentsPath(r.Comments.No)
	if c.Status != blog.Deleted || c.IsWithdrawn { // a writer's undo shows at any address
		return path + "#" + c.Anchor()
	}
	separator := "?"
	if strings.Contains(path, "?") {
		separator = "&"
	}
	return fmt.Sprint(path, separator, "deleted=", c.ID, "#", c.Anchor())
}

// focus gives the element the attributes with which it takes the focus, if it is the one.
func (r *Reading) focus(id string) templ.Attributes {
	if id != r.Thread.Focus {
		return nil
	}
	return templ.Attributes{"tabindex": "-1", "autofocus": true}
}

// deletedBefore lists the deleted comments that stood before the i-th on this page, or past the last.
func (r *Reading) deletedBefore(i int) (found []blog.Comment) {
	for _, deleted := range r.Thread.deleted {
		if r.placeOf(deleted) == i {
			found = append(found, deleted.Comment)
		}
	}
	return found
}

// placeOf is negative for a comment that stood on another page.
func (r *Reading) placeOf(deleted deletedComment) int {
	place := deleted.after - r.Comments.Offset()
	switch {
	case place < 0 || place >= r.Comments.Size && r.Comments.HasNext():
		return -1
	case deleted.DeletedFrom != blog.Approved:
		return 0
	}
	for _, c := range r.Comments.Items {
		if c.Status != blog.Approved {
			place++
		}
	}
	return min(place, len(r.Comments.Items))
}

// gapBefore is the message that marks the i-th comment as a reply whose conversation has lost its first comment,
// or is empty. Without a mark it would seem to answer the one above.
func (r *Reading) gapBefore(i int) string {
	c := r.Comments.Items[i]
	isRoot := func(deleted blog.Comment) bool { return deleted.ID == c.RootID }
	if c.Depth == 0 || c.Status != blog.Approved || slices.ContainsFunc(r.deletedBefore(i), isRoot) {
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
