package audience_test

import (
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/app"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/mail/mailtest"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/transfer/backup"
)

type object = apptest.Object

// desk is a blog with one published article and some subscribers.
type desk struct {
	apptest.Paper
	api    *apptest.Client
	emails []string
}

func newDesk(t *testing.T, subscribers int, options ...apptest.Option) desk {
	t.Parallel()
	d := desk{Paper: apptest.NewPaper(t, options...)}
	for i := range subscribers {
		d.emails = append(d.emails, fmt.Sprintf("reader%02d@example.test", i))
	}
	d.Enrol(d.emails...)
	d.Post("Rain", "<p>It fell.</p>")
	d.api = d.API()
	return d
}

func (d desk) act(path string) *apptest.Reply { return d.api.JSON("/api/admin"+path, nil) }
func (d desk) send()                          { d.act("/article/1/send").Expect(http.StatusOK) }

func (d desk) mailing() blog.Mailing {
	return apptest.Data[blog.Mailing](d.api.Get("/api/admin/article/1/mailing"))
}

// progress is the state, then the total, the sent and the failed.
func (d desk) progress() string {
	m := d.mailing()
	return fmt.Sprintln(m.State, m.Total, m.Sent, m.Failed)
}

func recipients(inbox []mailtest.Mail) (all []string) {
	for _, message := range inbox {
		all = append(all, message.To...)
	}
	return slices.Sorted(slices.Values(all))
}

func TestAnArticleGoesOutOnceAfterItsMinute(t *testing.T) {
	d := newDesk(t, 3)
	d.Visitor().Form(blog.SubscribePath, "email", "unconfirmed@example.test")
	d.Challenge()
	assert.Empty(t, d.MailAfter(time.Hour), "publishing mails nobody")
	assert.Equal(t, "none 0 0 0\n", d.progress())

	d.send()
	d.act("/mailing/1/cancel").Expect(http.StatusOK).Has(`"state":"cancelled"`)
	assert.Empty(t, d.MailAfter(time.Hour))

	d.send()
	assert.Empty(t, d.MailAfter(59*time.Second))
	d.send()
	d.api.JSON("/api/admin/article/1/edit", object{"content": "<p>It fell all day.</p>"})
	inbox := d.MailAfter(time.Second)
	require.Equal(t, d.emails, recipients(inbox), d.mailing())
	assert.Equal(t, "sent 3 3 0\n", d.progress())

	first := inbox[0]
	assert.Equal(t, "Rain", first.Subject)
	assert.Contains(t, first.Body, "It fell all day.")
	assert.Contains(t, first.HTML, "It fell all day.")
	leave := d.URL + d.LinkIn(first, blog.UnsubscribePath)
	assert.Contains(t, first.HTML, `href="`+leave+`"`)
	for name, want := range map[string]string{
		"List-Unsubscribe": "<" + leave + ">", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
		"List-Id": "<newsletter.localhost>", "Reply-To": "<" + apptest.AuthorEmail + ">",
	} {
		assert.Equal(t, want, first.Header.Get(name))
	}
	for _, name := range []string{"Message-Id", "List-Unsubscribe"} {
		assert.NotEqual(t, first.Header.Get(name), inbox[1].Header.Get(name))
	}

	for _, action := range []string{"send", "retract", "send", "del", "restore", "pub", "send"} {
		d.act("/article/1/" + action).Expect(http.StatusOK)
	}
	d.act("/mailing/1/resume").Expect(http.StatusConflict)
	assert.Empty(t, d.MailAfter(time.Hour))
	d.ExpectConsistent()
}

func TestAMailingFollowsItsArticle(t *testing.T) {
	d := newDesk(t, 1)
	d.send()
	d.act("/article/1/retract")
	assert.Empty(t, d.MailAfter(time.Hour))
	assert.Equal(t, blog.MailingCancelled, d.mailing().State)

	schedule := func(in time.Duration) {
		d.api.JSON("/api/admin/article/1/edit", object{"status": blog.Scheduled, "issueTime": d.Clock.Now().Add(in)}).
			Expect(http.StatusOK)
	}
	schedule(time.Hour)
	d.send()
	schedule(48 * time.Hour)
	assert.Empty(t, d.MailAfter(47*time.Hour))
	assert.Equal(t, blog.MailingScheduled, d.mailing().State)
	assert.Empty(t, d.MailAfter(time.Hour))
	assert.Len(t, d.MailAfter(time.Minute), 1)
}

