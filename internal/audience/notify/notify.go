// Package notify decides who gets which mail, writes it, and sees it through the queue.
package notify

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/jobs"
	"example.com/redink/internal/platform/mail"
	"example.com/redink/store"
)

// Service applies the rules.
type Service struct {
	Store *store.Store
	// Fixed is the server of --smtp, and From the sender of --mail-from. Both come before what the admin has set.
	Fixed *mail.Sender
	From  string
	DKIM  *mail.DKIM
	Rate  blog.MailRate // counts this mail too, which never waits for it
	Base  blog.BaseURL
	Now   func() time.Time
	// NewResetLink returns the secret of a link that resets the author's password.
	NewResetLink func(context.Context, blog.User) (string, error)
	// Life ends when the blog begins to stop, which must not wait for a test message to a stalled server.
	Life context.Context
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
	// The attempts span almost four days.
	firstBackoff = time.Minute
	maxBackoff   = 6 * time.Hour
	maxAttempts  = 24

	recordTimeout = 2 * time.Second
	testTimeout   = 15 * time.Second
)

var mailedEvents = []blog.EventType{blog.CommentAdded, blog.CommentHeld, blog.CommentApproved, blog.CommentChanged}

// JobsFor consumes the events that can cause mail. While mail is off, nothing is owed for later.
func (s *Service) JobsFor(event blog.Event) []jobs.Job {
	if !s.IsOn() || event.Imported || !slices.Contains(mailedEvents, event.Type) {
		return nil
	}
	payload, _ := json.Marshal(event) // it holds only text and numbers
	return []jobs.Job{{Kind: store.CommentMailJob, ID: event.ID, Payload: string(payload)}}
}

// JobKinds are the two steps from an event to a mail.
func (s *Service) JobKinds() []jobs.Kind {
	route := jobs.Kind{
		Name: store.CommentMailJob, Run: s.route, IsOff: func() bool { return !s.IsOn() },
		Priority: jobs.Urgent, MaxAttempts: maxAttempts, FirstBackoff: firstBackoff, MaxBackoff: maxBackoff,
	}
	send := route
	send.Name, send.Run = store.MailJob, s.send
	return []jobs.Kind{route, send}
}

func (s *Service) route(ctx context.Context, job jobs.Job) error {
	var event blog.Event
	if err := json.Unmarshal([]byte(job.Payload), &event); err != nil {
		return jobs.Permanent(err)
	}
	return s.Store.RouteMail(ctx, job, event, caps, s.Now(), s.Now().Add(ReplyDelay))
}

func (s *Service) send(ctx context.Context, job jobs.Job) error {
	message, err := s.compose(ctx, job)
	if err == nil {
		_, err = s.deliver(ctx, message)
	}
	record := func(outcome store.MailOutcome) error {
		// A mail that went out as the blog began to stop must still be struck off.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), recordTimeout)
		defer cancel()
		return s.Store.RecordMail(ctx, job, outcome, s.Now())
	}
	switch {
	case err == nil:
		return record(store.MailSent)
	case ctx.Err() != nil:
		return ctx.Err()
	case blog.IsKind(err, blog.Missing):
		return record(store.MailNeedless)
	}
	answer := errors.New(mail.Without(err.Error(), message.To))
	if failure, ok := errors.AsType[*mail.Failure](err); ok && failure.Permanent || job.Attempts == maxAttempts {
		return cmp.Or(record(store.MailFailed), jobs.Permanent(answer))
	}
	return answer
}

// SendTest mails the author at once, past the queue. It returns their address and the server's answer, or a
// *mail.Failure.
func (s *Service) SendTest(ctx context.Context) (to, answer string, err error) {
	if !s.IsOn() {
		return "", "", ErrOff
	}
	w, err := s.newWriter(ctx)
	if err != nil {
		return "", "", err
	}
	message := w.toAuthor(w.T("mail.testSubject"), w.T("mail.testBody"), s.Base.Absolute("/admin/mail"))
	answer, err = s.SendNow(ctx, message)
	return message.To, answer, err
}

// SendNow sends a message for which the author is waiting. It returns the server's answer, or a *mail.Failure.
func (s *Service) SendNow(ctx context.Context, message mail.Message) (answer string, err error) {
	message.ID, message.Date = rand.Text(), s.Now()
	ctx, cancel := context.WithTimeout(ctx, testTimeout)
	defer cancel()
	defer context.AfterFunc(s.Life, cancel)()
	return s.deliver(ctx, message)
}
