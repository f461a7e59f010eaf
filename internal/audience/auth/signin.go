package auth

import (
	"context"
	"crypto/rand"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/store"
)

const (
	signInAttempts = 10
	signInWindow   = 15 * time.Minute
)

var errWrongCredentials = &blog.Error{Kind: blog.SignedOut, Message: "error.wrongCredentials"}

func attempts(name, subject string) store.Limit {
	return store.Limit{Name: name, Subject: subject, Most: signInAttempts, Window: signInWindow, EvenIfFull: true}
}

// Attempt is a sign-in with the password.
type Attempt struct {
	IPHash   string
	Browser  string // what RememberBrowser gave the browser, if anything
	Email    string
	Password string
}

// SignIn checks the author's credentials, and calls start to begin the session. After an error, that session
// must not reach the browser.
func (s *Service) SignIn(ctx context.Context, attempt Attempt, start func(blog.Viewer) error) error {
	settings, err := s.Store.Settings(ctx)
	if err != nil {
		return err
	}
	limit, err := s.allowance(ctx, settings.AuthorID, attempt)
	if err != nil {
		return err
	}
	if err := s.Store.Spend(ctx, limit); err != nil {
		return err
	}
	if !settings.IsClaimed() {
		return errWrongCredentials
	}
	author, err := s.Store.User(ctx, settings.AuthorID)
	if err != nil {
		return err
	}
	// The password is hashed whatever the address, so that timing does not reveal the right one.
	if matches := passwordMatches(author.PasswordHash, attempt.Password); !matches ||
		blog.FoldEmail(attempt.Email) != author.Email {
		return errWrongCredentials
	}
	if err := start(blog.Viewer{UserID: author.ID, Role: blog.Author}); err != nil {
		return err
	}
	// A password change during the hashing ended the sessions before this one began.
	latest, err := s.Store.User(ctx, author.ID)
	if err != nil {
		return err
	}
	if latest.PasswordHash != author.PasswordHash {
		return errWrongCredentials
	}
	return s.Store.Forgive(ctx, limit)
}

// allowance gives a browser in which the author has signed in before attempts of its own, which
// strangers cannot spend even from the same address.
func (s *Service) allowance(ctx context.Context, authorID int64, attempt Attempt) (store.Limit, error) {
	known, err := s.Store.KnowsBrowser(ctx, authorID, attempt.Browser)
	if known {
		return attempts("browser", blog.Digest(attempt.Browser)), nil
	}
	return attempts("signin", attempt.IPHash), err
}

// RememberBrowser returns the secret by which a browser that has signed in is known from now on.
// A secret that the blog did not issue is replaced.
func (s *Service) RememberBrowser(ctx context.Context, authorID int64, secret string) (string, error) {
	known, err := s.Store.KnowsBrowser(ctx, authorID, secret)
	if err != nil {
		return "", err
	}
	if !known {
		secret = rand.Text()
	}
	return secret, s.Store.RememberBrowser(ctx, authorID, secret, s.Now())
}
