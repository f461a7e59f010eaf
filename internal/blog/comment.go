package blog

import "time"

// CommentStatus says who can see a comment. Only approved comments are public.
type CommentStatus string

// The statuses of a comment.
const (
	Pending  CommentStatus = "pending"
	Approved CommentStatus = "approved"
	Spam     CommentStatus = "spam"
	Deleted  CommentStatus = "deleted"
)

// CommentsPerPage is how many comments an article's page holds.
const CommentsPerPage = 20

// EditWindow is how long a reader may edit a comment.
const EditWindow = 30 * time.Minute

// UndoWindow is how long a writer may undo the deletion of a comment, before its words are erased.
const UndoWindow = 10 * time.Minute

// Comment is a reader's or the author's remark on an article.
type Comment struct {
	ID        int64
	ArticleID int64
	ParentID  int64 // 0 unless it is a reply
	RootID    int64 // the comment that began its conversation
	UserID    int64 // 0 once its writer has erased everything, or for an imported one
	UserName  string
	Content   string // as typed
	Status    CommentStatus
	ByAuthor  bool
	Created   time.Time
	Edited    time.Time
	LikeCount int64
	Depth     int // how far a reply is indented

	// These are never public.
	Reason       HoldReason
	IPHash       string // a keyed hash of where it came from
	Email        string
	WantsReplies bool // by mail
	WasAsked     bool // the mail worker has seen that wish
	DeletedFrom  CommentStatus
	IsWithdrawn  bool // deleted by its writer, with its words set aside for an undo

	// These are known only on a page of a thread.
	Liked        bool   // by whoever it was loaded for
	ParentName   string // empty if the parent is not public
	IsParentHeld bool
	IsRootHeld   bool
}

// AsWriterSees hides that a comment was taken for spam, which would only help a spammer try again.
func (c Comment) AsWriterSees() Comment {
	if c.Status == Spam {
		c.Status = Pending
	}
	return c
}

// Owns reports whether the viewer wrote the comment.
func (v Viewer) Owns(comment Comment) bool { return v.UserID != 0 && v.UserID == comment.UserID }

// CanDelete reports whether the viewer may delete the comment.
func (v Viewer) CanDelete(comment Comment) bool { return v.Can(Moderate) || v.Owns(comment) }

// CanRestore reports whether the viewer may undo the comment's deletion. Neither undoes the other's.
func (v Viewer) CanRestore(comment Comment) bool {
	if comment.IsWithdrawn {
		return v.Owns(comment)
	}
	return v.Can(Moderate) && comment.DeletedFrom != "" && comment.Content != ""
}

// CanEdit reports whether the viewer may still change the comment. Nobody edits another's words.
func (v Viewer) CanEdit(comment Comment, now time.Time) bool {
	return v.Owns(comment) && (v.Can(Moderate) || now.Sub(comment.Created) <= EditWindow)
}
