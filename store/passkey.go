package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var (
	savePasskeyScript   = evenIfFull(script("save_passkey"))
	removePasskeyScript = script("lib_passkey", "remove_passkey")
)

// Refusals of a change to the ways in.
var (
	ErrLastWayIn      = blog.Refusal("security.lastWayIn")
	ErrPasskeyRefused = &blog.Error{Kind: blog.SignedOut, Message: "security.passkeyRefused"}
)

// Challenge is a WebAuthn challenge that has been answered. It is remembered as spent for Keep.
type Challenge struct {
	Text string
	Keep time.Duration
}

// Passkeys lists the user's passkeys, oldest first.
func (s *Store) Passkeys(ctx context.Context, userID int64) ([]blog.Passkey, error) {
	byID, err := readJSONHash[blog.Passkey](ctx, s, passkeysKey(userID))
	passkeys := make([]blog.Passkey, 0, len(byID))
	for _, passkey := range byID {
		passkeys = append(passkeys, passkey)
	}
	slices.SortFunc(passkeys, func(a, b blog.Passkey) int {
		return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID))
	})
	return passkeys, err
}

// AddPasskey spends the challenge on a passkey that is new.
func (s *Store) AddPasskey(ctx context.Context, userID int64, passkey blog.Passkey, challenge Challenge) error {
	return s.savePasskey(ctx, userID, passkey, challenge, false)
}

// UsePasskey spends the challenge on a sign-in, and updates the passkey unless it has been removed meanwhile.
func (s *Store) UsePasskey(ctx context.Context, userID int64, passkey blog.Passkey, challenge Challenge) error {
	return s.savePasskey(ctx, userID, passkey, challenge, true)
}

func (s *Store) savePasskey(
	ctx context.Context, userID int64, passkey blog.Passkey, challenge Challenge, exists bool,
) error {
	keys := []string{passkeysKey(userID), spentChallengeKey(blog.Digest(challenge.Text))}
	saved, err := s.write(ctx, savePasskeyScript, keys, passkey.ID, asJSON(passkey), formatFlag(exists),
		challenge.Keep.Milliseconds()).Bool()
	if err == nil && !saved {
		return ErrPasskeyRefused
	}
	return err
}

// RemovePasskey deletes a passkey, unless that would leave no way to sign in at the host.
func (s *Store) RemovePasskey(ctx context.Context, userID int64, id, host string) error {
	return keptAWayIn(s.write(ctx, removePasskeyScript, []string{userKey(userID), passkeysKey(userID)}, id, host).Bool())
}

// RevokeKeys deletes all of the author's passkeys and API tokens.
func (s *Store) RevokeKeys(ctx context.Context, userID int64) error {
	return s.transactEvenIfFull(ctx, func(pipe redis.Pipeliner) { pipe.Del(ctx, passkeysKey(userID), tokensKey) })
}

func keptAWayIn(done bool, err error) error {
	if err == nil && !done {
		return ErrLastWayIn
	}
	return err
}
