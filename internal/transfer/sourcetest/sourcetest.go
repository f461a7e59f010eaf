// Package sourcetest records what a reader finds, for tests.
package sourcetest

import "example.com/redink/internal/transfer/source"

// Recorder is a source.Sink that keeps everything.
type Recorder struct {
	URL       string
	About     source.Site
	Lists     []string
	Posts     []source.Post
	Files     []string
	Redirects map[string]string
	Skipped   []Skip
	Warnings  []source.Note
}

// Skip is an item that was passed over.
type Skip struct {
	What string
	Why  source.Note
}

// Site records what is told of the old blog.
func (r *Recorder) Site(site source.Site) { r.URL, r.About = site.URL, site }

// Subscribers records a list.
func (r *Recorder) Subscribers(file string) error {
	r.Lists = append(r.Lists, file)
	return nil
}

// Post records a post.
func (r *Recorder) Post(post source.Post) error {
	r.Posts = append(r.Posts, post)
	return nil
}

// File records an upload.
func (r *Recorder) File(rawURL string) error {
	r.Files = append(r.Files, rawURL)
	return nil
}

// Redirect records an old address.
func (r *Recorder) Redirect(from, to string) {
	if r.Redirects == nil {
		r.Redirects = map[string]string{}
	}
	r.Redirects[from] = to
}

// Skip records an item that was passed over.
func (r *Recorder) Skip(what string, why source.Note) { r.Skipped = append(r.Skipped, Skip{what, why}) }

// Warn records a warning.
func (r *Recorder) Warn(warning source.Note) { r.Warnings = append(r.Warnings, warning) }
