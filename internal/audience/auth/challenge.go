package auth

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/store"
)

// ChallengeLife is how long the author has to answer the browser's prompt for a passkey.
const ChallengeLife = 5 * time.Minute

var errChallengeExpired = &blog.Error{Kind: blog.SignedOut, Message: "security.challengeExpired"}

// A challenge is its expiry, a nonce and a signature of both. Nothing is stored until a passkey has answered
// it, so strangers may ask for any number, and need no limit that they could use to shut the author out.
func (p Passkeys) newChallenge(purpose string) []byte {
	body := []byte(p.Now().Add(ChallengeLife).UTC().Format(time.RFC3339) + rand.Text())
	return slices.Concat(p.sign(purpose, body), body)
}

func (p Passkeys) sign(purpose string, body []byte) []byte {
	mac := hmac.New(sha256.New, []byte(p.Settings.Secret))
	mac.Write([]byte(blog.Digest("challenge", purpose, string(body))))
	return mac.Sum(nil)
}

// openChallenge returns the challenge that an answer quotes, if it was issued for the purpose and is still good.
func (p Passkeys) openChallenge(purpose, quoted string) ([]byte, error) {
	challenge, err := base64.RawURLEncoding.DecodeString(quoted)
	if err != nil || len(challenge) < sha256.Size {
		return nil, store.ErrPasskeyRefused
	}
	signature, body := challenge[:sha256.Size], challenge[sha256.Size:]
	if !hmac.Equal(signature, p.sign(purpose, body)) {
		return nil, store.ErrPasskeyRefused
	}
	if expiry, err := time.Parse(time.RFC3339, string(body[:len("2006-01-02T15:04:05Z")])); err != nil ||
		p.Now().After(expiry) {
		return nil, errChallengeExpired
	}
	return challenge, nil
}

// spent is kept for longer than the challenge lives, since the clocks of instances differ.
func spent(challenge []byte) store.Challenge {
	return store.Challenge{Text: string(challenge), Keep: 2 * ChallengeLife}
}
