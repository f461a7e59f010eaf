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
	Navigation  []Link

	MarkdownBreaks bool // a single line break in Markdown stays one
	LinkCards      bool // other sites may be asked what their pages are
	Podcast        Podcast
	MailServer     MailServer

	Newsletter         bool
	NewsletterPitch    string // invites readers to subscribe
	OnlyMembersComment bool

	Icon string // the path of an uploaded image, or empty
	Appearance
	PreviousLook SettingsForm // the appearance before its last change, if it has had one
	Themes       []Theme      // those that are installed
	// LookVersion changes whenever the appearance, a snippet or an installed theme does.
	LookVersion string

	HeadSnippet, FootSnippet string // the owner's own HTML

	AuthorID      int64 // 0 until the blog is claimed
	AuthorName    string
	AuthorPicture string // as Icon
	AuthorBio     string // plain text
	AuthorLinks   []Link

	Secret string // keys the hashes that stand in for visitors' addresses

	IsHalfRestored bool // a restore has begun and not ended, which leaves the blog without an author
}

// DefaultSettings are those of a blog that nobody has configured.
func DefaultSettings() Settings {
	return Settings{Title: "Redink", Language: "en", Zone: time.UTC, PageSize: 10, LinkCards: true,
		Appearance: Appearance{Theme: DefaultTheme}}
}

// IsClaimed reports whether the blog has an author.
func (s Settings) IsClaimed() bool { return s.AuthorID != 0 }

// MediaNames are the uploaded files that the settings use.
func (s Settings) MediaNames() []string {
	return MediaNames(s.Icon, s.AuthorPicture, s.Podcast.Artwork, s.CustomCSS, s.Logo, s.HeadingFont, s.TextFont)
}
