package mailing_test

import (
	"archive/zip"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-msgauth/dkim"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/app"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/mail"
	"example.com/redink/internal/platform/mail/mailtest"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/transfer/backup"
)

const setServer = "/admin/mail/server"

func TestTheMailServerIsSetInTheAdminForEveryInstanceAndKeepsItsPassword(t *testing.T) {
	t.Parallel()
	smtp, b := mailtest.Start(t, mailtest.Plain), apptest.New(t)
	other, author, path := b.Instance(), b.Author(), b.Post("Rain", "<p>Rain.</p>").Path()
	other.Visitor().Get(path).Lacks(`name="notify"`)
	set := func(pairs ...string) *apptest.Reply {
		return author.Form(setServer,
			append([]string{"host", " SMTP://" + smtp.Address, "user", mailtest.User}, pairs...)...)
	}
	set().Expect(400).Has("Type the mail server’s password", smtp.Address)
	set("password", mailtest.Password, "from", "nobody").Expect(400).Lacks(mailtest.Password)
	set("password", mailtest.Password).Expect(303)
	set("from", "Tides <tides@example.test>").Expect(303)
	set("host", "localhost").Expect(400).Has("Type the mail server’s password")

	other.Settle()
	other.Visitor().Get(path).Has(`name="notify"`)
	say(b.Visitor(), "Hello")
	other.Settle()
	inbox := smtp.Take()
	require.Len(t, inbox, 1)
	assert.Equal(t, "tides@example.test", inbox[0].From)

	for _, path := range []string{"/admin/mail", "/api/admin/mail/server", "/api/admin/settings"} {
		author.Get(path).Expect(200).Lacks(mailtest.Password)
	}
	file, restored := filepath.Join(t.TempDir(), "backup.zip"), apptest.Unclaimed(t)
	_, err := b.Backups.Write(t.Context(), file, b.Clock.Now())
	require.NoError(t, err)
	assert.Contains(t, unzipped(t, file), "tides@example.test")
	assert.NotContains(t, unzipped(t, file), mailtest.Password)
	archive, err := backup.Open(t.Context(), file)
	require.NoError(t, err)
	defer archive.Close()
	require.NoError(t, restored.Backups.Restore(t.Context(), archive))
	restored.Author().Get("/admin/mail").Has("backups leave it out", mailtest.User)

	author.Form(setServer, "host", "", "user", mailtest.User).Expect(303)
	author.Get("/admin/mail").Has("Mail is off")
	assert.Zero(t, b.Raw.Exists(t.Context(), "mail:password").Val())
}

func unzipped(t *testing.T, path string) string {
	t.Helper()
	archive, err := zip.OpenReader(path)
	require.NoError(t, err)
	defer archive.Close()
	var all strings.Builder
	for _, file := range archive.File {
		content, err := file.Open()
		require.NoError(t, err)
		text, err := io.ReadAll(content)
		require.NoError(t, err)
		all.Write(text)
	}
	return all.String()
}

func TestOnlyTheAuthorInPersonSetsTheMailServerAndTheFlagWins(t *testing.T) {
	f := start(t)
	f.Author().Form(setServer, "host", "localhost").Expect(409).Has("set with --smtp").Lacks(`name="host"`)

	b := apptest.New(t)
	b.API().Form(setServer, "host", "localhost").Expect(403)
	author := b.Author()
	b.Clock.Advance(time.Hour)
	author.Form(setServer, "host", "localhost").Expect(403).Has(`value="localhost"`, `name="currentPassword"`)
	author.Form(setServer, "host", "localhost", "currentPassword", "wrong")
	assert.False(t, b.Notify.IsOn())
	author.Form(setServer, "host", "localhost", "currentPassword", apptest.AuthorPassword).Expect(303)
	assert.True(t, b.Notify.IsOn())
}

func TestAServerIsReadAsProvidersPrintIt(t *testing.T) {
	t.Parallel()
	for typed, want := range map[[2]string]string{
		{"smtp.a.test", ""}: "smtp://smtp.a.test:587", {" SMTP.a.test. ", "４６５"}: "smtps://smtp.a.test:465",
		{"ssl://a.test/", ""}: "smtps://a.test:465", {"a.test:2465", "587"}: "smtps://a.test:2465",
		{"::1", "25"}: "smtp://[::1]:25",
	} {
		server, problems := blog.ParseMailServer(typed[0], typed[1], "", "")
		assert.Empty(t, problems)
		assert.Equal(t, want, server.URL(""))
	}
	_, problems := blog.ParseMailServer("me@a.test", "70000", "", "me")
	assert.Len(t, problems, 3)
}

func TestMailIsSignedSoThatThePublishedRecordVerifiesIt(t *testing.T) {
	t.Parallel()
	rsaKey, err := rsa.GenerateKey(rand.Reader, 2048)
	require.NoError(t, err)
	_, edKey, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	edBytes, err := x509.MarshalPKCS8PrivateKey(edKey)
	require.NoError(t, err)
	for kind, content := range map[string][]byte{"RSA PRIVATE KEY": x509.MarshalPKCS1PrivateKey(rsaKey),
		"PRIVATE KEY": edBytes} {
		t.Run(kind, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "dkim.pem")
			require.NoError(t, os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content}), 0o600))
			key, err := mail.ReadDKIM(file, "Blog")
			require.NoError(t, err)
			f := start(t, func(cfg *app.ServerConfig) { cfg.DKIM = key })
			shown := f.Author().Get("/admin/mail").Texts(".dkim samp")
			require.Len(t, shown, 2)
			lookUp := &dkim.VerifyOptions{LookupTXT: func(name string) ([]string, error) {
				return map[string][]string{shown[0]: {shown[1]}}[name], nil
			}}
			sender, err := f.Notify.Sender(t.Context())
			require.NoError(t, err)
			_, err = sender.Send(t.Context(), mail.Message{
				ID: "a", Date: time.Now(), FromName: "雨の日記", To: readerEmail, Subject: strings.Repeat("長い件名 ", 12),
				Body: "本文  \n.\n\n", Language: "ja", Unsubscribe: origin + "/leave?token=" + strings.Repeat("a", 80),
				HTML: "<p>本文</p>", List: "newsletter", ReplyTo: apptest.AuthorEmail,
			})
			require.NoError(t, err)
			sent := f.smtp.Take()[0].Raw
			for message, isSound := range map[string]bool{
				sent: true, strings.Replace(sent, "/leave", "/other", 1): false, strings.Replace(sent, "One-Click", "", 1): false,
				strings.Replace(sent, "<newsletter.", "<other.", 1): false, strings.Replace(sent, "<author@", "<other@", 1): false,
			} {
				verdicts, err := dkim.VerifyWithOptions(strings.NewReader(message), lookUp)
				require.NoError(t, err)
				require.Len(t, verdicts, 1)
				assert.Equal(t, isSound, verdicts[0].Err == nil, verdicts[0].Err)
			}
		})
	}
	_, err = mail.ReadDKIM("server_test.go", "blog")
	assert.ErrorContains(t, err, "expected a private RSA or Ed25519 key")
}
