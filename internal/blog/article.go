package blog

import "time"

// Status is where an article stands. The numbers are stored and sent in JSON.
type Status int

// The statuses of an article.
const (
	Draft Status = iota
	Published
	Trashed
	Scheduled
)

// Lengths of the two short forms of an article's text.
const (
	SummaryLength = 64  // characters
	ExcerptLength = 160 // columns
)

// Article is everything about an article except its body, which lists never load.
type Article struct {
	ID           int64
	Version      int64 // grows with each change
	Title        string
	Author       string
	Slug         string
	Tags         []string
	Summary      string
	Excerpt      string
	Status       Status
	Pinned       bool
	AllowComment bool
	AllowShare   bool
	WasPublic    bool // readers may know its address
	Created      time.Time
	Modified     time.Time
	IssueTime    time.Time // zero until first published, or dated by the author
	ReadCount    int64
	LikeCount    int64
	CommentCount int64
}

// IsPublic is the one test that every public page, list and search result passes.
func (a Article) IsPublic() bool { return a.Status == Published }

// Date is the time that the article is shown with.
func (a Article) Date() time.Time {
	if a.IssueTime.IsZero() {
		return a.Modified
	}
	return a.IssueTime
}

// Body is an article's text in its stored forms.
type Body struct {
	Content string // sanitized, as the editor opens it
	HTML    string // rendered for readers
}
