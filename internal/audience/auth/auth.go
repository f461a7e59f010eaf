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

// CreateToken returns the secret of a new API token, which cannot be shown again. Without a scope it has them all.
func (s *Service) CreateToken(ctx context.Context, name, scope string) (secret string, err error) {
	token := blog.Token{Created: s.Now().UTC().Truncate(time.Second)}
	if token.Name, err = blog.RequiredLine("name", name, blog.MaxName); err != nil {
		return "", err
	}
	if token.Scope, err = blog.ParseScope(scope); err != nil {
		return "", err
	}
	secret = "redink_" + rand.Text()
	return secret, s.Store.AddToken(ctx, token, secret)
}
