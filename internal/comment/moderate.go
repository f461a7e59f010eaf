package comment

import (
	"context"
	"slices"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/store"
)

// Limits on the author's list of words.
const (
	mostWords   = 5000
	longestWord = 200
)

// SetRules checks and stores the author's rules.
func (s *Service) SetRules(ctx context.Context, rules blog.Moderation) (blog.Moderation, error) {
	if !slices.Contains([]blog.ModerationMode{blog.HoldSuspicious, blog.HoldFirst, blog.HoldAll}, rules.Mode) {
		return rules, blog.InvalidField("mode", "invalid.moderationMode")
	}
	if len(rules.Words) > mostWords {
		return rules, blog.InvalidField("words", "invalid.tooManyWords", "Limit", mostWords)
	}
	words := []string{}
	for _, typed := range rules.Words {
		word, err := blog.OptionalLine("words", typed, longestWord)
		if err != nil {
			return rules, err
		}
		if word != "" && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	rules.Words = words
	return rules, s.Store.SaveModeration(ctx, rules)
}

// Queue lists the comments of one status, newest first, narrowed to those that hold every word of the query.
func (s *Service) Queue(ctx context.Context, status blog.CommentStatus, query string, paging blog.Paging) (blog.Page[blog.Comment], error) {
	words := strings.Fields(Fold(query))
	if len(words) == 0 {
		return s.Store.CommentsWithStatus(ctx, status, paging)
	}
	return s.Store.FindComments(ctx, status, paging, func(c blog.Comment) bool {
		text := Fold(c.Content + " " + c.UserName + " " + c.Email)
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	})
}

// Moderate gives a comment a status on the author's word. Any status can be changed back, until the comment expires.
func (s *Service) Moderate(ctx context.Context, id int64, status blog.CommentStatus) (blog.Comment, error) {
	return s.Store.ChangeComment(ctx, id, store.CommentChange{Status: status, At: s.Now()})
}

// Block sends a comment to spam, and with it whatever its writer sends from now on.
func (s *Service) Block(ctx context.Context, id int64) (blog.Comment, error) {
	comment, err := s.Store.Comment(ctx, id)
	if err == nil && comment.ByAuthor {
		err = blog.Refusal("error.blockSelf")
	}
	if err == nil {
		comment, err = s.Moderate(ctx, id, blog.Spam)
	}
	if err == nil {
		err = s.Store.Block(ctx, comment)
	}
	return comment, err
}

// Reply answers a comment as the author. Answering a held one approves it.
func (s *Service) Reply(ctx context.Context, author blog.Viewer, parentID int64, content, requestID string) (blog.Comment, error) {
	parent, err := s.Store.Comment(ctx, parentID)
	if err != nil {
		return blog.Comment{}, err
	}
	in, err := s.Prepare(ctx, author, Input{ArticleID: parent.ArticleID, Content: content, RequestID: requestID})
	if err == nil && parent.Status == blog.Pending {
		_, err = s.Moderate(ctx, parentID, blog.Approved)
	}
	if err != nil {
		return blog.Comment{}, err
	}
	in.ParentID = parentID
	return s.Add(ctx, author, in)
}

// Expire destroys spam and deleted comments that are old, or too many.
func (s *Service) Expire(ctx context.Context) error {
	return s.Store.ExpireComments(ctx, s.Now().Add(-blog.DiscardAfter))
}
