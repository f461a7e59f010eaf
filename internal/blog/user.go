package blog

import "time"

// User is the author, or a reader who has liked or commented.
type User struct {
	ID           int64
	Name         string
	Email        string
	PasswordHash string // the author's alone
	Created      time.Time
}

// Viewer is whoever sent a request. The zero value is a visitor without a session.
type Viewer struct {
	UserID   int64
	IsAuthor bool
}

// CanDelete reports whether the viewer may delete the comment.
func (v Viewer) CanDelete(comment Comment) bool {
	return v.IsAuthor || v.UserID != 0 && v.UserID == comment.UserID
}

// Token describes an API token. The secret itself is stored only as a hash.
type Token struct {
	Name    string    `json:"name"`
	Created time.Time `json:"created"`
}
