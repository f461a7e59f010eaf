// Package auth decides who someone is: it claims the blog, signs the author in, issues API tokens and admits readers.
package auth

import (
	"context"
	"crypto/rand"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/store"
)

// Service applies the rules.
type Service struct {
	Store *store.Store
	Now   func() time.Time
	// ReadersPerHour is how many readers one address may create in an hour.
	ReadersPerHour int
}

const (
	signInAttempts = 10
	signInWindow   = 15 * time.Minute
)

var errWrongCredentials = &blog.Error{Kind: blog.SignedOut, Message: "error.wrongCredentials"}

// SignIn checks the author's credentials. Attempts are limited by address, so a stranger's
// failures do not lock the author out.
func (s *Service) SignIn(ctx context.Context, address, email, password string) (blog.Viewer, error) {
	settings, err := s.Store.Settings(ctx)
	if err != nil {
		return blog.Viewer{}, err
	}
	limit := store.Limit{Name: "signin", Subject: address, Most: signInAttempts, Window: signInWindow}
	if err := s.Store.Spend(ctx, limit); err != nil {
		return blog.Viewer{}, err
	}
	if !settings.IsClaimed() {
		return blog.Viewer{}, errWrongCredentials
	}
	author, err := s.Store.User(ctx, settings.AuthorID)
	if err != nil {
		return blog.Viewer{}, err
	}
	// The password is hashed whatever the address, so that timing does not reveal the right one.
	if matches := passwordMatches(author.PasswordHash, password); !matches || blog.FoldEmail(email) != author.Email {
		return blog.Viewer{}, errWrongCredentials
	}
	return blog.Viewer{UserID: author.ID, IsAuthor: true}, s.Store.Forgive(ctx, limit)
}

// CreateToken returns the secret of a new API token. It cannot be shown again.
func (s *Service) CreateToken(ctx context.Context, name string) (string, error) {
	name, err := blog.RequiredLine("name", name, blog.MaxName)
	if err != nil {
		return "", err
	}
	secret := "redink_" + rand.Text()
	return secret, s.Store.AddToken(ctx, blog.Token{Name: name, Created: s.Now().UTC().Truncate(time.Second)}, secret)
}