func TestSendOnlyLeavesADraftAndLinksToNoPage(t *testing.T) {
	d := newDesk(t, 1)
	d.Join(d.Visitor(), "weekly@example.test").JSON("/api/reader/choices", object{"frequency": "weekly"})
	draft := object{"title": "Private", "content": "<p>Only by mail.</p>", "issueTime": d.Clock.Now().Add(time.Hour)}
	d.api.JSON("/api/admin/article/add", draft).Expect(http.StatusOK)
	d.act("/article/2/send").Has(`"state":"scheduled"`, `"mailOnly":true`)
	assert.Empty(t, d.MailAfter(time.Hour))
	inbox := d.MailAfter(time.Minute)
	require.Len(t, inbox, 2, "there is no page that a digest could link to")
	assert.NotContains(t, inbox[0].Body+inbox[0].HTML, "/article/")
	d.Visitor().Get("/article/2").Expect(http.StatusNotFound)
	assert.Empty(t, d.MailAfter(8*24*time.Hour))
}

func TestAPasswordKeepsTheTextOutOfTheMail(t *testing.T) {
	d := newDesk(t, 1)
	text := `<p>Above.</p><p class="rd-preview">[preview]</p><p>Below.</p>`
	d.api.JSON("/api/admin/article/1/edit", object{"content": text, "access": "members"})
	d.api.Get("/api/admin/article/1/mailing/preview").Has("Above.", "Below.").Lacks("[preview]")
	d.api.JSON("/api/admin/article/1/edit", object{"access": "password", "password": "sesame"})
	d.api.Get("/api/admin/article/1/mailing/preview").Has("Above.", `with its password\nhttp`).Lacks("Below.", "sesame")
	d.act("/article/1/retract")
	d.act("/article/1/send").Expect(http.StatusConflict)
}

func TestTheDigestListsWhatWasSentAndIsStillPublic(t *testing.T) {
	d := newDesk(t, 1)
	d.Join(d.Visitor(), "weekly@example.test").JSON("/api/reader/choices", object{"frequency": "weekly"})
	d.api.JSON("/api/admin/settings", object{"timeZone": "Asia/Tokyo"})
	for _, title := range []string{"Snow", "Hail", "Unsent"} {
		d.Post(title, "<p>It fell too.</p>")
	}
	for id := 1; id <= 3; id++ {
		d.act(fmt.Sprint("/article/", id, "/send")).Expect(http.StatusOK)
	}
	assert.Equal(t, slices.Repeat(d.emails, 3), recipients(d.MailAfter(time.Minute)))
	d.act("/article/3/retract")

	d.Clock.Set(time.Date(2027, 2, 14, 22, 59, 0, 0, time.UTC)) // a minute before 8 on Monday in Tokyo
	assert.Empty(t, d.Mail())
	inbox := d.MailAfter(time.Minute)
	require.Equal(t, []string{"weekly@example.test"}, recipients(inbox))
	assert.Regexp(t, `(?s)Rain.*/article/1-rain.*Snow`, inbox[0].Body)
	assert.NotRegexp(t, `Hail|Unsent`, inbox[0].Body+inbox[0].HTML)
	assert.Empty(t, d.MailAfter(14*24*time.Hour))
}

func TestConnectionsAreReusedAndReopened(t *testing.T) {
	d := newDesk(t, 40)
	d.send()
	assert.Equal(t, d.emails, recipients(d.MailAfter(time.Minute)))
	assert.LessOrEqual(t, d.SMTP.Connections(), 4)

	d.SMTP.HangUpAfter(3)
	d.Post("Snow", "<p>It fell too.</p>")
	d.act("/article/2/send")
	assert.Equal(t, d.emails, recipients(d.MailAfter(time.Minute)))
	assert.GreaterOrEqual(t, d.SMTP.Connections(), 14)
}

