package mail

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/platform/mail/mailtest"
)

const login = mailtest.User + ":" + mailtest.Password + "@"

var hello = Message{ID: "1", To: "reader@example.test", Subject: "Hello", Body: "Hello\n", Language: "en"}

// senderTo takes the server for the host in the URL, but dials only the server.
func senderTo(t *testing.T, server *mailtest.Server, url string) *Sender {
	s, err := New(url, "", "https://blog.example.test")
	require.NoError(t, err)
	s.address, s.tls.RootCAs = server.Address, server.Roots
	return s
}

func TestThePasswordTravelsOnlyEncryptedOrOnLoopback(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		url      string
		security mailtest.Security
		refusal  string
	}{
		{"smtp://" + login + mailtest.CertName, mailtest.StartTLS, ""},
		{"smtps://" + login + mailtest.CertName, mailtest.ImplicitTLS, ""},
		{"smtp://" + login + "127.0.0.1", mailtest.Plain, ""},
		{"smtp://" + login + "localhost", mailtest.StartTLS, ""},
		{"smtp://" + login + mailtest.CertName, mailtest.Plain, "STARTTLS"},
		{"smtp://" + login + "other.test", mailtest.StartTLS, "certificate"},
		{"smtps://" + login + "other.test", mailtest.ImplicitTLS, "certificate"},
	} {
		server := mailtest.Start(t, c.security)
		answer, err := senderTo(t, server, c.url).Send(t.Context(), hello)
		if c.refusal != "" {
			require.ErrorContains(t, err, c.refusal, c.url)
			assert.Zero(t, server.Logins(), c.url)
			continue
		}
		require.NoError(t, err, c.url)
		assert.Contains(t, answer, "queued")
		assert.Equal(t, 1, server.Logins(), c.url)
		assert.Equal(t, c.security != mailtest.Plain, server.Take()[0].Encrypted, c.url)
	}
}

func TestNoErrorHoldsThePassword(t *testing.T) {
	t.Parallel()
	for _, url := range []string{
		"smtp://u:hush/hush@h.test", "smtp://u:25/hush@h.test", "smtp://u:25?hush@h.test", "smtp://u:25#hush@h.test",
		"smtp://u:hush%@h.test",
		"http://u:hush@h.test", "u:hush@h.test", "smtp://u:hush", "smtp://:hush@h.test", "smtp://u:hush@h.test:99999",
		"smtp://u:hush@h.test?starttls=off",
	} {
		_, err := New(url, "", "")
		require.ErrorContains(t, err, "--smtp", url)
		assert.NotContains(t, err.Error(), "hush", url)
	}
	_, err := senderTo(t, mailtest.Start(t, mailtest.Plain), "smtp://u:hu%22sh@127.0.0.1").Send(t.Context(), hello)
	var failure *Failure
	require.ErrorAs(t, err, &failure)
	assert.Contains(t, failure.Answer, "*** is wrong")
	assert.False(t, failure.Permanent, "a login can be mended")
}

func TestDefaultsOfPortAndSender(t *testing.T) {
	t.Parallel()
	for given, want := range map[[3]string]string{
		{" SMTP://h.test/ ", "", "https://www.blog.test"}:     "h.test:587 blog@blog.test",
		{"smtps://me@h.test:pw@h.test", "", "https://b.test"}: "h.test:465 me@h.test",
		{"smtp://[::1]:25", "", "http://127.0.0.1:8080"}:      "[::1]:25 blog@localhost",
		{"smtp://relay:25?starttls=off", "雨 <a@b.test>", ""}:  "relay:25 a@b.test",
	} {
		s, err := New(given[0], given[1], given[2])
		require.NoError(t, err, given)
		assert.Equal(t, want, s.Server()+" "+s.From())
	}
	_, err := New("smtp://h.test", "nobody", "")
	require.ErrorContains(t, err, "--mail-from")
}

func TestTextStaysTextInHeadersAndBody(t *testing.T) {
	t.Parallel()
	server := mailtest.Start(t, mailtest.Plain)
	sender := senderTo(t, server, "smtp://127.0.0.1")
	for typed, shown := range map[string]string{
		"Hi\r\nBcc: x@example.test":  "Hi Bcc: x@example.test",
		"=?utf-8?q?Hi=0D=0ABcc:?= 雨": "=?utf-8?q?Hi=0D=0ABcc:?= 雨",
		"=?utf-8?q?Author?=":         "=?utf-8?q?Author?=",
		`"A" <x@example.test>, B`:    `"A" <x@example.test>, B`,
		strings.Repeat("雨の日", 40):    strings.Repeat("雨の日", 40),
	} {
		m := hello
		m.Subject, m.FromName, m.Body = typed, typed, "<b>雨</b>\n.\nRCPT TO:<x@example.test>\n"+
			strings.Repeat("long", 500)+"\n"
		_, err := sender.Send(t.Context(), m)
		require.NoError(t, err, typed)
		got := server.Take()[0]
		assert.Equal(t, []any{shown, m.Body, []string{m.To}, ""}, []any{got.Subject, got.Body, got.To, got.Header.Get("Bcc")})
		assert.Contains(t, got.Header.Get("Content-Type"), "text/plain")
		from, err := got.Header.AddressList("From")
		require.NoError(t, err, typed)
		require.Len(t, from, 1)
		assert.Equal(t, "blog@blog.example.test", from[0].Address)
	}
}
