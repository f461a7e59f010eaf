// Package comment holds the rules of writing, judging and moderating comments.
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
	ArticleID    int64
	ParentID     int64
	Content      string
	UserName     string
	Email        string
	WantsReplies bool
	Honeypot     string
	IPHash       string // a keyed hash of where it comes from
	RequestID    string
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
	err := s.CheckOpen(ctx, viewer, in.ArticleID)
	if err != nil {
		return in, err
	}
	if in.Content, err = cleanContent(in.Content); err != nil {
		return in, err
	}
	if in.UserName, err = s.writerName(ctx, viewer, in.UserName); err != nil {
		return in, err
	}
	if in.Email, err = s.writerEmail(ctx, viewer, in); err != nil {
		return in, err
	}
	if in.ParentID != 0 {
		if _, err = s.Visible(ctx, viewer, in.ArticleID, in.ParentID); blog.IsKind(err, blog.Missing) {
			return in, blog.ErrNoParent
		} else if err != nil {
			return in, err
		}
	}
	return in, blog.CheckLength("requestId", in.RequestID, blog.MaxRequestID)
}

// CheckOpen refuses a viewer who may not comment on the article.
func (s *Service) CheckOpen(ctx context.Context, viewer blog.Viewer, articleID int64) error {
	article, err := s.readable(ctx, viewer, articleID)
	if err != nil {
		return err
	}
	if !article.AllowComment && !viewer.Can(blog.Moderate) {
		return blog.ErrCommentsClosed
	}
	settings, err := s.Store.Settings(ctx)
	if err == nil && !viewer.MayComment(settings) {
		return blog.ErrOnlyMembers
	}
	return err
}

// readable returns an article whose comments the viewer may see.
func (s *Service) readable(ctx context.Context, viewer blog.Viewer, articleID int64) (blog.Article, error) {
	article, err := s.Store.PublicArticle(ctx, articleID)
	if err == nil && !viewer.MayRead(article) {
		return article, blog.ErrLocked
	}
	return article, err
}

func cleanContent(typed string) (string, error) {
	content := strings.TrimRight(strings.TrimLeft(blog.CleanText(typed), "\n"), " \t\n")
	if strings.TrimSpace(content) == "" {
		return "", blog.InvalidField("content", "invalid.required")
	}
	return content, blog.CheckLength("content", content, blog.MaxComment)
}

// writerEmail is the typed address, or the remembered one of a reader who asks to hear of replies.
func (s *Service) writerEmail(ctx context.Context, viewer blog.Viewer, in Input) (string, error) {
	switch {
	case viewer.Can(blog.Moderate):
		return "", nil
	case blog.CleanLine(in.Email) != "":
		return blog.ParseEmail("email", in.Email)
	case !in.WantsReplies:
		return "", nil
	}
	user, err := s.Store.User(ctx, viewer.UserID)
	if user.Email == "" && (err == nil || blog.IsKind(err, blog.Missing)) {
		err = blog.InvalidField("email", "invalid.notifyNeedsEmail")
	}
	return user.Email, err
}

// Add judges prepared input and stores it as the writer's comment.
func (s *Service) Add(ctx context.Context, writer blog.Viewer, in Input) (blog.Comment, error) {
	comment := blog.Comment{
		ArticleID: in.ArticleID, ParentID: in.ParentID, UserID: writer.UserID, UserName: in.UserName, Content: in.Content,
		ByAuthor: writer.Can(blog.Moderate), Created: s.Now(), IPHash: in.IPHash, Email: in.Email,
		WantsReplies: in.WantsReplies && in.Email != "",
	}
	if err := s.judge(ctx, &comment, in.Honeypot); err != nil {
		return blog.Comment{}, err
	}
	requestID := in.Fingerprint()
	if requestID != "" {
		requestID += fmt.Sprint(writer.UserID)
	}
	added, err := s.Store.AddComment(ctx, comment, textDigest(in.Content), requestID)
	return added.AsWriterSees(), err
}

var errNotOwn = &blog.Error{Kind: blog.Forbidden, Message: "error.notOwnComment"}

var errTooLate = blog.Refusal("error.editWindow", "Count", int(blog.EditWindow.Minutes()))

// Editable returns a comment that the viewer may change.
func (s *Service) Editable(ctx context.Context, viewer blog.Viewer, articleID, id int64) (blog.Comment, error) {
	comment, err := s.Own(ctx, viewer, articleID, id)
	switch {
	case err != nil:
		return blog.Comment{}, err
	case !viewer.CanEdit(comment, s.Now()):
		return blog.Comment{}, errTooLate
	}
	return comment, nil
}

// Edit replaces a comment's text. It is judged again, which can hold it but never publishes one that is held.
func (s *Service) Edit(ctx context.Context, viewer blog.Viewer, id int64, in Input) (blog.Comment, error) {
	before, err := s.Editable(ctx, viewer, in.ArticleID, id)
	if err != nil {
		return blog.Comment{}, err
	}
	after := before
	if after.Content, err = cleanContent(in.Content); err != nil {
		return before.AsWriterSees(), err
	}
	if after.Content == before.Content {
		if err = s.Store.ConfirmComment(ctx, before); blog.IsKind(err, blog.Stale) {
			return s.Edit(ctx, viewer, id, in)
		}
		return before.AsWriterSees(), err
	}
	if err := s.judge(ctx, &after, in.Honeypot); err != nil {
		return blog.Comment{}, err
	}
	if before.Status == blog.Spam || after.Status == blog.Approved {
		after.Status, after.Reason = before.Status, before.Reason
	}
	edit := &store.CommentEdit{From: before.Status, Content: after.Content, TextDigest: textDigest(after.Content),
		Reason: after.Reason}
	after, err = s.Store.ChangeComment(ctx, id, store.CommentChange{Status: after.Status, At: s.Now(), Edit: edit})
	if blog.IsKind(err, blog.Stale) {
		return s.Edit(ctx, viewer, id, in)
	}
	return after.AsWriterSees(), err
}

// Own returns a comment of the viewer's that is not deleted.
func (s *Service) Own(ctx context.Context, viewer blog.Viewer, articleID, id int64) (blog.Comment, error) {
	comment, err := s.SeenBy(ctx, viewer, articleID, id)
	if err == nil && !viewer.Owns(comment) {
		return blog.Comment{}, errNotOwn
	}
	return comment, err
}

// Visible returns a comment that every reader of the article can see under it.
func (s *Service) Visible(ctx context.Context, viewer blog.Viewer, articleID, id int64) (blog.Comment, error) {
	comment, err := s.under(ctx, viewer, articleID, id)
	if err == nil && comment.Status != blog.Approved {
		return blog.Comment{}, blog.ErrMissing
	}
	return comment, err
}

// SeenBy returns a comment that the viewer can see under the article: a held one only if it is theirs, or they are
// the author.
func (s *Service) SeenBy(ctx context.Context, viewer blog.Viewer, articleID, id int64) (blog.Comment, error) {
	comment, err := s.under(ctx, viewer, articleID, id)
	if err == nil && comment.Status != blog.Approved && (comment.Status == blog.Deleted || !viewer.CanDelete(comment)) {
		return blog.Comment{}, blog.ErrMissing
	}
	return comment, err
}

func (s *Service) under(ctx context.Context, viewer blog.Viewer, articleID, id int64) (blog.Comment, error) {
	if _, err := s.readable(ctx, viewer, articleID); err != nil {
		return blog.Comment{}, err
	}
	comment, err := s.Store.Comment(ctx, id)
	if err == nil && comment.ArticleID != articleID {
		return blog.Comment{}, blog.ErrMissing
	}
	return comment, err
}