func TestARecipientIsRetriedOrBounces(t *testing.T) {
	d := newDesk(t, 4)
	d.SMTP.OnRecipient(func(to string) error {
		return map[string]error{
			d.emails[0]: mailtest.Answer(550, "5.1.1 No such user"), d.emails[1]: mailtest.Answer(451, "4.7.1 Greylisted"),
			d.emails[2]: mailtest.Answer(452, "4.2.2 Mailbox full"),
		}[to]
	})
	d.send()
	assert.Equal(t, d.emails[3:], recipients(d.MailAfter(time.Minute)))
	assert.Equal(t, "sending 4 1 1\n", d.progress())
	assert.Equal(t, blog.Bounced, d.Status(d.emails[0]))

	d.SMTP.OnRecipient(func(to string) error {
		return map[string]error{d.emails[2]: mailtest.Answer(452,
			"4.2.2 Full")}[to]
	})
	assert.Equal(t, d.emails[1:2], recipients(d.MailAfter(time.Minute)))
	for range 32 {
		d.Clock.Advance(2 * time.Hour)
		require.NoError(t, d.Newsletter.Deliver(t.Context()))
	}
	assert.Equal(t, "sent 4 2 2\n", d.progress())
	assert.Equal(t, blog.Active, d.Status(d.emails[2]))
	d.ExpectConsistent()
}

func TestARefusalOfUsPausesAndMarksNobody(t *testing.T) {
	d := newDesk(t, 12)
	var taken atomic.Int32
	d.SMTP.OnRecipient(func(to string) error {
		if taken.Add(1) > 5 {
			return mailtest.Answer(550, "5.4.5 Daily sending quota exceeded for "+to)
		}
		return nil
	})
	d.send()
	inbox := d.MailAfter(time.Minute)
	assert.Equal(t, "paused 12 5 0\n", d.progress())
	assert.Equal(t, "550 5.4.5 Daily sending quota exceeded for …", d.mailing().Answer)
	d.api.Get("/api/admin/subscriber/list?status=bounced").Has(`"total":0`)
	d.Author().Get("/admin/mailing/list").Has("quota exceeded", "Resume")

	d.SMTP.RefuseWith(mailtest.AtRecipient, 421, "4.3.2 Closing down")
	d.api.JSON("/api/admin/article/1/edit", object{"content": "<p>Corrected.</p>"})
	d.act("/mailing/1/resume").Expect(http.StatusOK)
	assert.Empty(t, d.MailAfter(time.Second))
	assert.Equal(t, blog.ServerAway, d.mailing().Setback)

	d.SMTP.Accept()
	rest := d.MailAfter(time.Minute)
	assert.Contains(t, rest[0].Body, "Corrected.")
	assert.Equal(t, d.emails, recipients(append(inbox, rest...)))
	assert.Equal(t, "sent 12 12 0\n", d.progress())
}

// midway runs something while the first messages of a mailing are on their way, and holds them until it is done.
func (d desk) midway(act func()) (inbox []mailtest.Mail) {
	begun, release := make(chan struct{}, len(d.emails)), make(chan struct{})
	d.SMTP.OnRecipient(func(to string) error {
		if slices.Contains(d.emails, to) {
			begun <- struct{}{}
			<-release
		}
		return nil
	})
	d.send()
	var sender sync.WaitGroup
	sender.Go(func() { inbox = d.MailAfter(time.Minute) })
	for range 4 {
		<-begun
	}
	act()
	close(release)
	sender.Wait()
	d.SMTP.Accept()
	return inbox
}

func TestLeavingCountsInTheMiddleOfAMailingAndOtherMailOvertakesIt(t *testing.T) {
	d := newDesk(t, 8)
	settings := d.Store.LastSettings()
	inbox := d.midway(func() {
		d.Visitor().Form(blog.UnsubscribePath, "token", settings.LeaveToken(settings.AddressKey(d.emails[7]))).
			Expect(http.StatusOK)
		d.Visitor().Form(blog.SubscribePath, "email", "newcomer@example.test").Expect(http.StatusOK)
		require.NoError(t, d.Queue.RunUrgent(t.Context()))
		assert.Equal(t, []string{"newcomer@example.test"}, recipients(d.SMTP.Take()))
	})
	assert.Equal(t, d.emails[:7], recipients(inbox))
	assert.Equal(t, "sent 7 7 0\n", d.progress())
}

