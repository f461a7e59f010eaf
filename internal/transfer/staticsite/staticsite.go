// Package staticsite reads the posts of a Hugo, Jekyll or Hexo site, or of a repository for Zenn or Qiita.
package staticsite

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"strings"
	"time"

	"example.com/redink/internal/transfer/source"
)

// Read is the source.Reader of one Markdown or HTML file, or of a folder that holds a site or its posts.
func Read(ctx context.Context, in source.Input, sink source.Sink) error {
	in.File, in.Zone = path.Clean(in.File), cmp.Or(in.Zone, time.UTC)
	if _, err := fs.Stat(in.FS, in.File); err != nil {
		return err
	}
	w := walker{in: in, sink: sink, tools: map[string]string{}}
	if err := w.walk(ctx, ".", nil); err != nil {
		return err
	}
	sharingKey := map[string][]*entry{}
	for _, s := range w.sites {
		if err := s.describe(); err != nil {
			return err
		}
		for _, e := range s.entries {
			sharingKey[e.post.Key] = append(sharingKey[e.post.Key], e)
		}
	}
	for _, entries := range sharingKey {
		tellApart(entries)
	}
	w.warnOfGuesses()
	for _, s := range w.sites {
		if err := s.send(ctx, in.FS, sink); err != nil {
			return err
		}
	}
	return nil
}

// describe works out everything about each post but its text, which may link to any of the others.
func (s *site) describe() error {
	if s.generator == unknown {
		s.guessGenerator()
	}
	s.needsDatedNames = s.needsDatedNames || s.generator == jekyll
	s.dialect, s.templates = s.rules(), map[string]expander{}
	s.links, s.bundles = map[string]link{}, map[string]bool{}
	for _, e := range s.entries {
		if e.isBundle() {
			s.bundles[path.Dir(e.file)] = true
		}
	}
	for _, e := range s.entries {
		if err := e.describe(); err != nil {
			return err
		}
	}
	s.groupTranslations()
	s.orderSeries()
	return nil
}

// tellApart adds to a shared key the part of each path that differs, which no folder above them changes.
// A copy of an exported post is thereby a post of its own.
func tellApart(entries []*entry) {
	if len(entries) == 1 {
		return
	}
	common := path.Dir(entries[0].file)
	for _, e := range entries {
		for !within(e.file, common) {
			common = path.Dir(common)
		}
	}
	for i, e := range entries {
		if e.isExported() && i == 0 {
			continue
		}
		e.post.Key = "static:" + strings.TrimPrefix(e.post.Key, "static:") + "|" + strings.TrimPrefix(e.file, common+"/")
	}
}

func (s *site) send(ctx context.Context, fsys fs.FS, sink source.Sink) error {
	if len(s.entries) == 0 {
		return nil
	}
	sink.Site(s.about())
	tags := s.publicTags()
	for _, e := range s.entries {
		if err := ctx.Err(); err != nil {
			return err
		}
		if e.standsForAList() {
			e.redirectStub(sink, tags)
			continue
		}
		doc, err := readDocument(fsys, e.file)
		if err != nil {
			return err
		}
		if err := sink.Post(e.withText(doc.body)); err != nil {
			return err
		}
	}
	s.redirectLists(sink)
	s.warnOfLocks(fsys, sink)
	return nil
}
