package publish

import (
	"context"
	"errors"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/store"
)

// Action is a change of one click. Its value is the last part of its route.
type Action string

// The actions. Each is safe to repeat.
const (
	Publish Action = "pub"
	Retract Action = "retract"
	Pin     Action = "top"
	Unpin   Action = "unTop"
	Trash   Action = "del"
	Restore Action = "restore"
)

// Actions lists every Action.
var Actions = []Action{Publish, Retract, Pin, Unpin, Trash, Restore}

var (
	errInTrash    = blog.Refusal("error.inTrash")
	errNotInTrash = blog.Refusal("error.notInTrash")
)

// Act applies an action to an article.
func (s *Service) Act(ctx context.Context, id int64, action Action) (Saved, error) {
	return s.change(ctx, id, step{alter: func(doc *store.Document) error {
		switch {
		case action == Pin || action == Unpin:
			doc.Pinned = action == Pin
		case action == Trash:
			doc.Status = blog.Trashed
		case action == Restore && doc.Status != blog.Trashed && doc.Status != blog.Draft:
			return errNotInTrash
		case action != Restore && doc.Status == blog.Trashed:
			return errInTrash
		case action == Publish:
			setStatus(&doc.Article, blog.Published, s.now())
		default:
			doc.Status = blog.Draft
		}
		return nil
	}})
}

// Purge destroys an article that is in the trash.
func (s *Service) Purge(ctx context.Context, id int64) error {
	return untilFresh(func() error {
		article, err := s.Store.Article(ctx, id)
		if err != nil {
			return err
		}
		if article.Status != blog.Trashed {
			return errNotInTrash
		}
		return s.Store.PurgeArticle(ctx, article)
	})
}

// PublishDue publishes the scheduled articles whose time has come. When instances race, one of them
// makes the change and the others find nothing left to do.
func (s *Service) PublishDue(ctx context.Context) error {
	ids, err := s.Store.DueArticleIDs(ctx, s.now())
	for _, id := range ids {
		_, failure := s.change(ctx, id, step{alter: func(doc *store.Document) error {
			setStatus(&doc.Article, doc.Status, s.now())
			return nil
		}})
		if !blog.IsKind(failure, blog.Missing) {
			err = errors.Join(err, failure)
		}
	}
	return err
}

// setStatus lets the article's date decide between published and scheduled.
func setStatus(article *blog.Article, status blog.Status, now time.Time) {
	article.Status = status
	if status != blog.Published && status != blog.Scheduled {
		return
	}
	if article.IssueTime.IsZero() {
		article.IssueTime = now
	}
	if article.IssueTime.After(now) {
		article.Status = blog.Scheduled
		return
	}
	article.Status, article.WasPublic = blog.Published, true
}

// checkPassword refuses to publish an article that nobody could open.
func checkPassword(before, after blog.Article) error {
	isUnopenable := func(a blog.Article) bool {
		return a.Access == blog.ByPassword && a.Password == "" && a.Status.IsOut()
	}
	if isUnopenable(after) && !isUnopenable(before) {
		return blog.InvalidField("password", "access.needsPassword")
	}
	return nil
}
