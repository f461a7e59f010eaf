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

// Manuscript is an article as its author typed it.
type Manuscript struct {
	Title    string
	Format   Format
	Text     string
	Settings *ArticleSettings // nil if only the words are known, as in some revisions
}

// HasWordsOf reports whether two manuscripts differ in no more than their settings.
func (m Manuscript) HasWordsOf(other Manuscript) bool {
	return m.Title == other.Title && m.Format == other.Format && m.Text == other.Text
}

// ArticleSettings are all that an author chooses for an article beside its words and its status.
// Revisions store them, and the API sends them, under these names.
type ArticleSettings struct {
	Slug      string    `json:"slug"` // empty while it follows the title
	Tags      []string  `json:"tags"`
	IssueTime time.Time `json:"issueTime,omitzero"`
	Cover     string    `json:"cover"`
	Type      string    `json:"type"`
	Options
}

// Settings returns what the author has chosen for the article.
func (a Article) Settings() *ArticleSettings {
	settings := &ArticleSettings{
		Options: a.Options, Tags: append([]string{}, a.Tags...), IssueTime: a.IssueTime.UTC(),
		Cover: a.Cover.URL, Type: a.Type(),
	}
	if a.CustomSlug {
		settings.Slug = a.Slug
	}
	return settings
}

// Revision describes a manuscript that has since been overwritten.
type Revision struct {
	ID         string           `json:"id"`
	Title      string           `json:"title"`
	Format     Format           `json:"format"`
	Characters int              `json:"characters"`
	Replaced   time.Time        `json:"replaced"`
	Settings   *ArticleSettings `json:"settings,omitempty"`
}
