package mail

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/platform/mail/mailtest"
)

func failureOf(t *testing.T, sender *Sender, m Message) *Failure {
	t.Helper()
	_, err := sender.Send(t.Context(), m)
	var failure *Failure
	require.ErrorAs(t, err, &failure)
	return failure
}

func TestOnlyARefusedRecipientOrTextIsPermanent(t *testing.T) {
	t.Parallel()
	const rcpt, data = mailtest.AtRecipient, mailtest.AfterData
	server := mailtest.Start(t, mailtest.Plain)
	sender := senderTo(t, server, "smtp://127.0.0.1")
	m := hello
	m.To = "sender@example.test"
	for _, c := range []struct {
		step        mailtest.Step
		code        int
		text        string
		isPermanent bool
	}{
		{rcpt, 553, "5.7.1 <blog@blog.example.test>: Sender address rejected: not owned by user", false},
		{rcpt, 554, "5.7.1 <sender@example.test>: Relay access denied", false},
		{rcpt, 504, "5.5.2 <localhost>: Helo command rejected", false},
		{rcpt, 530, "5.7.0 Sign in first", false},
		{rcpt, 550, "5.1.8 Unknown domain", false},
		{rcpt, 550, "Blog@blog.example.test may not write", false},
		{rcpt, 450, "4.2.0 Greylisted", false},
		{data, 554, "Message rejected: Email address is not verified.", false},
		{data, 554, "5.2.252 SendAsDenied", false},
		{rcpt, 550, "5.1.1 <sender@example.test>: Recipient address rejected: User unknown in relay recipient table", true},
		{rcpt, 550, "No such mailbox", true},
		{data, 554, "5.7.1 This looks like spam", true},
		{data, 552, "5.3.4 Too big", true},
	} {
		server.RefuseWith(c.step, c.code, c.text)
		failure := failureOf(t, sender, m)
		assert.Equal(t, fmt.Sprint(c.code, " ", c.text), failure.Answer)
		assert.Equal(t, c.isPermanent, failure.Permanent, c.text)
	}
}

func TestOnlyEvidenceBlamesARecipient(t *testing.T) {
	t.Parallel()
	const rcpt, data = mailtest.AtRecipient, mailtest.AfterData
	server := mailtest.Start(t, mailtest.Plain)
	sender := senderTo(t, server, "smtp://127.0.0.1")
	for _, c := range []struct {
		step  mailtest.Step
		code  int
		text  string
		blame Blame
	}{
		{rcpt, 550, "5.1.1 User unknown", BadRecipient},
		{rcpt, 550, "Requested action not taken", BadRecipient},
		{rcpt, 552, "Mailbox is over quota", BadRecipient},
		{rcpt, 550, "5.4.1 Recipient address rejected: Access denied", BadRecipient},
		{rcpt, 501, "5.1.3 Bad address syntax", BadRecipient},
		{data, 550, "5.1.1 No such user", BadRecipient},
		{rcpt, 550, "Hourly limit reached", OurFault},
		{rcpt, 550, "5.7.1 Mailbox unavailable: your host is on a list", OurFault},
		{rcpt, 550, "5.4.5 Daily user sending quota exceeded", OurFault},
		{rcpt, 554, "Transaction failed", OurFault},
		{rcpt, 530, "5.7.0 Authentication required", OurFault},
		{data, 554, "5.2.2 Mailbox full", OurFault}, // the sender's, where Exchange keeps a copy
		{data, 552, "5.3.4 Too big", OurFault},
		{rcpt, 450, "4.2.0 Greylisted", RecipientAway},
		{rcpt, 452, "4.2.2 Mailbox over quota", RecipientAway},
		{data, 451, "4.3.0 Try again", RecipientAway},
		{rcpt, 421, "4.3.2 Shutting down", ServerAway},
		{data, 454, "Throttling failure: Maximum sending rate exceeded", ServerAway},
	} {
		server.RefuseWith(c.step, c.code, c.text)
		assert.Equal(t, c.blame, failureOf(t, sender, hello).Blame, c.text)
	}
	wrongLogin := senderTo(t, server, "smtp://"+mailtest.User+":wrong@127.0.0.1")
	assert.Equal(t, OurFault, failureOf(t, wrongLogin, hello).Blame)
}

func TestInternationalDomainsTravelAsPunycode(t *testing.T) {
	t.Parallel()
	server := mailtest.Start(t, mailtest.Plain)
	senders := map[string]string{"": "blog@xn--r8jz45g.test", "雨 <me@Bücher.test>": "me@xn--bcher-kva.test"}
	for typed, want := range senders {
		sender, err := New("smtp://"+server.Address, typed, "https://例え.test:8443")
		require.NoError(t, err)
		m := hello
		m.To, m.Unsubscribe = "mei@例子.test", "https://例え.test:8443/%E9%9B%A8/stop?token=1-a"
		_, err = sender.Send(t.Context(), m)
		require.NoError(t, err)
		got := server.Take()[0]
		assert.Equal(t, []string{"xn--r8jz45g.test", want, "mei@xn--fsqu00a.test"}, []string{got.Hello, got.From, got.To[0]})
		assert.Contains(t, got.Header.Get("From"), "<"+want+">")
		assert.Equal(t, "<mei@xn--fsqu00a.test>", got.Header.Get("To"))
		assert.Equal(t, "<1@xn--r8jz45g.test>", got.Header.Get("Message-Id"))
		assert.Equal(t, "<https://xn--r8jz45g.test:8443/%E9%9B%A8/stop?token=1-a>", got.Header.Get("List-Unsubscribe"))
	}
	for typed, want := range map[string]string{"例え.test": "xn--r8jz45g.test:587", "mail_relay": "mail_relay:587"} {
		sender, err := New("smtp://"+typed, "", "")
		require.NoError(t, err)
		assert.Equal(t, want, sender.Server())
	}
}

func TestTheWrongSchemeNamesTheRightOne(t *testing.T) {
	t.Parallel()
	for url, c := range map[string]struct {
		security mailtest.Security
		advice   string
	}{
		"smtp://127.0.0.1:465":  {mailtest.ImplicitTLS, "write smtps://"},
		"smtps://127.0.0.1:587": {mailtest.StartTLS, "write smtp://"},
	} {
		failure := failureOf(t, senderTo(t, mailtest.Start(t, c.security), url), hello)
		assert.Contains(t, failure.Answer, c.advice)
		assert.False(t, failure.Permanent, url)
	}
}
