package handlers_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/testkit/apptest"
)

func TestSetUpNeedsTheLinkAndWorksOnce(t *testing.T) {
	t.Parallel()
	b := apptest.Unclaimed(t)
	link, err := b.SetupLink(t.Context())
	require.NoError(t, err)
	_, token, _ := strings.Cut(link, "token=")
	c := b.Visitor()
	post := func(token, password string) *apptest.Reply {
		return c.Form("/setup", "token", token, "title", "雨の庭", "name", "Author", "email", apptest.AuthorEmail, "password",
			password, "samples", "true")
	}
	b.ExpectNoWrite("refused set-up", func() {
		c.Get("/setup").Expect(403)
		post("wrong", apptest.AuthorPassword).Expect(403)
		c.Get("/setup?token=" + token).Expect(200)
		post(token, "short").Expect(400).Has("雨の庭", "Use at least")
	})
	post(token, apptest.AuthorPassword).Expect(303)
	c.Get("/admin/article/list").Expect(200)
	assert.Len(t, b.Visitor().Get("/").Has("雨の庭").Texts(".entry h2"), 3)
	post(token, "another long password").Expect(403)
	b.ExpectConsistent()
}

func TestSignInRenewsTheSessionAndSignOutEndsIt(t *testing.T) {
	t.Parallel()
	b, c := populated(t)
	address, err := url.Parse(b.URL)
	require.NoError(t, err)
	copyOf := func() *apptest.Client { return b.Visitor().With("Cookie", c.HTTP.Jar.Cookies(address)[0].String()) }
	before := copyOf()
	c.Form("/login", "email", apptest.AuthorEmail, "password", "wrong").Expect(401).Has(apptest.AuthorEmail)
	c.Form("/login", "email", " Author@Example.test ", "password", apptest.AuthorPassword).Expect(303)
	before.Get("/admin/article/list").Expect(303)
	after := copyOf()
	c.Get("/logout").Expect(200)
	after.Get("/admin/article/list").Expect(200)
	c.Form("/logout").Expect(303)
	after.Get("/admin/article/list").Expect(303)
}

func TestSignInIsThrottled(t *testing.T) {
	t.Parallel()
	c := apptest.New(t).Visitor()
	for range 10 {
		c.Form("/login", "email", apptest.AuthorEmail, "password", "wrong").Expect(401)
	}
	reply := c.Form("/login", "email", apptest.AuthorEmail, "password", apptest.AuthorPassword).Expect(429)
	assert.NotEmpty(t, reply.Header.Get("Retry-After"))
}

func TestNextStaysInTheAdmin(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	for next, want := range map[string]string{
		"/admin/article/list?status=0": "/admin/article/list?status=0",
		"https://other.test/admin":     "/admin", "//other.test/admin": "/admin", `/\other.test`: "/admin",
		"/admin/../logout": "/admin", "/administrator": "/admin", "": "/admin",
	} {
		reply := b.Visitor().Form("/login", "email", apptest.AuthorEmail, "password", apptest.AuthorPassword, "next", next)
		assert.Equal(t, want, reply.Header.Get("Location"), next)
	}
}
