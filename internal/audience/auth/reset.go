package auth

import (
	"context"
	"crypto/rand"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/store"
)

// ResetLinkLife is how long a link that resets the password works.
const ResetLinkLife = time.Hour

const (
	resetRequestsPerHour = 5
	resetMailsPerLife    = 3
)

// ErrBadResetLink refuses a link that is unknown, used or expired.
var ErrBadResetLink = &blog.Error{Kind: blog.Forbidden, Message: "reset.badLink"}

// accountToReset is the author, or the zero user on a blog that has none.
func (s *Service) accountToReset(ctx context.Context) (blog.User, error) {
	settings, err := s.Store.Settings(ctx)
	if err != nil || !settings.IsClaimed() {
		return blog.User{}, err
	}
	return s.Store.User(ctx, settings.AuthorID)
}

// AskForReset has a link mailed if email is the author's. Its result never tells whether it was.
// A stranger who uses up the mails does not shut the author out: those links work until more may be sent.
func (s *Service) AskForReset(ctx context.Context, ipHash, email string) error {
	email, err := blog.ParseEmail("email", email)
	if err != nil {
		return err
	}
	author, err := s.accountToReset(ctx)
	if err != nil {
		return err
	}
	visitor := store.Limit{Name: "reset", Subject: ipHash, Most: resetRequestsPerHour, Window: time.Hour}
	mails := store.Limit{Name: "mailReset", Subject: "all", Most: resetMailsPerLife, Window: ResetLinkLife}
	return s.Store.AskForReset(ctx, visitor, mails, email == author.Email, s.Now())
}

// NewResetLink returns the secret of a link. It is made as the mail is sent, so that no queue holds it.
func (s *Service) NewResetLink(ctx context.Context, author blog.User) (string, error) {
	secret := rand.Text()
	return secret, s.Store.SaveResetLink(ctx, author, secret, s.Now(), ResetLinkLife)
}

// CheckResetLink returns the account that a link resets. It does not spend the link.
func (s *Service) CheckResetLink(ctx context.Context, secret string) (blog.User, error) {
	author, err := s.accountToReset(ctx)
	if err != nil {
		return blog.User{}, err
	}
	valid, err := s.Store.IsResetLink(ctx, author, secret, s.Now())
	if err == nil && !valid {
		return blog.User{}, ErrBadResetLink
	}
	return author, err
}

// ResetPassword spends a link on a new password, even if the password was switched off, and ends every sign-in.
func (s *Service) ResetPassword(ctx context.Context, secret, password string) error {
	author, err := s.CheckResetLink(ctx, secret)
	if err != nil {
		return err
	}
	hash, err := hashPassword(password)
	if err != nil {
		return err
	}
	if err = s.Store.ResetPassword(ctx, author, secret, hash, s.Now()); blog.IsKind(err, blog.Missing) {
		return ErrBadResetLink
	}
	return err
}
