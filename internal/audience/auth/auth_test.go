package auth

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/store/storetest"
)

var owner = Owner{Name: "Author", Email: "author@example.test", Password: "long enough 1"}

func newService(t *testing.T) (*Service, *storetest.DB) {
	t.Parallel()
	db := storetest.New(t)
	return &Service{Store: db.Store, Now: db.Now, ReadersPerHour: 2}, db
}

func TestPasswordsAreSaltedArgon2id(t *testing.T) {
	t.Parallel()
	hash, err := hashPassword(owner.Password)
	require.NoError(t, err)
	assert.Regexp(t, `^\$argon2id\$v=19\$m=19456,t=2,p=1\$[^$]{22,}\$[^$]{43}$`, hash)
	again, err := hashPassword(owner.Password)
	require.NoError(t, err)
	assert.NotEqual(t, hash, again)
	for typed, want := range map[string]bool{owner.Password: true, "long enough １": true, "Long enough 1": false,
		"": false} {
		assert.Equal(t, want, passwordMatches(hash, typed), typed)
	}
	for _, damaged := range []string{"", hash[:40], strings.Replace(hash, "t=2", "t=0", 1)} {
		assert.False(t, passwordMatches(damaged, owner.Password))
	}
	for _, length := range []int{blog.MinPassword - 1, blog.MaxPassword + 1} {
		_, err := hashPassword(strings.Repeat("雨", length))
		_ = storetest.RequireKind(t, blog.Invalid, err)
	}
}

func TestSignInIsThrottledByAddress(t *testing.T) {
	s, db := newService(t)
	_, err := s.SetOwner(t.Context(), owner)
	require.NoError(t, err)
	var viewer blog.Viewer
	signIn := func(address, email, password string) error {
		return s.SignIn(t.Context(), Attempt{IPHash: address, Email: email, Password: password},
			func(author blog.Viewer) error {
				viewer = author
				return nil
			})
	}
	err = signIn("home", "other@example.test", owner.Password)
	require.ErrorIs(t, err, errWrongCredentials)
	for range signInAttempts {
		err = signIn("away", owner.Email, "wrong")
		require.ErrorIs(t, err, errWrongCredentials)
	}
	err = signIn("away", owner.Email, owner.Password)
	assert.Greater(t, storetest.RequireKind(t, blog.Throttled, err).RetryAfter, signInWindow/2)

	assert.Zero(t, viewer)
	err = signIn("home", " Author@Example.test", owner.Password)
	require.NoError(t, err)
	assert.Equal(t, blog.Viewer{UserID: 1, Role: blog.Author}, viewer)
	assert.Equal(t, []any{"limit:signin:away"}, db.Do(t, "KEYS", "limit:*"))
}

func TestASignInThatAPasswordChangeOvertakesIsWithdrawn(t *testing.T) {
	s, _ := newService(t)
	_, err := s.SetOwner(t.Context(), owner)
	require.NoError(t, err)
	err = s.SignIn(t.Context(), Attempt{Email: owner.Email, Password: owner.Password}, func(author blog.Viewer) error {
		return s.ChangePassword(t.Context(), author.UserID, "another long one")
	})
	assert.ErrorIs(t, err, errWrongCredentials)
}

func TestPasskeysNeedANameAndASecureConnection(t *testing.T) {
	t.Parallel()
	for origin, want := range map[string]string{
		"https://blog.test": "blog.test", "https://blog.test:8443": "blog.test", "https://雨.test": "xn--ep5a.test",
		"http://localhost:8080": "localhost", "http://blog.localhost": "blog.localhost",
		"http://127.0.0.1:8080": "security.passkeysNeedName", "https://[::1]": "security.passkeysNeedName",
		"http://blog.test": "security.passkeysNeedHTTPS",
	} {
		got, err := PasskeyHost(blog.BaseURL{Origin: origin})
		if err != nil {
			got = blog.Explain(err).Message
		}
		assert.Equal(t, want, got, origin)
	}
}

func TestASetupLinkExpiresAndABlogIsClaimedOnce(t *testing.T) {
	s, db := newService(t)
	secret, err := s.NewSetupLink(t.Context())
	require.NoError(t, err)
	require.NoError(t, s.CheckSetupLink(t.Context(), secret))
	assert.ErrorIs(t, s.CheckSetupLink(t.Context(), ""), errBadSetupLink)
	key := "setup:link:" + blog.Digest(secret)
	assert.InDelta(t, SetupLinkLife.Seconds(), db.Do(t, "TTL", key), 300)
	db.Do(t, "EXPIREAT", key, 1)
	assert.ErrorIs(t, s.CheckSetupLink(t.Context(), secret), errBadSetupLink)

	_, err = s.Claim(t.Context(), owner, blog.DefaultSettings())
	require.NoError(t, err)
	_, err = s.Claim(t.Context(), owner, blog.DefaultSettings())
	assert.ErrorIs(t, err, blog.ErrClaimed)
}

func TestReadersAreLimitedAndTheAuthorIsNot(t *testing.T) {
	s, _ := newService(t)
	admit := func(visitor Visitor) (blog.Viewer, error) { return s.Admit(t.Context(), visitor, Commenting) }
	for range Commenting.perMinute {
		viewer, err := admit(Visitor{IPHash: "home", Claim: "one person"})
		require.NoError(t, err)
		require.Equal(t, int64(1), viewer.UserID)
	}
	_, err := admit(Visitor{Viewer: blog.Viewer{UserID: 1}})
	_ = storetest.RequireKind(t, blog.Throttled, err)
	_, err = admit(Visitor{Viewer: blog.Viewer{UserID: 1, Role: blog.Author}})
	require.NoError(t, err)
	_, err = admit(Visitor{IPHash: "home"})
	require.NoError(t, err)
	_, err = admit(Visitor{IPHash: "home"})
	_ = storetest.RequireKind(t, blog.Throttled, err)
}
