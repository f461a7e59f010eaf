package publish

import (
	"context"
	"reflect"

	"example.com/redink/internal/blog"
	"example.com/redink/store"
)

// step describes one change to a stored article.
type step struct {
	alter         func(*store.Document) error
	body          *blog.Body // the stored forms of the text that alter sets, if it sets one
	version       *int64
	draftVersion  *string
	dateMay       DateMay
	onWorkingCopy bool // it starts from the waiting edits, and takes their place
	isAutosave    bool
	alwaysKeep    bool // overwritten text becomes a revision however recent the last one is
}

func (how step) start(working store.WorkingCopy) store.Document {
	if how.onWorkingCopy {
		return working.Document
	}
	return working.Live
}

func (how step) isOutdated(working store.WorkingCopy) bool {
	return how.version != nil && *how.version != working.Version || how.draftVersion != nil && *how.draftVersion != working.DraftVersion
}

// change applies a step atomically. One that alters nothing writes nothing and succeeds whatever its
// version, which makes every request safe to repeat.
func (s *Service) change(ctx context.Context, id int64, how step) (saved Saved, err error) {
	isOutdated := false
	err = untilFresh(func() error {
		working, err := s.Store.WorkingCopy(ctx, id)
		if err != nil {
			return err
		}
		before := how.start(working)
		saved = Describe(before, working)
		if err := how.alter(&saved.Document); err != nil {
			return err
		}
		if err := s.settlePageSlug(ctx, &saved.Article); err != nil {
			return err
		}
		waits := how.isAutosave && (before.IsPublic() || before.Status == blog.Scheduled)
		if waits {
			saved.Status, saved.WasPublic = before.Status, before.WasPublic
		}
		endsWaiting := how.onWorkingCopy && !waits && working.DraftVersion != ""
		if !endsWaiting && reflect.DeepEqual(saved.Document, before) {
			return s.Store.ConfirmArticle(ctx, working)
		}
		if isOutdated = how.isOutdated(working); isOutdated {
			return nil
		}
		if waits {
			return s.storeWaiting(ctx, working, &saved, how)
		}
		if err := how.dateMay.check(working.Live.Article, saved.Article, s.now()); err != nil {
			return err
		}
		saved.LiveIssueTime = saved.IssueTime
		return s.storeLive(ctx, working, &saved, how)
	})
	if isOutdated {
		return Saved{}, blog.ErrStale
	}
	return saved, err
}

func (s *Service) storeWaiting(ctx context.Context, working store.WorkingCopy, saved *Saved, how step) (err error) {
	var keep []store.Overwritten
	// Until there are waiting edits, nothing is overwritten.
	if working.DraftVersion != "" {
		if keep, err = s.overwritten(ctx, how.alwaysKeep, saved.Document, working.Document); err != nil {
			return err
		}
	}
	saved.DraftVersion, err = s.Store.SaveWaitingEdits(ctx, working, saved.Document, keep)
	saved.Outdated = saved.Outdated && saved.DraftVersion != ""
	return err
}

func (s *Service) storeLive(ctx context.Context, working store.WorkingCopy, saved *Saved, how step) error {
	olds, change := []store.Document{working.Live}, store.ArticleChange{Before: &working.Live.Article, Body: how.body}
	hadWaiting := how.onWorkingCopy && working.DraftVersion != ""
	if hadWaiting {
		olds = append(olds, working.Document)
	}
	if how.onWorkingCopy {
		change.EndsWaiting, saved.DraftVersion = &working.DraftVersion, ""
	}
	saved.Outdated = saved.DraftVersion != "" && working.IsOutdatedBy(saved.Document)
	var err error
	if change.Keep, err = s.overwritten(ctx, how.alwaysKeep || hadWaiting, saved.Document, olds...); err != nil {
		return err
	}
	if isRewritten(working.Live, saved.Document) {
		saved.Modified = s.now()
	}
	saved.Version++
	change.After = saved.Article
	saved.Article, err = s.Store.SaveArticle(ctx, change)
	return err
}

// isRewritten tells a change that crawlers should hear of from that of a switch, such as pinning.
func isRewritten(before, after store.Document) bool {
	for _, option := range append(before.Options.List(), after.Options.List()...) {
		if option.IsSwitch() {
			option.Value.SetZero()
		}
	}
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
