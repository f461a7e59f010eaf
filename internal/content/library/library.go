// Package library holds the rules of uploaded files: they live in a folder or a bucket, and Redis describes them.
package library

import (
	"cmp"
	"context"
	"io"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/media"
	"example.com/redink/internal/platform/blob"
	"example.com/redink/internal/platform/outbound"
	"example.com/redink/store"
)

// Service adds and removes files.
type Service struct {
	Store     *store.Store
	Outbound  *outbound.Client
	Now       func() time.Time
	Media     blob.Store
	Dir       string // the media folder; beside a bucket it holds only work in progress
	PublicURL string // of the bucket, with a final slash; empty leaves all serving to the blog
	MaxBytes  int64  // of a file that is not a picture
	// Rerender has an article take up what has been added to a file.
	Rerender func(ctx context.Context, articleID int64) error
}

// Files is where the content is kept.
func (s *Service) Files() media.Files { return media.Files{Store: s.Media, Drafts: blob.Folder(s.Dir)} }

// Add stores a file. The title is its file name. A duplicate returns the first.
func (s *Service) Add(ctx context.Context, title string, r io.Reader) (blog.Media, error) {
	file, err := s.Files().Add(ctx, title, r, s.MaxBytes)
	if err != nil {
		return blog.Media{}, err
	}
	if file, err = s.describe(ctx, title, file); err == nil && file.IsFinished && file.HasWebP {
		_ = s.queueFinishing(ctx, file.Name) // it may be sent again because it was lost; a check finds what stays lost
	}
	return file, err
}

// AddOneOfMany is Add for an import, which does not wait for a picture's smaller copies. A job makes them.
func (s *Service) AddOneOfMany(ctx context.Context, title string, r io.Reader) (blog.Media, error) {
	file, err := s.Files().AddAsItIs(ctx, title, r, s.MaxBytes)
	if err != nil {
		return blog.Media{}, err
	}
	return s.describe(ctx, title, file)
}

func (s *Service) describe(ctx context.Context, title string, file blog.Media) (blog.Media, error) {
	file.Title, file.Created = cmp.Or(cleanTitle(title), file.Name), s.Now()
	file, err := s.Store.AddMedia(ctx, file)
	if err == nil {
		_ = s.queue(ctx, file) // the file is stored, and QueueUnfinished will find it
	}
	return file, err
}

// SetAlt changes the alt text that is offered with a picture. Articles keep their own.
func (s *Service) SetAlt(ctx context.Context, name, typed string) error {
	alt, err := blog.OptionalLine("alt", typed, blog.MaxAlt)
	if err != nil {
		return err
	}
	return s.Store.SetMediaAlt(ctx, name, alt)
}

// cleanTitle drops the folders that some programs send, and joins the accents that macOS splits.
func cleanTitle(title string) string {
	title = title[strings.LastIndexAny(title, `/\`)+1:]
	return blog.Truncate(norm.NFC.String(blog.CleanLine(title)), blog.MaxTitle)
}

// Open returns a file or a copy, and its type. It does not need Redis.
func (s *Service) Open(ctx context.Context, name string) (blob.File, string, error) {
	return s.Files().Open(ctx, name)
}

// PublicAddress is where readers get a file from the bucket itself, or empty if they must not.
// Drawings, PDFs and downloads are safe only with the headers that the blog gives them.
func (s *Service) PublicAddress(name string) string {
	if s.PublicURL == "" {
		return ""
	}
	file := blog.Media{Type: media.TypeOf(name)}
	if file.Kind() == "document" || file.Type == "image/svg+xml" {
		return ""
	}
	return s.PublicURL + name
}

// InUseError refuses to delete a file, and tells what uses it.
type InUseError struct{ Entry blog.MediaEntry }

func (e *InUseError) Error() string { return e.Entry.Name + " is in use" }

// Delete destroys a file, and clears the settings that show it. One that is in use needs force, which with
// the fingerprint of its entry covers only the uses that were seen. Repeating it succeeds.
func (s *Service) Delete(ctx context.Context, name string, force bool, seen string) error {
	if !blog.IsMediaName(name) {
		return blog.ErrMissing
	}
	entry, err := s.Entry(ctx, name)
	switch {
	case blog.IsKind(err, blog.Missing):
		// An earlier attempt may have stopped between Redis and the disk.
	case err != nil:
		return err
	case entry.IsUsed() && (!force || seen != "" && seen != entry.Fingerprint()):
		return &InUseError{Entry: entry}
	}
	// While the bucket is away the file stays in the library, or it would be public and out of the author's reach.
	if _, err := s.Files().Copies(ctx, name); err != nil {
		return err
	}
	if err := s.clearSettings(ctx, name); err != nil {
		return err
	}
	if err := s.Store.DeleteMedia(ctx, name); err != nil {
		return err
	}
	return s.Files().Remove(context.WithoutCancel(ctx), name)
}

func (s *Service) clearSettings(ctx context.Context, name string) error {
	settings, err := s.Store.Settings(ctx)
	if cleared := settings.Without(name); err == nil && len(cleared.Texts) > 0 {
		_, err = s.Store.SaveSettings(ctx, cleared)
	}
	return err
}
