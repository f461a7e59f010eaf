package blog

import (
	"time"
	_ "time/tzdata" // small servers often have no zone files
)

// Settings describe the blog as a whole.
type Settings struct {
	Title       string
	Description string
	Language    string
	Zone        *time.Location
	PageSize    int
	AuthorID    int64 // 0 until the blog is claimed
	AuthorName  string
	Secret      string // keys the hashes that stand in for visitors' addresses
}

// DefaultSettings are those of a blog that nobody has configured.
func DefaultSettings() Settings {
	return Settings{Title: "Redink", Language: "en", Zone: time.UTC, PageSize: 10}
}

// IsClaimed reports whether the blog has an author.
func (s Settings) IsClaimed() bool { return s.AuthorID != 0 }
