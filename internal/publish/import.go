package publish

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"example.com/redink/internal/blog"
	"example.com/redink/store"
)

// Origin is an imported article's past.
type Origin struct {
	Record   store.ImportRecord // with an ArticleID, that article is replaced if it still has the record's Version
	GUID     string
	Created  time.Time
	Modified time.Time
	OldPaths []string
}

// Import saves an article with the dates and the feed id that it had. Its record and its redirects are
// written in the same step, so an interruption can neither duplicate it nor leave it half done.
// A dry run checks all the same things and writes nothing.
func (s *Service) Import(ctx context.Context, in Input, origin Origin, dryRun bool) (Saved, error) {
	settings, err := s.Store.Settings(ctx)
	if err != nil {
		return Saved{}, err
	}
	edit, err := s.prepare(ctx, origin.Record.ArticleID, in)
	if err != nil {
		return Saved{}, err
	}
	now := s.now()
	change := store.ArticleChange{Body: &edit.body.Body, Import: &origin.Record, OldPaths: origin.OldPaths}
	doc := store.Document{Article: blog.Article{
		GUID: cmp.Or(blog.CleanLine(origin.GUID), uuid.New().URN()), Author: settings.AuthorName,
		Created: past(now, origin.Created, *in.IssueTime, origin.Modified),
	}}
	if origin.Record.ArticleID != 0 {
		before, err := s.Store.Document(ctx, origin.Record.ArticleID)
		if err != nil {
			return Saved{}, err
		}
		if before.Version != origin.Record.Version {
			return Saved{}, blog.Refusal("import.editedSince")
		}
		doc, change.Before, change.Keep = before, &before.Article, []store.Overwritten{{Manuscript: before.Manuscript(), At: now}}
	}
	doc.Version, doc.Modified = doc.Version+1, past(now, origin.Modified, *in.IssueTime)
	if err := edit.applyTo(&doc, now); err != nil {
		return Saved{}, err
	}
	if err := s.settlePageSlug(ctx, &doc.Article); err != nil || dryRun {
		return Saved{Document: doc, Removed: edit.body.removed}, err
	}
	change.After = doc.Article
	doc.Article, err = s.Store.SaveArticle(ctx, change)
	return Saved{Document: doc, Removed: edit.body.removed}, err
}

// past is the first of the times that is known and not in the future, or else now.
func past(now time.Time, times ...time.Time) time.Time {
	for _, t := range times {
		if t.Year() >= 1000 && !t.After(now) {
			return t.UTC().Truncate(time.Second)
		}
	}
	return now
}
