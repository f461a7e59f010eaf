package blog

import (
	"cmp"
	"time"
)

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
	Version      int64  // grows with each change
	GUID         string // its id in feeds, which outlives any change of address
	Title        string
	Author       string
	Slug         string
	CustomSlug   bool // the author chose it, so it does not follow the title
	IsPage       bool // it stands alone at /{slug}, outside lists and feeds
	Format       Format
	Description  string
	Cover        Cover
	Lang         string // as the author set it; see Language
	GuessedLang  string
	Media        []string // the uploaded files that it uses
	Tags         []string
	Summary      string
	Excerpt      string
	FirstImage   string // the address of the first one in its text
	Minutes      int    // that it takes to read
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

// Cover is an article's leading image. Only an uploaded one has a known size and copies.
type Cover struct {
	Address string `json:"address"`
	Srcset  string `json:"srcset,omitempty"`
	Width   int    `json:"width,omitempty"`
	Height  int    `json:"height,omitempty"`
}

// Type is how JSON and Redis spell IsPage.
func (a Article) Type() string {
	if a.IsPage {
		return "page"
	}
	return "post"
}

// Blurb is the article in a sentence or two, for lists and search engines.
func (a Article) Blurb() string { return cmp.Or(a.Description, a.Excerpt) }

// IsPublic is the one test that every public page, list and search result passes.
func (a Article) IsPublic() bool { return a.Status == Published }

// Date is the time that the article is shown with.
func (a Article) Date() time.Time {
	if a.IssueTime.IsZero() {
		return a.Modified
	}
	return a.IssueTime
}

// Updated is when what readers see last changed.
func (a Article) Updated() time.Time {
	if a.IssueTime.After(a.Modified) {
		return a.IssueTime
	}
	return a.Modified
}

// Picture is the address of the image that stands for the article elsewhere, or empty.
func (a Article) Picture() string { return cmp.Or(a.Cover.Address, a.FirstImage) }

// Heading is a line of an article's table of contents.
type Heading struct {
	Level int    `json:"level"`
	ID    string `json:"id"`
	Text  string `json:"text"`
}

// Body is an article's text in its stored forms.
type Body struct {
	Content  string    // sanitized, as the editor opens it
	Source   string    // Markdown, if it is written in that
	HTML     string    // rendered for readers
	Outline  []Heading // empty unless the article is long
	Renderer int       // the version of the renderer that made HTML and Outline
}
