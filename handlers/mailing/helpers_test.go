package mailing_test

import (
	"fmt"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/redink/internal/app"
	"example.com/redink/internal/audience/notify"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/mail"
	"example.com/redink/internal/platform/mail/mailtest"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/store"
)

const (
	origin      = "https://blog.example.test"
	readerEmail = "mei@example.test"
	threeLinks  = "http://a.test http://b.test http://c.test"
)

// fixture is a blog with one article and a mail server.
type fixture struct {
	*apptest.Blog
	t    *testing.T
	smtp *mailtest.Server
}

func (f *fixture) withMail(cfg *app.ServerConfig) {
	var err error
	cfg.Mail, err = mail.New("smtp://"+mailtest.User+":"+mailtest.Password+"@"+f.smtp.Address, "", origin)
	require.NoError(f.t, err)
}

func start(t *testing.T, options ...apptest.Option) *fixture {
	t.Parallel()
	f := &fixture{t: t, smtp: mailtest.Start(t, mailtest.Plain)}
	f.Blog = apptest.New(t, append(options, f.withMail)...)
	f.Post("Rain", "<p>Rain.</p>")
	return f
}

// say posts a comment with pairs of further fields, and returns its id.
func say(c *apptest.Client, content string, pairs ...any) int64 {
	body := apptest.Object{"userName": "Mei", "content": content}
	for pair := range slices.Chunk(pairs, 2) {
		body[fmt.Sprint(pair[0])] = pair[1]
	}
	return apptest.Data[struct{ ID int64 }](c.JSON("/api/article/1/comment/add", body)).ID
}

func (f *fixture) moderate(id int64, status blog.CommentStatus) {
	_, err := f.Comments.Moderate(f.t.Context(), id, status)
	require.NoError(f.t, err)
}

// route turns the events into mail, but sends none.
func (f *fixture) route() {
	router := *f.Queue
	router.Kinds = f.Notify.JobKinds()[:1]
	require.NoError(f.t, f.DispatchEvents(f.t.Context()))
	require.NoError(f.t, router.RunUrgent(f.t.Context()))
}

// sendAll runs the jobs until no reply waits for its undo.
func (f *fixture) sendAll() {
	f.Settle()
	f.Clock.Advance(notify.ReplyDelay)
	f.Settle()
}

// mailTo runs the jobs and empties the inbox, expecting count mails for the address.
func (f *fixture) mailTo(address string, count int) []mailtest.Mail {
	f.t.Helper()
	f.sendAll()
	inbox := slices.DeleteFunc(f.smtp.Take(), func(m mailtest.Mail) bool { return m.To[0] != address })
	require.Len(f.t, inbox, count)
	return inbox
}

func (f *fixture) link(m mailtest.Mail, path string) string {
	f.t.Helper()
	link := regexp.MustCompile(path + `\?token=\S+`).FindString(m.Body)
	require.NotEmpty(f.t, link, m.Body)
	return link
}

// subscriber is a reader who has confirmed readerEmail, with their comment and the link they used.
func (f *fixture) subscriber() (reader *apptest.Client, commentID int64, link string) {
	reader = f.Visitor()
	commentID = say(reader, "Question", "email", readerEmail, "notify", true)
	link = f.link(f.mailTo(readerEmail, 1)[0], "/mail/confirm")
	f.Visitor().Form(link).Expect(200)
	return reader, commentID, link
}

func (f *fixture) stats() store.MailStats {
	stats, err := f.Store.MailQueueStats(f.t.Context())
	require.NoError(f.t, err)
	return stats
}

// everything is each key in Redis with its content.
func (f *fixture) everything() (all string) {
	ctx := f.t.Context()
	for _, key := range f.Raw.Keys(ctx, "*").Val() {
		all += fmt.Sprintln(key, f.Raw.Get(ctx, key).Val(), f.Raw.HGetAll(ctx, key).Val(),
			f.Raw.ZRange(ctx, key, 0, -1).Val(),
			f.Raw.LRange(ctx, key, 0, -1).Val(), f.Raw.SMembers(ctx, key).Val())
	}
	return all
}
