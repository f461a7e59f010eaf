package mailing_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/platform/jobs"
	"example.com/redink/internal/platform/mail/mailtest"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/store"
)

func TestAStalledServerDelaysNoCommentJobOrShutdown(t *testing.T) {
	f := start(t)
	stalled, author := f.smtp.Stall(t), f.Author()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	served := make(chan error, 2)
	go func() { served <- f.Serve(ctx, listener) }()

	reader := f.Visitor()
	first := say(reader, "Hello", "requestId", "form-1")
	<-stalled
	assert.Equal(t, first, say(reader, "Hello", "requestId", "form-1"))
	assert.EqualValues(t, 1, f.Stored(1).CommentCount)
	say(reader, "Again")
	require.Eventually(t, func() bool {
		return f.Health(ctx).AllJobs().Waiting == 2
	}, 20*time.Second, 20*time.Millisecond)

	go func() {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, "http://"+listener.Addr().String()+
			"/admin/mail/test", nil)
		response, err := author.HTTP.Do(request)
		if err == nil {
			err = response.Body.Close()
		}
		served <- err
	}()
	<-stalled
	stop()
	require.NoError(t, <-served)
	require.NoError(t, <-served)
	author.Get("/admin/mail").Has("context canceled").Lacks("deadline exceeded")

	f.smtp.Accept()
	f.Blog = f.Instance(f.withMail)
	f.mailTo(apptest.AuthorEmail, 2)
}

func TestAMailOutlivesACrashAndALateWorkerCannotUndoItsSuccessor(t *testing.T) {
	f := start(t)
	say(f.Visitor(), "Hello")
	f.route()
	abandoned, err := f.Store.LeaseJob(t.Context(), []string{store.MailJob}, f.Clock.Now(),
		f.Clock.Now().Add(time.Minute))
	require.NoError(t, err)
	require.NoError(t, f.Store.RetryJob(t.Context(), store.MailJob, abandoned.ID, f.Clock.Now()))
	f.mailTo(apptest.AuthorEmail, 0)
	f.Clock.Advance(time.Minute)
	sent := f.Clock.Now()
	f.mailTo(apptest.AuthorEmail, 1)

	_, err = f.Store.UpdateJob(t.Context(), *abandoned, jobs.Waiting)
	require.NoError(t, err)
	assert.Equal(t, store.MailStats{Sent: 1, LastSent: sent}, f.stats())
}

func TestTwoInstancesSendEachMailOnce(t *testing.T) {
	f := start(t)
	for range 12 {
		say(f.Visitor(), "Hello")
	}
	var group sync.WaitGroup
	for _, instance := range []*apptest.Blog{f.Blog, f.Instance(f.withMail)} {
		group.Go(func() { assert.NoError(t, instance.Server.Settle(t.Context())) })
	}
	group.Wait()
	ids := map[string]bool{}
	for _, m := range f.mailTo(apptest.AuthorEmail, 12) {
		ids[m.Header.Get("Message-Id")] = true
	}
	assert.Len(t, ids, 12)
}

func TestMailIsRetriedForDaysAndThenByHand(t *testing.T) {
	f := start(t)
	f.smtp.Refuse(451)
	say(f.Visitor(), "Hello")
	began, pauses := f.Clock.Now(), []time.Duration{}
	for f.Settle(); f.stats().Waiting > 0; f.Settle() {
		waiting, err := f.Store.WaitingJobs(t.Context(), store.MailJob, 1)
		require.NoError(t, err)
		pauses = append(pauses, waiting[0].Due.Sub(f.Clock.Now()))
		f.Clock.Set(waiting[0].Due)
	}
	assert.Equal(t, []time.Duration{time.Minute, 2 * time.Minute, 4 * time.Minute}, pauses[:3])
	assert.Greater(t, f.Clock.Now().Sub(began), 72*time.Hour)

	author := f.Author()
	page := author.Get("/admin/mail").Has("24 attempts", "451", "&lt;b&gt;unwelcome")
	f.smtp.Accept()
	author.Form("/admin/mail/retry", "letter", page.Find("#rd-failed [name=letter]").AttrOr("value", "")).Expect(303)
	f.mailTo(apptest.AuthorEmail, 1)
	author.Get("/admin/mail").Has("1 sent, 0 waiting, 0 failed")
}

func TestTheListOfFailuresIsBounded(t *testing.T) {
	f := start(t)
	_, id, _ := f.subscriber()
	f.smtp.Refuse(550)
	api := f.API()
	for i := range store.FailedJobsKept + 3 {
		say(api, fmt.Sprint("Answer ", i), "parentId", id)
		require.NoError(t, f.Raw.Del(t.Context(), "limit:mailReplies:2").Err())
		f.route()
	}
	f.sendAll()
	assert.Len(t, f.Raw.Keys(t.Context(), "job:data:*").Val(), store.FailedJobsKept)
	api.Form("/admin/mail/discard", "letter", "reply:99").Expect(303)
	assert.EqualValues(t, store.FailedJobsKept-1, f.stats().Failed)
}

func TestTheTestButtonShowsTheServersAnswer(t *testing.T) {
	f := start(t)
	author := f.Author()
	author.Form("/admin/mail/test").Expect(303)
	author.Get("/admin/mail").Has("Mail is on", f.smtp.Address, "OK: queued").Lacks(mailtest.Password)
	f.mailTo(apptest.AuthorEmail, 1)
	f.smtp.Refuse(550)
	author.Form("/admin/mail/test").Expect(303)
	author.Get("/admin/mail").Has("was not sent", "550", "&lt;b&gt;unwelcome")
}

func TestWithoutMailEventsAreDroppedAndPagesExplain(t *testing.T) {
	f := start(t)
	f.Blog = f.Instance()
	say(f.Visitor(), "Hello")
	f.Settle()
	assert.Empty(t, f.Raw.Keys(t.Context(), "job:d*").Val())
	assert.Zero(t, f.stats())
	f.Author().Get("/admin/mail").Has("Mail is off", "/admin/mail/server").Lacks("/admin/mail/test")
	f.Visitor().Get("/password/reset").Has("redink owner")
	f.Visitor().Form("/password/reset", "email", apptest.AuthorEmail).Expect(409)
}
