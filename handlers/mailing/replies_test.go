package mailing_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/audience/notify"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
)

const (
	article     = "/article/1-rain"
	mustConfirm = "open the link"
)

func TestRepliesToEveryCommentOfAConfirmedReaderAreMailed(t *testing.T) {
	f := start(t)
	reader, api := f.Visitor(), f.API()
	earlier := say(reader, "Before asking")
	say(api, "Old news", "parentId", earlier)
	say(reader, "Question", "email", readerEmail, "notify", true)
	f.Visitor().Form(f.link(f.mailTo(readerEmail, 1)[0], "/mail/confirm")).Expect(200)
	f.mailTo(readerEmail, 0)

	later := say(reader, "Not ticked")
	say(f.Visitor(), "From my phone", "parentId", later, "email", readerEmail)
	say(api, "Answer", "parentId", earlier)
	say(f.Visitor(), "Answer", "parentId", later)
	f.Visitor().Form(f.link(f.mailTo(readerEmail, 2)[0], "/mail/unsubscribe")).Expect(200)
	say(api, "Unheard", "parentId", later)
	f.mailTo(readerEmail, 0)
}

func TestAReaderCanMoveToAnotherAddress(t *testing.T) {
	f := start(t)
	const moved = "zoe@example.test"
	reader, _, _ := f.subscriber()
	id := say(reader, "I have moved", "email", moved, "notify", true)
	link := f.link(f.mailTo(moved, 1)[0], "/mail/confirm")
	say(f.API(), "Meanwhile", "parentId", id)
	f.mailTo(readerEmail, 1)
	f.Visitor().Form(link).Expect(200)
	say(f.API(), "Afterwards", "parentId", say(reader, "Again"))
	assert.Contains(t, f.mailTo(moved, 1)[0].Body, "> Afterwards")
}

func TestThePageTellsOnlyTheWriterToConfirm(t *testing.T) {
	f := start(t)
	reader := f.Visitor()
	ticked := []string{"userName", "Mei", "content", "Hi", "email", readerEmail, "notify", "true"}
	reader.HTMX().Form("/article/1/comment/add", ticked...).Has(mustConfirm, readerEmail)
	reader.HTMX().Get("/article/1/personal").Has(mustConfirm)
	reader.WithoutScripts().Get(article).Has(mustConfirm)
	link := f.link(f.mailTo(readerEmail, 1)[0], "/mail/confirm")
	reader.Get(article).Has(mustConfirm)
	f.Visitor().Get(article).Lacks(mustConfirm, readerEmail)
	f.Author().Get(article).Lacks(mustConfirm)

	f.Visitor().Form(link).Expect(200)
	reader.Get(article).Has("are sent to you by e-mail").Lacks(mustConfirm, "Tell me of replies")
	say(f.API(), "Answer", "parentId", 1)
	f.Visitor().Form(f.link(f.mailTo(readerEmail, 1)[0], "/mail/unsubscribe")).Expect(200)
	reader.Get(article).Has("Tell me of replies").Lacks(mustConfirm, "Too many confirmations")
}

func TestThePageSaysWhenALimitStoppedTheConfirmation(t *testing.T) {
	f := start(t)
	var reader *apptest.Client
	for range 4 {
		reader = f.Visitor()
		say(reader, "Hi", "email", readerEmail, "notify", true)
	}
	reader.Get(article).Has(mustConfirm)
	f.mailTo(readerEmail, 3)
	reader.Get(article).Has("Too many confirmations").Lacks(mustConfirm)
}

func TestARefusedAddressIsNamedAndCanBeCorrected(t *testing.T) {
	f := start(t)
	const note, typo = "/article/1/comment/1/notify", "mei@exmaple.test"
	reader := f.Visitor()
	f.smtp.Refuse(550)
	say(reader, "Question", "email", typo, "notify", true)
	f.Settle()
	reader.HTMX().Get(note).Has("could not be delivered to " + typo)
	say(reader, "Again", "notify", true)
	reader.Get(article).Has("could not be delivered").Lacks(mustConfirm)
	f.Visitor().HTMX().Get(note).Expect(403).Lacks(typo)
	f.Visitor().Form(note, "email", readerEmail).Expect(403)
	reader.Form(note, "email", "nobody").Expect(400)

	f.smtp.Accept()
	reader.HTMX().Form(note, "email", readerEmail).Has(mustConfirm, "load delay")
	f.Visitor().Form(f.link(f.mailTo(readerEmail, 1)[0], "/mail/confirm")).Has(`href="/article/1/comment/1"`)
	say(f.API(), "Answer", "parentId", 1)
	f.mailTo(readerEmail, 1)
}

