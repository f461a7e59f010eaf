package publish

import (
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/redink/internal/blog"
	"example.com/redink/store"
)

// Renaming is what a change of a tag's name comes to.
type Renaming struct {
	From, To blog.Tag // as they are beforehand; To has the name that the articles get
}

// IsMerge reports whether the new name already belongs to another tag.
func (r Renaming) IsMerge() bool { return r.From.Slug != r.To.Slug && r.To.Count > 0 }

// PlanRename checks a tag's new name, and changes nothing. A tag that has already been given that name
// is not missing, so that a repeat succeeds.
func (s *Service) PlanRename(ctx context.Context, slug, typed string) (plan Renaming, err error) {
	name, err := tagName(typed)
	if err == nil {
		plan.From, err = s.Store.Tag(ctx, slug)
	}
	if err == nil {
		plan.To, err = s.Store.Tag(ctx, blog.TagSlug(name))
	}
	if !plan.IsMerge() {
		plan.To.Name = name
	}
	if err != nil || plan.From.Count > 0 {
		return plan, err
	}
	moved, err := s.Store.MovedTag(ctx, slug)
	if err == nil && moved != plan.To.Slug {
		err = blog.ErrMissing
	}
	return plan, err
}

// RenameTag carries out a plan, and returns how many articles it changed. A repeat finishes one that was interrupted.
func (s *Service) RenameTag(ctx context.Context, plan Renaming) (int, error) {
	// The redirect comes first, since it is followed only once the old tag has no published post.
	if err := s.Store.MoveTag(ctx, plan.From.Slug, plan.To.Name); err != nil {
		return 0, err
	}
	return s.retagAll(ctx, plan.From.Slug, func(tags []string) ([]string, error) {
		renamed := slices.Clone(tags)
		if i := slices.IndexFunc(tags, hasSlug(plan.From.Slug)); i >= 0 {
			renamed[i] = plan.To.Name
		}
		return blog.CleanTags(renamed)
	})
}

// DeleteTag takes a tag off every article, and returns how many had it.
func (s *Service) DeleteTag(ctx context.Context, slug string) (int, error) {
	return s.retagAll(ctx, slug, withoutTag(slug))
}

// tagName checks the name of one tag. The editor would take one with a separator for two.
func tagName(typed string) (string, error) {
	name, err := blog.RequiredLine("name", typed, blog.MaxTag)
	if err == nil && !slices.Equal(blog.SplitTags(name), []string{name}) {
		err = blog.InvalidField("name", "tags.oneName")
	}
	return name, err
}

// retagging gives an article's new tags, leaving its argument alone.
type retagging func(tags []string) ([]string, error)

func hasSlug(slug string) func(string) bool {
	return func(name string) bool { return blog.TagSlug(name) == slug }
}

func withoutTag(slug string) retagging {
	return func(tags []string) ([]string, error) {
		return slices.DeleteFunc(slices.Clone(tags), hasSlug(slug)), nil
	}
}

func withTag(name string) retagging {
	return func(tags []string) ([]string, error) { return blog.CleanTags(append(slices.Clone(tags), name)) }
}

// concurrentSaves lets Redis sync several of a long run of saves to disk at once.
const concurrentSaves = 8

// retagAll takes the unpublished edits first, so that an Update meanwhile cannot bring the tag back unseen.
func (s *Service) retagAll(ctx context.Context, slug string, alter retagging) (int, error) {
	var mutex sync.Mutex
	changed := map[int64]bool{}
	retagEach := func(ids []int64, err error) error {
		if err != nil {
			return err
		}
		return forEach(ctx, ids, func(id int64) error {
			differs, err := s.retag(ctx, id, alter)
			if differs {
				mutex.Lock()
				defer mutex.Unlock()
				changed[id] = true
			}
			return err
		})
	}
	err := retagEach(s.Store.EditedIDs(ctx))
	if err == nil {
		err = retagEach(s.Store.TaggedIDs(ctx, slug))
	}
	return len(changed), err
}

// forEach changes many articles in no order, and stops at the first failure. One that has gone is none.
func forEach(ctx context.Context, ids []int64, change func(id int64) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(concurrentSaves)
	for _, id := range ids {
		if running.Err() != nil {
			break
		}
		group.Go(func() error {
			if err := change(id); !blog.IsKind(err, blog.Missing) {
				return err
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// retag changes the tags of an article and of its unpublished edits. Filing is not writing, so the
// modified time and the revisions stay.
func (s *Service) retag(ctx context.Context, id int64, alter retagging) (changed bool, err error) {
	err = untilFresh(func() error {
		before, err := s.Store.Article(ctx, id)
		if err != nil {
			return err
		}
		after := before
		if after.Tags, err = alter(before.Tags); err != nil {
			return err
		}
		editsChanged, err := s.retagEdits(ctx, after, alter)
		changed = changed || editsChanged
		if err != nil || slices.Equal(before.Tags, after.Tags) {
			return err
		}
		after.Version++
		_, err = s.Store.SaveArticle(ctx, store.ArticleChange{Before: &before, After: after})
		changed = changed || err == nil
		return err
	})
	return changed, err
}

func (s *Service) retagEdits(ctx context.Context, live blog.Article, alter retagging) (bool, error) {
	edits, err := s.Store.EditedTags(ctx, live.ID)
	if err != nil || edits.EditsVersion == "" {
		return false, err
	}
	names, err := alter(edits.Names)
	if err != nil || slices.Equal(names, edits.Names) {
		return false, err
	}
	edits.Names = names
	err = s.Store.SetEditedTags(ctx, live.ID, edits, live.Tags)
	return err == nil, err
}
