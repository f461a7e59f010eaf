package auth

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"example.com/redink/internal/blog"
)

// SetupLinkLife is how long a set-up link works.
const SetupLinkLife = time.Hour

var errBadSetupLink = &blog.Error{Kind: blog.Forbidden, Message: "error.setupLink"}

// Owner is the author's account, as typed.
type Owner struct {
	Name     string
	Email    string
	Password string
	// RevokeKeys makes a reset delete every passkey and API token too.
	RevokeKeys bool
}

func (o Owner) user() (user blog.User, err error) {
	if user.Name, err = blog.RequiredLine("name", o.Name, blog.MaxName); err != nil {
		return user, err
	}
	if user.Email, err = blog.ParseEmail("email", o.Email); err != nil {
		return user, err
	}
	user.PasswordHash, err = hashPassword(o.Password)
	return user, err
}

// NewSetupLink returns the secret with which a browser may claim the blog. One that is half restored gets none.
func (s *Service) NewSetupLink(ctx context.Context) (string, error) {
	if err := s.Store.CheckRestored(ctx); err != nil {
		return "", err
	}
	secret := rand.Text()
	return secret, s.Store.SaveSetupLink(ctx, secret, SetupLinkLife)
}

// CheckSetupLink refuses a secret that is unknown or has expired.
func (s *Service) CheckSetupLink(ctx context.Context, secret string) error {
	valid, err := s.Store.IsSetupLink(ctx, secret)
	if err == nil && !valid {
		return errBadSetupLink
	}
	return err
}

// Claim gives an unclaimed blog its author and its first settings.
func (s *Service) Claim(ctx context.Context, owner Owner, settings blog.Settings) (blog.Viewer, error) {
	var err error
	if settings.Title, err = blog.RequiredLine("title", settings.Title, blog.MaxTitle); err != nil {
		return blog.Viewer{}, err
	}
	author, err := owner.user()
	if err != nil {
		return blog.Viewer{}, err
	}
	author.Created, settings.Secret = s.Now(), rand.Text()
	id, err := s.Store.Claim(ctx, author, settings)
	return blog.Viewer{UserID: id, Role: blog.Author}, err
}

// SetOwner claims the blog with default settings, or resets the author's account and ends their sign-ins.
// On a reset, an empty name or e-mail address keeps the stored one. It reports whether it claimed.
func (s *Service) SetOwner(ctx context.Context, owner Owner) (claimed bool, err error) {
	settings, err := s.Store.ReloadSettings(ctx)
	if err != nil {
		return false, err
	}
	if !settings.IsClaimed() {
		_, err := s.Claim(ctx, owner, settings)
		return true, err
	}
	current, err := s.Store.User(ctx, settings.AuthorID)
	if err != nil {
		return false, err
	}
	owner.Name, owner.Email = cmp.Or(owner.Name, current.Name), cmp.Or(owner.Email, current.Email)
	author, err := owner.user()
	if err != nil {
		return false, err
	}
	author.ID = current.ID
	// The settings put a new name on the articles and comments that bear the old one.
	if author.Name != settings.AuthorName {
		renaming := blog.SettingsForm{Texts: map[string]string{"authorName": author.Name}}
		if _, err := s.Store.SaveSettings(ctx, renaming); err != nil {
			return false, err
		}
	}
	if err := s.Store.SaveAuthor(ctx, author); err != nil {
		return false, err
	}
	if owner.RevokeKeys {
		if err := s.Store.RevokeKeys(ctx, author.ID); err != nil {
			return false, err
		}
	}
	return false, s.Store.EndSessions(ctx, author.ID)
}
