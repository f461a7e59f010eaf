package mailing_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/app"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/views/site"
)

func TestTheAuthorHearsOfNewAndHeldCommentsOnly(t *testing.T) {
	f := start(t)
	reader := f.Visitor()
	reader.Get("/article/1-rain").Has(`name="notify"`)
	id := say(reader, "One\n<b>Two</b>", "userName", "=?utf-8?q?Boss?=")
	got := f.mailTo(apptest.AuthorEmail, 1)[0]
	assert.Equal(t, "New comment on “Rain” from =?utf-8?q?Boss?=", got.Subject)
	assert.Contains(t, got.Body, "> One\n> <b>Two</b>\n")

	reader.JSON(fmt.Sprintf("/api/article/1/comment/%d/edit", id), apptest.Object{"content": threeLinks}).Expect(200)
	assert.Contains(t, f.mailTo(apptest.AuthorEmail, 1)[0].Subject, "Waiting for approval")

	f.moderate(id, blog.Approved)
	say(f.API(), "My own")
	say(f.Visitor(), "Buy", site.HoneypotField, "x")
	f.mailTo(apptest.AuthorEmail, 0)
	f.ExpectConsistent()
}

func TestMailUsesTheBlogsLanguageAndBaseURL(t *testing.T) {
	f := start(t, func(cfg *app.ServerConfig) { cfg.Base = blog.BaseURL{Origin: origin, Prefix: "/blog"} })
	require.NoError(t, f.Raw.HSet(t.Context(), "site:settings", "language", "ja").Err())
	say(f.Visitor(), "雨ですね")
	got := f.mailTo(apptest.AuthorEmail, 1)[0]
	assert.Equal(t, "「Rain」に Mei さんからコメント", got.Subject)
	assert.Contains(t, got.Body, "\n"+origin+"/blog/article/1/comment/1\n")
	assert.NotContains(t, got.Body, f.URL)
}

func TestAFloodOfCommentsIsCapped(t *testing.T) {
	f := start(t)
	for range 3 {
		reader := f.Visitor()
		for i := range 9 {
			say(reader, fmt.Sprint("No. ", i))
		}
	}
	assert.Equal(t, "Many comments are arriving", f.mailTo(apptest.AuthorEmail, 21)[20].Subject)
}

func TestOpeningALinkDoesNotConfirm(t *testing.T) {
	f := start(t)
	id := say(f.Visitor(), "Question", "email", readerEmail, "notify", true)
	link := f.link(f.mailTo(readerEmail, 1)[0], "/mail/confirm")
	page := f.Visitor().Get(link).Expect(200)
	assert.Equal(t, "private, no-store", page.Header.Get("Cache-Control"))
	f.Visitor().Form(link + "0").Expect(403)
	say(f.API(), "Early", "parentId", id)
	f.mailTo(readerEmail, 0)

	f.Visitor().Form(page.Find("form").AttrOr("action", ""), "token", page.Find("[name=token]").AttrOr("value", "")).
		Expect(200).Has("Confirmed")
	assert.Contains(t, f.mailTo(readerEmail, 1)[0].Body, "> Early")
	say(f.API(), "Heard", "parentId", id)
	assert.Contains(t, f.mailTo(readerEmail, 1)[0].Body, "> Heard")
}

func TestTheBlogCannotBeUsedToMailStrangers(t *testing.T) {
	f := start(t)
	say(f.Visitor(), "Buy", "email", readerEmail, "notify", true, site.HoneypotField, "x")
	say(f.Visitor(), "Did not ask", "email", readerEmail)
	f.mailTo(readerEmail, 0)

	reader := f.Visitor()
	say(reader, "Pills", "email", readerEmail, "notify", true, "userName", "Pills")
	say(reader, "More pills", "email", readerEmail, "notify", true)
	got := f.mailTo(readerEmail, 1)[0]
	assert.NotContains(t, strings.ToLower(got.Subject+got.Body), "pills")

	sentAfter := func(pattern string, count int) int {
		for i := range count {
			say(f.Visitor(), "Hi", "email", fmt.Sprintf(pattern, i), "notify", true)
		}
		f.Settle()
		return len(f.smtp.Take()) - count // the author hears of each
	}
	assert.Equal(t, 2, sentAfter("m.ei+%d@example.test", 4), "three to one mailbox, however it is spelled")
	assert.Equal(t, 5, sentAfter("other%d@example.test", 7), "ten requests from one network address")
}

