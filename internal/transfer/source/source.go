// Package source is the common form into which each importer reads another blog.
package source

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
)

// Input is what a reader reads: one file of FS, or for a site of many files, all of it.
type Input struct {
	FS   fs.FS
	File string         // "." for the whole folder
	Zone *time.Location // of dates that name none, where the source does not say
	// HasOtherParts is true of one export among several, which may each hold a part of one blog.
	HasOtherParts bool
	// ToolAbove is a file in a folder above FS which shows that a tool with unknown rules managed it.
	ToolAbove string
	// IsOwnMarkdown means that files outside any generator's site were written for this blog, and are not converted.
	IsOwnMarkdown bool
}

// Reader gives each item of the input to the sink, one at a time, and stops at the sink's first error.
// It writes nothing, and is run twice: first to find any fault, then to import.
type Reader func(ctx context.Context, in Input, sink Sink) error

// Sink receives what a reader finds. Every item of the source reaches it as a post, a file or a skip.
type Sink interface {
	// Site tells of the old blog, before its posts.
	Site(Site)
	Post(Post) error
	// File names an upload of the old blog by its address, whether or not a post uses it.
	File(rawURL string) error
	// Redirect keeps an old address that is no post's, such as that of a feed or a category. To is a path in this blog.
	Redirect(from, to string)
	Skip(what string, why Note)
	// Warn tells of a sign that posts which look public were not, where the source does not say which.
	Warn(Note)
	// Subscribers names a CSV file of the input that lists the old blog's subscribers.
	Subscribers(file string) error
}

// Site is what the source tells of the old blog. Any of it may be empty.
type Site struct {
	URL             string // such as https://example.com/blog
	Title, Language string
	Zone            *time.Location
	// Serves reports whether readers could download a file of the input that is no picture, recording or document.
	Serves func(file string) bool
	// FileHosts are the servers of the service on which the blog kept its uploads.
	FileHosts []string
	// Caveat is something that holds for all its posts, and that the author should know.
	Caveat Note
}

// Post is an article or a page of the old blog.
type Post struct {
	// Key tells it from every other post of any blog, and is the same in a later export.
	Key string
	// File is where it was read. Relative addresses of images start from its folder.
	File string
	// GUID is the id that the old feed gave it.
	GUID string

	Title       string
	Slug        string // decoded
	Author      string
	Description string
	Cover       string
	Lang        string
	Tags        []string
	Text        string
	Format      blog.Format

	// These two are left out of a digest while empty, so that a post of an earlier release's import keeps its own.
	Access   blog.Access `json:",omitempty"`
	Password string      `json:",omitempty"`

	// A digest leaves these out, since an import files a post by them whether or not its text is saved.
	Series      SeriesPart  `json:"-"`
	Translation Translation `json:"-"`

	// Status is Published only for what all whom Access names could read. A future Published time schedules it.
	Status       blog.Status
	IsPage       bool
	Pinned       bool
	AllowComment bool
	AllowShare   bool
	Created      time.Time // each of these is zero if unknown
	Published    time.Time
	Modified     time.Time

	// Doubt is a sign, found beside its text, that it is not for everyone although its Status says so.
	Doubt Note `json:"-"`

	// Zone is that in which readers saw its date, if the date itself shows it.
	Zone *time.Location `json:"-"`

	// OldURLs are absolute or start at the root, such as /2021/01/10/tea/ or /?p=9. The main one is first.
	OldURLs  []string
	Comments []Comment
	// Notes are what the author should know, such as that it holds a shortcode. A draft's first says why it is one.
	Notes []Note
}

// IsExported reports whether Redink wrote the post's file, which then names the article by its GUID.
func (p Post) IsExported() bool { return p.GUID != "" && p.Key == "guid:"+p.GUID }

// Comment is a comment on a Post.
type Comment struct {
	Key       string // unique within the post
	ParentKey string
	Name      string
	Email     string
	Text      string // in the light formatting of this blog's comments, not HTML
	Status    blog.CommentStatus
	ByAuthor  bool
	Created   time.Time
}

// Note is a message of the catalogue.
type Note struct {
	Message string
	Args    []any
}

// Say makes a Note of a key and its name and value pairs.
func Say(message string, args ...any) Note { return Note{Message: message, Args: args} }

// In words the note, and any note among its values.
func (n Note) In(locale *i18n.Locale) string {
	args := slices.Clone(n.Args)
	for i, arg := range args {
		if inner, ok := arg.(Note); ok {
			args[i] = inner.In(locale)
		}
	}
	return locale.T(n.Message, args...)
}

// Problem is a fault in a file that stops the whole import before anything is written.
type Problem struct {
	File  string
	Line  int // 0 if the fault has none
	Cause Note
}

// In words the problem.
func (p *Problem) In(locale *i18n.Locale) string {
	if p.File == "" {
		return p.Cause.In(locale)
	} else if p.Line == 0 {
		return fmt.Sprintf("%s: %s", p.File, p.Cause.In(locale))
	}
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Cause.In(locale))
}

func (p *Problem) Error() string { return p.In(i18n.For("en")) }
