// Package comment holds the rules of adding and deleting comments.
package comment

import (
	"context"
	"fmt"
	"strings"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/store"
)

// Service applies the rules.
type Service struct {
	Store *store.Store
	Now   func() time.Time
}

// Input is a comment as it was typed.
type Input struct {
	ArticleID int64
	ParentID  int64
	Content   string
	UserName  string
	Email     string
	RequestID string
}

// Fingerprint is equal for a request and its repeats, and empty without a request id. It covers the
// text because a page shared from a cache gives every visitor the same request id.
func (in Input) Fingerprint() string {
	if in.RequestID == "" {
		return ""
	}
	return blog.Digest(in.RequestID, fmt.Sprint(in.ArticleID, in.ParentID), in.UserName, in.Content)
}

// Prepare cleans the input and checks all that can be checked before its writer becomes a user.
func (s *Service) Prepare(ctx context.Context, viewer blog.Viewer, in Input) (Input, error) {
	article, err := s.Store.PublicArticle(ctx, in.ArticleID)
	if err != nil {
		return in, err
	}
	if !article.AllowComment {
		return in, blog.ErrCommentsClosed
	}
	if in.Content, err = cleanContent(in.Content); err != nil {
		return in, err
	}
	if in.UserName, err = s.writerName(ctx, viewer, in.UserName); err != nil {
		return in, err
	}
	if blog.CleanLine(in.Email) == "" {
		in.Email = ""
	} else if in.Email, err = blog.ParseEmail("email", in.Email); err != nil {
		return in, err
	}
	if in.ParentID != 0 {
		if _, err = s.Visible(ctx, in.ArticleID, in.ParentID); blog.IsKind(err, blog.Missing) {
			return in, blog.ErrNoParent
		} else if err != nil {
			return in, err
		}
	}
	return in, blog.CheckLength("requestId", in.RequestID, blog.MaxRequestID)
}

func cleanContent(typed string) (string, error) {
	content := strings.TrimRight(strings.TrimLeft(blog.CleanText(typed), "\n"), " \t\n")
	if strings.TrimSpace(content) == "" {
		return "", blog.InvalidField("content", "invalid.required")
	}
	return content, blog.CheckLength("content", content, blog.MaxComment)
}

// writerName is the author's own name for the author, and otherwise the typed or the remembered one.
func (s *Service) writerName(ctx context.Context, viewer blog.Viewer, typed string) (string, error) {
	if viewer.IsAuthor || viewer.UserID != 0 && blog.CleanLine(typed) == "" {
		user, err := s.Store.User(ctx, viewer.UserID)
		if err != nil {
			return "", err
		}
		typed = user.Name
	}
	return blog.RequiredLine("userName", typed, blog.MaxName)
}

// Add stores prepared input as the writer's comment.
func (s *Service) Add(ctx context.Context, writer blog.Viewer, in Input) (blog.Comment, error) {
	comment := blog.Comment{
		ArticleID: in.ArticleID, ParentID: in.ParentID, UserID: writer.UserID, UserName: in.UserName,
		Content: in.Content, Status: blog.Approved, ByAuthor: writer.IsAuthor, Created: s.Now(),
	}
	requestID := in.Fingerprint()
	if requestID != "" {
		requestID += fmt.Sprint(writer.UserID)
	}
	return s.Store.AddComment(ctx, comment, in.Email, requestID)
}

// Visible returns a comment that readers can see under the article.
func (s *Service) Visible(ctx context.Context, articleID, id int64) (blog.Comment, error) {
	comment, err := s.under(ctx, articleID, id)
	if err == nil && comment.Status != blog.Approved {
		return blog.Comment{}, blog.ErrMissing
	}
	return comment, err
}

// Delete deletes a comment under a public article, if it is the viewer's to delete.
func (s *Service) Delete(ctx context.Context, viewer blog.Viewer, articleID, id int64) (blog.Comment, error) {
	comment, err := s.under(ctx, articleID, id)
	if err != nil {
		return comment, err
	}
	if !viewer.CanDelete(comment) {
		return blog.Comment{}, blog.ErrForbidden
	}
	return comment, s.Store.DeleteComment(ctx, id)
}

func (s *Service) under(ctx context.Context, articleID, id int64) (blog.Comment, error) {
	if _, err := s.Store.PublicArticle(ctx, articleID); err != nil {
		return blog.Comment{}, err
	}
	comment, err := s.Store.Comment(ctx, id)
	if err == nil && comment.ArticleID != articleID {
		return blog.Comment{}, blog.ErrMissing
	}
	return comment, err
}
