package auth

import (
	"context"

	"example.com/redink/internal/blog"
)

// ConfirmPassword checks the password of an author who is signed in. Each device has its own attempts.
func (s *Service) ConfirmPassword(ctx context.Context, authorID int64, device, password string) error {
	limit := attempts("confirm", device)
	if err := s.Store.Spend(ctx, limit); err != nil {
		return err
	}
	author, err := s.Store.User(ctx, authorID)
	if err != nil {
		return err
	}
	if !passwordMatches(author.PasswordHash, password) {
		return &blog.Error{Kind: blog.Forbidden, Field: "currentPassword", Message: "security.wrongPassword"}
	}
	return s.Store.Forgive(ctx, limit)
}

// ChangePassword sets the password, which switches it on, and ends every sign-in.
func (s *Service) ChangePassword(ctx context.Context, authorID int64, password string) error {
	hash, err := hashPassword(password)
	if err != nil {
		return err
	}
	return s.Store.SetPassword(ctx, authorID, hash, "")
}

// ChangeEmail sets the address with which the author signs in.
func (s *Service) ChangeEmail(ctx context.Context, authorID int64, typed string) error {
	email, err := blog.ParseEmail("email", typed)
	if err != nil {
		return err
	}
	return s.Store.SetEmail(ctx, authorID, email)
}