func TestAReaderHearsOfEachApprovedReplyOnce(t *testing.T) {
	f := start(t)
	reader, id, _ := f.subscriber()
	say(reader, "My own", "parentId", id, "notify", true)
	say(f.Visitor(), "From my phone", "parentId", id, "email", readerEmail)
	held := say(f.Visitor(), threeLinks, "parentId", id)
	f.mailTo(readerEmail, 0)

	f.moderate(held, blog.Approved)
	assert.Contains(t, f.mailTo(readerEmail, 1)[0].Body, fmt.Sprint(f.URL, "/article/1/comment/", held))
	f.moderate(held, blog.Pending)
	f.moderate(held, blog.Approved)
	f.mailTo(readerEmail, 0)
	f.ExpectConsistent()
}

func TestNothingWithdrawnIsMailed(t *testing.T) {
	f := start(t)
	_, id, _ := f.subscriber()
	reply := say(f.Visitor(), "Rude", "parentId", id)
	f.route()
	f.moderate(reply, blog.Pending)
	f.mailTo(readerEmail, 0)

	say(f.API(), "Answer", "parentId", id)
	f.API().JSON("/api/admin/article/1/edit", apptest.Object{"status": blog.Draft}).Expect(200)
	f.mailTo(readerEmail, 0)
	assert.Zero(t, f.stats().Waiting)
}

func TestOneClickUnsubscribes(t *testing.T) {
	f := start(t)
	_, id, _ := f.subscriber()
	say(f.API(), "First", "parentId", id)
	got := f.mailTo(readerEmail, 1)[0]
	link := f.link(got, "/mail/unsubscribe")
	assert.Equal(t, "<"+f.URL+link+">", got.Header.Get("List-Unsubscribe"))
	assert.Equal(t, "List-Unsubscribe=One-Click", got.Header.Get("List-Unsubscribe-Post"))

	f.Visitor().Get(link).Expect(200).Has("Stop these mails?")
	say(f.API(), "Second", "parentId", id)
	f.mailTo(readerEmail, 1)

	f.Visitor().Form(link, "List-Unsubscribe", "One-Click").Expect(200)
	multipart := "--b\r\nContent-Disposition: form-data; name=\"List-Unsubscribe\"\r\n\r\nOne-Click\r\n--b--\r\n"
	f.Visitor().With("Content-Type", "multipart/form-data; boundary=b").
		Do(http.MethodPost, link, strings.NewReader(multipart)).Expect(200)
	f.Visitor().Form(strings.Replace(link, "unsubscribe", "confirm", 1)).Expect(403)
	say(f.API(), "Third", "parentId", id)
	f.mailTo(readerEmail, 0)
}

func TestErasingLeavesNothingOfTheAddress(t *testing.T) {
	f := start(t)
	reader, id, link := f.subscriber()
	for _, code := range []int{550, 450} {
		f.smtp.Refuse(code)
		say(f.API(), fmt.Sprint("Answer ", code), "parentId", id)
		f.sendAll()
	}
	require.Equal(t, []int64{1, 1}, []int64{f.stats().Failed, f.stats().Waiting})
	require.Contains(t, f.everything(), readerEmail)

	reader.JSON("/api/reader/erase", nil).Expect(200)
	f.Visitor().Form(link).Expect(403)
	assert.NotContains(t, f.everything(), readerEmail)
	f.smtp.Accept()
	f.Clock.Advance(time.Hour)
	f.mailTo(readerEmail, 0)
}