func TestRepliesMadeBeforeConfirmingAreSentOnce(t *testing.T) {
	f := start(t)
	reader, api := f.Visitor(), f.API()
	id := say(reader, "Question", "email", readerEmail, "notify", true)
	link := f.link(f.mailTo(readerEmail, 1)[0], "/mail/confirm")
	first := say(api, "First", "parentId", id)
	say(f.Visitor(), "Not to her", "parentId", first)
	deep := say(reader, "Deeper", "parentId", say(reader, "Deep", "parentId", first))
	say(api, "Second", "parentId", deep)
	f.moderate(say(api, "Withdrawn", "parentId", id), blog.Deleted)
	f.mailTo(readerEmail, 0)
	// As the first release marked a reply that it passed over.
	require.NoError(t, f.Raw.HSet(t.Context(), fmt.Sprint("comment:", first), "toldByMail", 1).Err())

	f.Visitor().Form(link).Expect(200)
	got := f.mailTo(readerEmail, 2)
	assert.Contains(t, got[0].Body, "> First")
	assert.Contains(t, got[1].Body, "> Second")
	f.Visitor().Form(link).Expect(200)
	f.mailTo(readerEmail, 0)
	f.ExpectConsistent()
}

func TestPostingAHeldCommentAgainAddsItsAddress(t *testing.T) {
	f := start(t)
	reader := f.Visitor()
	id := say(reader, threeLinks, "requestId", "1-0")
	f.mailTo(apptest.AuthorEmail, 1)
	for _, address := range []string{"typo@example.test", readerEmail} {
		for _, mails := range []int{1, 0} {
			assert.Equal(t, id, say(reader, threeLinks, "requestId", "1-0", "email", address, "notify", true))
			f.mailTo(address, mails)
		}
	}
	say(reader, threeLinks, "requestId", "1-0")
	f.Author().Get("/admin/comment/list").Has(readerEmail)
	assert.EqualValues(t, 3, f.stats().Sent, "the author hears of it once")
}

func TestUndoStopsAReplysMail(t *testing.T) {
	f := start(t)
	_, id, _ := f.subscriber()
	api := f.API()
	reply := apptest.Data[struct {
		ID   int64
		Undo apptest.Object
	}](api.JSON(fmt.Sprintf("/api/admin/comment/%d/reply", id), apptest.Object{"content": "Hasty"}))
	almost := func() {
		f.Settle()
		f.Clock.Advance(notify.ReplyDelay - time.Second)
		f.Settle()
		require.Empty(t, f.smtp.Take())
		api.JSON("/api/admin/comment/undo", reply.Undo).Expect(200)
	}
	almost()
	f.moderate(reply.ID, blog.Approved)
	almost()
	f.mailTo(readerEmail, 0)

	f.moderate(reply.ID, blog.Approved)
	assert.Contains(t, f.mailTo(readerEmail, 1)[0].Body, "> Hasty")
}

func TestARestoredCommentStillGetsItsConfirmation(t *testing.T) {
	f := start(t)
	reader := f.Visitor()
	say(reader, "Question", "email", readerEmail, "notify", true)
	f.route()
	reader.Form("/article/1/comment/1/del").Expect(303)
	f.mailTo(readerEmail, 0)
	reader.Form("/article/1/comment/1/restore").Expect(303)
	f.mailTo(readerEmail, 1)
}

func TestAFailureHoldsNoSpellingOfAnInternationalAddress(t *testing.T) {
	f := start(t)
	f.smtp.Refuse(550)
	say(f.Visitor(), "Question", "email", "mei@例子.test", "notify", true)
	f.Settle()
	f.Author().Get("/admin/mail").Has("Confirmation, to a reader", "unwelcome").Lacks("mei@")
}
