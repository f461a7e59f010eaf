package publish

import (
	"context"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/net/html"

	"example.com/redink/internal/blog"
	"example.com/redink/store"
)

// Autosave comes every few seconds, so it keeps a revision only now and then, or when much text goes.
const (
	revisionInterval = 10 * time.Minute
	notableLoss      = 500 // bytes
)

// overwritten picks the manuscripts to keep as revisions when after replaces each of olds.
func (s *Service) overwritten(ctx context.Context, always bool, after store.Document, olds ...store.Document) ([]store.Overwritten, error) {
	var keep []store.Overwritten
	next := after.Manuscript()
	for _, doc := range olds {
		old := doc.Manuscript()
		if old == next {
			continue
		}
		if lost := replacedBytes(old.Text, next.Text); !always && lost < notableLoss && 2*lost <= len(old.Text) {
			revisions, err := s.Store.Revisions(ctx, doc.ID)
			if err != nil {
				return nil, err
			}
			since := doc.Created
			if len(revisions) > 0 {
				since = revisions[0].Replaced
			}
			if s.now().Sub(since) < revisionInterval {
				continue
			}
		}
		if old.Text != "" || old.Title != next.Title {
			keep = append(keep, s.asRevision(doc))
		}
	}
	return keep, nil
}

func (s *Service) asRevision(doc store.Document) store.Overwritten {
	return store.Overwritten{Manuscript: doc.Manuscript(), Characters: countCharacters(doc.Content), At: s.now()}
}

// countCharacters leaves out the markup. It builds no tree, which would slow every save of a long article.
func countCharacters(content string) (count int) {
	tokens := html.NewTokenizer(strings.NewReader(content))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken {
			count += utf8.RuneCount(tokens.Text())
		}
	}
	return count
}

// replacedBytes is how much of old lies between the start and the end that it shares with next.
func replacedBytes(old, next string) int {
	for old != "" && next != "" && old[0] == next[0] {
		old, next = old[1:], next[1:]
	}
	for old != "" && next != "" && old[len(old)-1] == next[len(next)-1] {
		old, next = old[:len(old)-1], next[:len(next)-1]
	}
	return len(old)
}

// KeepRevision keeps text that the author is about to give up, such as the loser of two tabs.
func (s *Service) KeepRevision(ctx context.Context, id int64, manuscript blog.Manuscript) error {
	title, err := blog.OptionalLine("title", manuscript.Title, blog.MaxTitle)
	if err != nil {
		return err
	}
	body, err := s.prepareBody(ctx, manuscript.Text, manuscript.Format)
	if err != nil {
		return err
	}
	doc := store.Document{Article: blog.Article{Title: title, Format: body.format}, Content: body.Content, Source: body.Source}
	return s.Store.AddRevision(ctx, id, s.asRevision(doc))
}

// RestoreRevision makes a revision the working copy, and keeps the text that it replaces.
// Readers of a published article see it only after Update.
func (s *Service) RestoreRevision(ctx context.Context, id int64, revisionID string) (Saved, error) {
	old, err := s.Store.Revision(ctx, id, revisionID)
	if err != nil {
		return Saved{}, err
	}
	return s.Autosave(ctx, id, Input{Title: &old.Title, Content: &old.Text, Format: &old.Format, Checkpoint: true})
}

// Discard drops the edits that wait for Update. They stay among the revisions.
func (s *Service) Discard(ctx context.Context, id int64) (store.Document, error) {
	var working store.WorkingCopy
	err := untilFresh(func() (err error) {
		if working, err = s.Store.WorkingCopy(ctx, id); err != nil {
			return err
		}
		keep, err := s.overwritten(ctx, true, working.Live, working.Document)
		if err == nil {
			_, err = s.Store.SaveWaitingEdits(ctx, working, working.Live, keep)
		}
		return err
	})
	return working.Live, err
}
