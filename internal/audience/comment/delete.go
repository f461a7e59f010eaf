package comment

import (
	"context"

	"example.com/redink/internal/blog"
)

// Delete deletes a comment under a public article so that Restore can bring it back, and returns it.
// A writer has blog.UndoWindow for that, after which their words are erased.
func (s *Service) Delete(ctx context.Context, viewer blog.Viewer, articleID, id int64) (blog.Comment, error) {
	comment, err := s.under(ctx, viewer, articleID, id)
	switch {
	case err != nil:
		return comment, err
	case viewer.Owns(comment):
		return s.Store.WithdrawComment(ctx, id, s.Now())
	case viewer.Can(blog.Moderate):
		return s.Moderate(ctx, id, blog.Deleted)
	case comment.Status != blog.Approved:
		return blog.Comment{}, blog.ErrMissing
	}
	return blog.Comment{}, errNotOwn
}

// Erase is Delete, except that a writer's own words go at once.
func (s *Service) Erase(ctx context.Context, viewer blog.Viewer, articleID, id int64) error {
	if comment, err := s.under(ctx, viewer, articleID, id); err == nil && viewer.Owns(comment) {
		return s.Store.EraseComment(ctx, id, s.Now())
	}
	_, err := s.Delete(ctx, viewer, articleID, id)
	return err
}

// Restorable returns a deleted comment that the viewer can bring back.
func (s *Service) Restorable(ctx context.Context, viewer blog.Viewer, articleID, id int64) (blog.Comment, error) {
	comment, err := s.under(ctx, viewer, articleID, id)
	if err == nil && !viewer.CanRestore(comment) {
		return blog.Comment{}, blog.ErrMissing
	}
	return comment, err
}

var errCannotRestore = blog.Refusal("error.cannotRestoreComment")

// Restore undoes the viewer's Delete. It is safe to repeat.
func (s *Service) Restore(ctx context.Context, viewer blog.Viewer, articleID, id int64) (blog.Comment, error) {
	comment, err := s.under(ctx, viewer, articleID, id)
	switch {
	case err != nil:
		return comment, err
	case !viewer.CanDelete(comment):
		return blog.Comment{}, blog.ErrMissing
	case comment.Status != blog.Deleted:
	case !viewer.CanRestore(comment):
		return blog.Comment{}, errCannotRestore
	case comment.IsWithdrawn:
		comment, err = s.Store.RestoreComment(ctx, id, s.Now())
	default:
		comment, err = s.Moderate(ctx, id, comment.DeletedFrom)
	}
	return comment.AsWriterSees(), err
}
