package comment

import (
	"context"
	"slices"

	"example.com/redink/internal/blog"
	"example.com/redink/store"
)

// Limits on the author's list of words.
const (
	mostWords   = 5000
	longestWord = 200
)

// SetRules checks and stores the author's rules.
func (s *Service) SetRules(ctx context.Context, rules blog.Moderation) error {
	if !slices.Contains([]blog.ModerationMode{blog.HoldSuspicious, blog.HoldFirst, blog.HoldAll}, rules.Mode) {
		return blog.InvalidField("mode", "invalid.moderationMode")
	}
	if len(rules.Words) > mostWords {
		return blog.InvalidField("words", "invalid.tooManyWords", "Limit", mostWords)
	}
	words := []string{}
	for _, typed := range rules.Words {
		word, err := blog.OptionalLine("words", typed, longestWord)
		if err != nil {
			return err
		}
		if word != "" && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	rules.Words = words
	return s.Store.SaveModeration(ctx, rules)
}

// Moderate gives a comment a status on the author's word. Any status can be changed back, until the comment expires.
func (s *Service) Moderate(ctx context.Context, id int64, status blog.CommentStatus) (blog.Comment, error) {
	return s.Store.ChangeComment(ctx, id, store.CommentChange{Status: status, At: s.Now()})
}

// Expire erases what writers deleted and did not restore, and destroys discarded comments that are old, or too many.
func (s *Service) Expire(ctx context.Context) error {
	if err := s.Store.EraseWithdrawn(ctx, s.Now().Add(-blog.UndoWindow)); err != nil {
		return err
	}
	return s.Store.ExpireComments(ctx, s.Now().Add(-blog.DiscardAfter))
}
