package mailing_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/audience/auth"
	"example.com/redink/internal/testkit/apptest"
)

const newPassword = "another long password"

func (f *fixture) resetLink() string {
	f.Visitor().Form("/password/reset", "email", " Author@Example.test ").Expect(200)
	return f.link(f.mailTo(apptest.AuthorEmail, 1)[0], "/password/new")
}

func (f *fixture) signIn(password string) int {
	return f.Visitor().Form("/login", "email", apptest.AuthorEmail, "password", password).Status
}

func TestAResetLinkIsHashedWorksOnceAndEndsSignIns(t *testing.T) {
	f := start(t)
	signedIn, link, other := f.Author(), f.resetLink(), f.resetLink()
	_, secret, _ := strings.Cut(link, "=")
	assert.NotContains(t, f.everything(), secret)

	assert.Equal(t, "private, no-store", f.Visitor().Get(link).Expect(200).Header.Get("Cache-Control"))
	f.Visitor().Form(link+"A", "password", newPassword).Expect(403)
	f.Visitor().Form(link, "password", "short").Expect(400).Has(secret)
	signedIn.Get("/admin/mail").Expect(200)

	f.Visitor().Form("/password/new", "token", secret, "password", newPassword).Expect(200)
	signedIn.Get("/admin/mail").Expect(303)
	for _, spent := range []string{link, other} {
		f.Visitor().Form(spent, "password", apptest.AuthorPassword).Expect(403).Has("Ask for a new one")
	}
	assert.Equal(t, []int{401, 303}, []int{f.signIn(apptest.AuthorPassword), f.signIn(newPassword)})
}

func TestAResetLinkExpiresAndEndsWithAChangeOfAccount(t *testing.T) {
	f := start(t)
	link := f.resetLink()
	f.Clock.Advance(auth.ResetLinkLife)
	f.Visitor().Form(link, "password", newPassword).Expect(403)

	link = f.resetLink()
	require.NoError(t, f.Raw.HSet(t.Context(), "user:1", "email", "new@example.test").Err())
	f.Visitor().Form(link, "password", newPassword).Expect(403)
}

func TestAResetWorksWhenThePasswordIsSwitchedOff(t *testing.T) {
	f := start(t)
	require.NoError(t, f.Raw.HSet(t.Context(), "user:1", "password", "").Err())
	f.Visitor().Form(f.resetLink(), "password", newPassword).Expect(200)
	assert.Equal(t, 303, f.signIn(newPassword))
}

func TestAskingForAResetRevealsNothingAndIsThrottled(t *testing.T) {
	f := start(t)
	ask := func(email string) *apptest.Reply { return f.Visitor().Form("/password/reset", "email", email) }
	stranger := ask(readerEmail).Expect(200)
	f.Settle()
	assert.Empty(t, f.smtp.Take())
	for range 4 {
		f.Clock.Advance(auth.ResetLinkLife / 10)
		assert.Equal(t, stranger.Body, ask(apptest.AuthorEmail).Expect(200).Body)
	}
	f.mailTo(apptest.AuthorEmail, 3)
	ask(readerEmail).Expect(429)
	ask(apptest.AuthorEmail).Expect(429)
}