func TestRetractingPausesAMailing(t *testing.T) {
	d := newDesk(t, 8)
	inbox := d.midway(func() { d.act("/article/1/retract").Expect(http.StatusOK) })
	assert.Equal(t, "paused 8 4 0\n", d.progress())
	d.act("/mailing/1/resume").Expect(http.StatusConflict)
	d.act("/mailing/1/cancel").Has(`"state":"paused"`)
	d.act("/article/1/pub")
	d.send()
	assert.Empty(t, d.MailAfter(time.Hour))
	d.act("/mailing/1/resume").Expect(http.StatusOK)
	assert.Equal(t, d.emails, recipients(append(inbox, d.Mail()...)))
}

func TestInstancesShareAMailingAndItsRate(t *testing.T) {
	rate := func(cfg *app.ServerConfig) { require.NoError(t, cfg.MailRate.UnmarshalText([]byte("6/d"))) }
	d := newDesk(t, 10, rate)
	other := d.Instance(rate, apptest.Mailing(t, d.SMTP))
	d.act("/article/1/mailing/test").Expect(http.StatusOK).Has(apptest.AuthorEmail)
	assert.Equal(t, "[Test] Rain", d.SMTP.Take()[0].Subject)
	d.send()
	d.Clock.Advance(time.Minute)
	var both sync.WaitGroup
	both.Go(d.Settle)
	both.Go(other.Settle)
	both.Wait()
	assert.Equal(t, d.emails[:5], recipients(d.Mail()), "the test message counts")
	assert.Equal(t, "sending 10 5 0\n", d.progress())

	d.Visitor().Form(blog.SignInPath, "email", d.emails[9]).Expect(http.StatusOK)
	d.Challenge()
}

func TestARestoreKeepsTheListAndSendsNothing(t *testing.T) {
	d := newDesk(t, 8)
	d.Post("Snow", "<p>It fell too.</p>")
	d.api.JSON("/api/admin/article/2/edit", object{"status": blog.Scheduled, "issueTime": d.Clock.Now().Add(time.Hour)})
	d.act("/article/2/send").Expect(http.StatusOK)
	inbox := d.midway(func() { require.NoError(t, d.Backups.MakeNow(t.Context())) })

	restored := apptest.Paper{Blog: apptest.Unclaimed(t, apptest.Mailing(t, d.SMTP)), SMTP: d.SMTP}
	archive, err := backup.Open(t.Context(), filepath.Join(d.Backups.Folder, backup.FilesIn(d.Backups.Folder)[0].Name))
	require.NoError(t, err)
	require.NoError(t, errors.Join(restored.Backups.Restore(t.Context(), archive), archive.Close()))
	assert.Empty(t, restored.MailAfter(24*time.Hour))
	assert.Empty(t, restored.MailAfter(time.Hour))
	assert.Equal(t, d.api.Get("/api/admin/subscriber/list").Body, restored.API().Get("/api/admin/subscriber/list").Body)
	for _, m := range apptest.Data[struct{ List []blog.Mailing }](restored.API().Get("/api/admin/mailing/list")).List {
		assert.Equal(t, blog.WasRestored, m.Setback)
	}
	restored.Visitor().Form(d.LinkIn(inbox[0], blog.UnsubscribePath)).Expect(http.StatusOK)
	assert.Equal(t, blog.Unsubscribed, restored.Status(inbox[0].To[0]))
	restored.ExpectConsistent()
}

func TestRetractingCancelsEvenIfTheArticleIsBackAtOnce(t *testing.T) {
	d := newDesk(t, 1)
	d.send()
	d.act("/article/1/retract")
	d.act("/article/1/pub")
	assert.Empty(t, d.MailAfter(time.Hour))
}

func TestADraftThatLosesItsDateIsNotSentUnasked(t *testing.T) {
	d := newDesk(t, 1)
	d.Draft("Later", "<p>Words</p>")
	date := func(issueTime any) {
		d.api.JSON("/api/admin/article/2/autosave", object{"issueTime": issueTime}).Expect(http.StatusOK)
	}
	for _, lost := range []any{"", d.Clock.Now().AddDate(-1, 0, 0)} {
		date(d.Clock.Now().AddDate(0, 1, 0))
		d.act("/article/2/send").Has(`"scheduled"`)
		date(lost)
		assert.Empty(t, append(d.MailAfter(time.Hour), d.MailAfter(time.Hour)...))
		d.Author().Get("/admin").Has("A mailing has stopped")
	}
	d.act("/article/2/send").Has(`"queued"`)
	assert.Len(t, d.MailAfter(time.Minute), 1)
	d.Author().Get("/admin").Lacks("A mailing has stopped")
}
