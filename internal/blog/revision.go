package blog

import "time"

// Bounds on an article's revisions, since Redis is memory. The oldest go first.
const (
	MaxRevisions     = 50
	MaxRevisionBytes = 4 << 20 // compressed, in all
)

// Format is the notation that an article is written in.
type Format string

// The formats.
const (
	HTML     Format = "html"
	Markdown Format = "markdown"
)

// Manuscript is an article's words as its author typed them.
type Manuscript struct {
	Title  string
	Format Format
	Text   string
}

// Revision describes a manuscript that has since been overwritten.
type Revision struct {
	ID         string    `json:"id"`
	Title      string    `json:"title"`
	Format     Format    `json:"format"`
	Characters int       `json:"characters"`
	Replaced   time.Time `json:"replaced"`
}
