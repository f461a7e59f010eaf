// Package publish holds the rules of an article's life. Everything that changes one saves through it.
package publish

import (
	"context"
	"reflect"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/markup"
	"example.com/redink/store"
)

// Service saves articles.
type Service struct {
	Store *store.Store
	Now   func() time.Time
}

// Saved is an article as stored, with what the sanitizer took out of it.
type Saved struct {
	store.Document
	Removed []markup.Removal
}

// Add creates an article. A repeat with the same RequestID returns the first result.
func (s *Service) Add(ctx context.Context, in Input) (Saved, error) {
	settings, err := s.Store.Settings(ctx)
	if err != nil {
		return Saved{}, err
	}
	edit, err := s.prepare(ctx, 0, in)
	if err != nil {
		return Saved{}, err
	}
	if edit.body == nil {
		edit.body = &preparedBody{}
	}
	now := s.now()
	doc := store.Document{Article: blog.Article{Version: 1, Author: settings.AuthorName, AllowComment: true, Created: now, Modified: now}}
	if err := edit.applyTo(&doc, now); err != nil {
		return Saved{}, err
	}
	article, err := s.Store.SaveArticle(ctx, store.ArticleChange{After: doc.Article, Body: &edit.body.Body, RequestID: in.RequestID})
	if err == nil && in.RequestID != "" {
		doc, err = s.Store.Document(ctx, article.ID)
	} else {
		doc.Article = article
	}
	return Saved{Document: doc, Removed: edit.body.removed}, err
}

// Edit changes the fields that the input gives. With a Version, it refuses to overwrite a newer one.
func (s *Service) Edit(ctx context.Context, id int64, in Input) (Saved, error) {
	edit, err := s.prepare(ctx, id, in)
	if err != nil {
		return Saved{}, err
	}
	var saved Saved
	var body *blog.Body
	if edit.body != nil {
		body, saved.Removed = &edit.body.Body, edit.body.removed
	}
	saved.Document, err = s.change(ctx, id, in.Version, body, func(doc *store.Document) error {
		return edit.applyTo(doc, s.now())
	})
	return saved, err
}

// Preview returns the article as the input would leave it, with its rendering, and stores nothing.
// An id of 0 stands for a new article.
func (s *Service) Preview(ctx context.Context, id int64, in Input) (blog.Article, string, error) {
	settings, err := s.Store.Settings(ctx)
	doc := store.Document{Article: blog.Article{Author: settings.AuthorName}}
	if err == nil && id != 0 {
		doc, err = s.Store.Document(ctx, id)
	}
	if err != nil {
		return blog.Article{}, "", err
	}
	if in.Content == nil {
		in.Content = &doc.Content
	}
	edit, err := s.prepare(ctx, id, in)
	if err == nil {
		err = edit.applyTo(&doc, s.now())
	}
	if err != nil {
		return blog.Article{}, "", err
	}
	if doc.IssueTime.IsZero() {
		doc.IssueTime = s.now()
	}
	return doc.Article, edit.body.HTML, nil
}

// Rerender rebuilds what readers get from what the author wrote.
func (s *Service) Rerender(ctx context.Context, id int64) error {
	return untilFresh(func() error {
		doc, err := s.Store.Document(ctx, id)
		if err != nil {
			return err
		}
		body, err := s.prepareBody(doc.Content)
		if err == nil {
			_, err = s.Store.SaveArticle(ctx, store.ArticleChange{Before: &doc.Article, After: doc.Article, Body: &body.Body})
		}
		return err
	})
}

// change applies alter to the stored article as one step. A change that alters nothing writes nothing and
// succeeds whatever its version, which makes every request safe to repeat.
func (s *Service) change(ctx context.Context, id int64, version *int64, body *blog.Body, alter func(*store.Document) error) (store.Document, error) {
	var after store.Document
	var isOutdated bool
	err := untilFresh(func() error {
		before, err := s.Store.Document(ctx, id)
		if err != nil {
			return err
		}
		after = before
		if err := alter(&after); err != nil || reflect.DeepEqual(after, before) {
			return err
		}
		if isOutdated = version != nil && *version != before.Version; isOutdated {
			return nil
		}
		if isRewritten(before, after) {
			after.Modified = s.now()
		}
		after.Version++
		after.Article, err = s.Store.SaveArticle(ctx, store.ArticleChange{Before: &before.Article, After: after.Article, Body: body})
		return err
	})
	if isOutdated {
		return store.Document{}, blog.ErrStale
	}
	return after, err
}

// isRewritten tells a change that crawlers should hear of from one of placement, such as pinning.
func isRewritten(before, after store.Document) bool {
	after.Pinned, after.AllowComment, after.AllowShare = before.Pinned, before.AllowComment, before.AllowShare
	return !reflect.DeepEqual(before, after)
}

// mostAttempts is far more than one author's devices and the scheduler can collide.
const mostAttempts = 20

// untilFresh repeats a read and write that lost a race with another write.
func untilFresh(attempt func() error) error {
	var err error
	for range mostAttempts {
		if err = attempt(); !blog.IsKind(err, blog.Stale) {
			break
		}
	}
	return err
}

func (s *Service) now() time.Time { return s.Now().UTC().Truncate(time.Second) }
