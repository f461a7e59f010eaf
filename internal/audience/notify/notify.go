// Package notify decides who gets which mail, writes it, and sees it through the queue.
package notify

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"regexp"
	"strings"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/mail"
	"example.com/redink/store"
)

// Service applies the rules.
type Service struct {
	Store  *store.Store
	Sender *mail.Sender // nil while mail is off
	Base   blog.BaseURL
	Now    func() time.Time
	Log    *slog.Logger
	// NewResetLink returns the secret of a link that resets the author's password.
	NewResetLink func(context.Context, blog.User) (string, error)
}

// ErrOff refuses what needs mail on a blog that has none.
var ErrOff = blog.Refusal("mail.isOff")

// ReplyDelay keeps a reply's mail back until the toast that offers to undo it, or its approval, has long gone.
const ReplyDelay = 20 * time.Second

const day = 24 * time.Hour

var caps = store.MailCaps{
	Author:        store.MailCap{Most: 20, Window: time.Hour},
	Replies:       store.MailCap{Most: 50, Window: day},
	Source:        store.MailCap{Most: 10, Window: day},
	Mailbox:       store.MailCap{Most: 3, Window: 7 * day},
	Confirmations: store.MailCap{Most: 200, Window: day},
}

const (
	// lease outlasts any attempt, so only a crash lets it run out.
	lease = 2 * mail.Timeout
	// Pauses double from the first to the longest, so the attempts span almost four days.
	firstPause   = time.Minute
	longestPause = 6 * time.Hour
	mostAttempts = 24

	settleTimeout = 2 * time.Second
	testTimeout   = 15 * time.Second
)

// IsOn reports whether the blog can send mail.
func (s *Service) IsOn() bool { return s.Sender != nil }

// Route turns comment events into letters, or drops them while mail is off.
func (s *Service) Route(ctx context.Context) error {
	if !s.IsOn() {
		return s.Store.DropCommentEvents(ctx)
	}
	return s.Store.RouteCommentEvents(ctx, caps, s.Now(), s.Now().Add(ReplyDelay))
}

// Deliver makes one attempt at each letter that is due.
func (s *Service) Deliver(ctx context.Context) error {
	for s.IsOn() && ctx.Err() == nil {
		letter, err := s.Store.LeaseLetter(ctx, s.Now(), lease)
		if err != nil || letter.ID == "" {
			return err
		}
		if err := s.deliver(ctx, letter); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) deliver(ctx context.Context, letter store.Letter) error {
	message, err := s.compose(ctx, letter)
	if err == nil {
		_, err = s.Sender.Send(ctx, message)
	}
	outcome, at := store.LetterPostponed, s.Now()
	failure, isFailure := errors.AsType[*mail.Failure](err)
	switch {
	case err == nil:
		outcome = store.LetterSent
	case ctx.Err() != nil: // stopping, so the next start takes it at once
	case blog.IsKind(err, blog.Missing):
		outcome = store.LetterNeedless
	default:
		letter.Answer = withoutAddress(err.Error(), message.To)
		if isFailure && failure.Permanent || letter.Attempts >= mostAttempts {
			outcome = store.LetterFailed
		} else {
			at = at.Add(min(firstPause<<(letter.Attempts-1), longestPause))
		}
		s.Log.Warn("mail was not sent", "letter", letter.ID, "outcome", outcome, "answer", letter.Answer)
	}
	// A letter that went out as the blog began to stop must still be struck off.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), settleTimeout)
	defer cancel()
	return s.Store.SettleLetter(ctx, letter, outcome, at)
}

// withoutAddress keeps the recipient out of the log and the list of failures, where erasing could not reach it.
func withoutAddress(answer, address string) string {
	if address == "" {
		return answer
	}
	asSent := regexp.MustCompile("(?i)" + regexp.QuoteMeta(mail.ASCIIAddress(address)))
	return strings.ReplaceAll(asSent.ReplaceAllLiteralString(answer, "…"), address, "…")
}

// SendTest mails the author at once, past the queue. It returns their address and the server's answer, or a *mail.Failure.
func (s *Service) SendTest(ctx context.Context) (to, answer string, err error) {
	if !s.IsOn() {
		return "", "", ErrOff
	}
	w, err := s.newWriter(ctx)
	if err != nil {
		return "", "", err
	}
	message := w.toAuthor(w.T("mail.testSubject"), w.T("mail.testBody"), s.Base.Absolute("/admin/mail"))
	message.ID, message.Date = rand.Text(), s.Now()
	ctx, cancel := context.WithTimeout(ctx, testTimeout)
	defer cancel()
	answer, err = s.Sender.Send(ctx, message)
	return message.To, answer, err
}
