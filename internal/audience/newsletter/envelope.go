package newsletter

import (
	"context"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
	"example.com/redink/internal/platform/mail"
)

// envelope is what all the messages of a mailing share.
type envelope struct {
	letter   blog.Letter
	settings blog.Settings
	author   blog.User
	base     blog.BaseURL
	sender   *mail.Sender
}

func (s *Service) envelopeOf(ctx context.Context, letter blog.Letter) (e envelope, err error) {
	e.letter, e.base = letter, s.Base
	if e.settings, err = s.Store.Settings(ctx); err != nil {
		return e, err
	}
	if e.author, err = s.Store.User(ctx, e.settings.AuthorID); err != nil {
		return e, err
	}
	e.sender, err = s.Post.Sender(ctx)
	return e, err
}

func (e envelope) to(subscriber blog.Subscriber, now time.Time) mail.Message {
	leave := e.base.Absolute(blog.UnsubscribePath + "?token=" + e.settings.LeaveToken(subscriber.Key))
	own := e.letter.With(leave)
	return mail.Message{
		ID: blog.Digest(e.settings.Secret, own.ID, subscriber.Key), Date: now, FromName: e.settings.Title,
		To: subscriber.Email, ReplyTo: e.author.Email, List: "newsletter", Unsubscribe: leave,
		Subject: own.Subject, Body: own.Text, HTML: own.HTML, Language: own.Language,
	}
}

// Preview writes the letter of an article as it is now. A draft's links to its page unless it is to be mailed only.
// Its link for unsubscribing leads to the reader's own page.
func (s *Service) Preview(ctx context.Context, articleID int64, isMailOnly bool) (blog.Letter, error) {
	letter, err := s.Compose(ctx, blog.Mailing{ArticleID: articleID, IsMailOnly: isMailOnly})
	return letter.With(s.Base.Absolute(blog.ReaderPath)), err
}

// SendTest mails a preview at once, to the author unless an address is given. It returns where it went and the
// server's answer, or a *mail.Failure.
func (s *Service) SendTest(ctx context.Context, letter blog.Letter, typed string) (to, answer string, err error) {
	e, err := s.envelopeOf(ctx, letter)
	if err != nil {
		return "", "", err
	}
	if to = e.author.Email; blog.CleanLine(typed) != "" {
		if to, err = blog.ParseEmail("email", typed); err != nil {
			return "", "", err
		}
	}
	message := e.to(blog.Subscriber{Email: to}, s.Now())
	message.Subject, message.Unsubscribe = i18n.For(e.settings.Language).T("letter.test", "Subject", letter.Subject), ""
	answer, err = s.Post.SendNow(ctx, message)
	return to, answer, err
}
