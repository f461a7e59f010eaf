package blog

import (
	"cmp"
	"strings"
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

// IsOut reports whether readers have an article, or will with no further step.
func (s Status) IsOut() bool { return s == Published || s == Scheduled }

// Lengths of the two short forms of an article's text.
const (
	SummaryLength = 64  // characters
	ExcerptLength = 160 // columns
)

// Options are the author's plain choices for an article: texts, numbers and switches. They are stored, read from forms,
// sent in public JSON, kept in revisions and compared as their tags say; label is a key of the message catalogue.
// An article or a revision from before an option existed has its zero value.
type Options struct {
	Author       string `json:"author" label:"revisions.author" limit:"80"`
	Description  string `json:"description" label:"editor.description" limit:"1000"`
	Lang         string `json:"lang" label:"editor.language" limit:"80"` // as the author set it; see Language
	Pinned       bool   `json:"istop" label:"editor.pin"`
	AllowComment bool   `json:"allowComment" label:"editor.allowComment"`
	AllowShare   bool   `json:"allowShare" label:"editor.allowShare"`
	Access       Access `json:"access" label:"access.label" limit:"20"`
	Password     string `json:"password" label:"access.password" limit:"255"` // never in public JSON

	Series        string `json:"series" label:"option.series" limit:"80"`
	SeriesOrder   int64  `json:"seriesOrder" label:"option.seriesOrder" limit:"9999"` // 0 lets the date decide
	TranslationOf int64  `json:"translationOf" label:"option.translationOf" limit:"9007199254740991"`
}

// NewArticle is what an article is before anything is chosen for it.
func NewArticle(author string) Article {
	return Article{Options: Options{Author: author, AllowComment: true, Access: ForEveryone}, Format: HTML}
}

// Byline names who wrote an article. An empty Author means the blog's.
func (o Options) Byline(settings Settings) string { return cmp.Or(o.Author, settings.AuthorName) }

// Article is everything about an article except its body, which lists never load.
// The tags name fields of its hash. Those without one have a spelling of their own there, or belong to the scripts.
type Article struct {
	Options
	ID           int64
	Version      int64  `redis:"version"` // grows with each change
	GUID         string `redis:"guid"`    // its id in feeds, which outlives any change of address
	Title        string `redis:"title"`
	TitleKey     string `redis:"titleKey"` // by which links find the title; see TitleKey
	Basis        string `redis:"basis"`    // a digest of the original's words as they were translated
	Slug         string `redis:"slug"`
	CustomSlug   bool   `redis:"customSlug"` // the author chose it, so it does not follow the title
	IsPage       bool   // it stands alone at /{slug}, outside lists and feeds
	Format       Format `redis:"format"`
	Cover        Cover
	GuessedLang  string   `redis:"guessedLang"`
	Media        []string // the uploaded files that it uses
	Tags         []string
	Summary      string    `redis:"content"`
	Excerpt      string    `redis:"excerpt"`
	FirstImage   string    `redis:"firstImage"` // the address of the first one in its text
	Lead         Cover     // the first picture in its text
	Audio        string    `redis:"audio"`   // the URL of the first recording in its text
	Minutes      int       `redis:"minutes"` // that it takes to read
	Status       Status    `redis:"status"`
	WasPublic    bool      `redis:"wasPublic"` // readers may know its address
	Created      time.Time `redis:"created"`
	Modified     time.Time `redis:"modified"`
	IssueTime    time.Time `redis:"issueTime"` // zero until first published, or dated by the author
	ReadCount    int64
	LikeCount    int64
	CommentCount int64
}

// Cover is an article's leading image. Only an uploaded one has a known size and copies.
type Cover struct {
	URL    string `json:"address"`
	Srcset string `json:"srcset,omitempty"`
	Width  int    `json:"width,omitempty"`
	Height int    `json:"height,omitempty"`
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

// Picture is the image that stands for the article in lists and cards. Its URL may be empty.
func (a Article) Picture() Cover { return cmp.Or(a.Cover, a.Lead) }

// SocialPicture is Picture for other sites, which take any image rather than none, but no SVG.
func (a Article) SocialPicture() Cover {
	for _, picture := range []Cover{a.Cover, a.Lead, {URL: a.FirstImage}} {
		if picture.URL != "" && !strings.HasSuffix(picture.URL, ".svg") {
			return picture
		}
	}
	return Cover{}
}

// IsNote reports whether the article is shown whole in lists, without a headline.
func (a Article) IsNote() bool { return a.Title == "" && !a.IsPage }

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
	Preview  string    // likewise, of what stands above the divider; empty without one
	Renderer int       // the version of the renderer that made HTML and Outline

	// These are known only of a body that is being saved.
	Links       []string          // the LinkKey of each link that may lead to an article
	AwaitsCards bool              // some of its link cards need a job
	Alts        map[string]string // of the uploaded pictures that have none in the library yet
}
