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

// Comment is a reader's or the author's remark on an article.
type Comment struct {
	ID        int64
	ArticleID int64
	ParentID  int64 // 0 unless it is a reply
	UserID    int64
	UserName  string
	Content   string // plain text, as typed
	Status    CommentStatus
	ByAuthor  bool
	Created   time.Time
	LikeCount int64
	Depth     int  // how far a reply is indented
	Liked     bool // by whoever it was loaded for
}
