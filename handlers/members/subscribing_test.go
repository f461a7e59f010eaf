package members_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/app"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
)

const ann = "ann@example.test"

type object = apptest.Object

func TestNothingIsOfferedUntilTheNewsletterIsOn(t *testing.T) {
	t.Parallel()
	p := apptest.NewPaper(t)
	post := p.Post("Rain", `<p>Wet.</p><p class="rd-subscribe">[subscribe]</p><p>Dry.</p>`)
	forms := func(path string) int {
		reply := p.Visitor().Get(path).Expect(http.StatusOK).Lacks("[subscribe]")
		assert.Equal(t, "public, no-cache", reply.Header.Get("Cache-Control"))
		return reply.Find(`form[action="/reader/subscribe"]`).Length()
	}
	assert.Equal(t, 2, forms(post.Path()), "the block, and the end of the article")
	assert.Equal(t, 1, forms("/"), "the footer")
	p.Visitor().Get("/rss.xml").Has("Dry.").Lacks("subscribe")

	p.API().JSON("/api/admin/settings", object{"newsletter": false}).Expect(http.StatusOK)
	assert.Zero(t, forms(post.Path())+forms("/"))
	p.Visitor().Form(blog.SubscribePath, "email", ann).Expect(http.StatusNotFound)
	p.Visitor().Get(blog.SignInPath).Expect(http.StatusNotFound)
	p.API().JSON("/api/admin/article/1/send", nil).Expect(http.StatusConflict).Has("The newsletter is off")
	assert.Empty(t, p.MailAfter(time.Hour))
}

func TestSubscribingNeedsTheButtonOfTheMailedLink(t *testing.T) {
	t.Parallel()
	p := apptest.NewPaper(t, func(cfg *app.ServerConfig) { cfg.Base.Prefix = "/blog" })
	other := p.Instance(func(cfg *app.ServerConfig) { cfg.Base = p.Config.Base })
	p.Visitor().Form("/blog/reader/subscribe", "email", " Ａｎｎ@Example.test ", "name", "<b>Ann</b>", "frequency", "Weekly").
		Expect(http.StatusOK).Has(ann)
	link, _ := p.Challenge()
	reader := other.Visitor()
	p.ExpectNoWrite("opening the link", func() { reader.Get(link).Expect(http.StatusOK).Has("Confirm subscription") })
	assert.Equal(t, blog.Unconfirmed, p.Status(ann))

	p.Clock.Advance(time.Hour)
	assert.Equal(t, "/blog/reader?done=subscribe", reader.Form(link).Expect(http.StatusSeeOther).Header.Get("Location"))
	own := apptest.Data[struct{ Subscriber blog.Subscriber }](reader.Get("/blog/api/reader")).Subscriber
	assert.Equal(t, blog.Subscriber{
		ID: 1, Email: ann, Name: "<b>Ann</b>", Status: blog.Active, Frequency: blog.Weekly,
		Created: p.Clock.Now().Add(-time.Hour), Consent: blog.ByReader, Consented: p.Clock.Now(),
	}, own)
	reader.Get("/blog/reader").Has("&lt;b&gt;Ann").Lacks("<b>Ann")
	p.Visitor().Form(link).Expect(http.StatusForbidden).Has("has been used")
	p.ExpectConsistent()
}

func TestTheAnswerTellsNobodyWhoIsOnTheList(t *testing.T) {
	t.Parallel()
	p := apptest.NewPaper(t)
	p.Enrol(ann)
	for _, post := range [][]string{{blog.SubscribePath}, {blog.SignInPath}, {blog.SignInPath, "code", "12345"}} {
		answer := func(email string) string {
			reply := p.Visitor().Form(post[0], append(post[1:], "email", email)...)
			return fmt.Sprint(reply.Status, reply.Header["Set-Cookie"], strings.ReplaceAll(reply.Body, email, ""))
		}
		assert.Equal(t, answer(ann), answer(fmt.Sprintf("nobody%d@example.test", len(post[0])+len(post))), post)
	}
}

func TestTheFormCannotFloodAMailbox(t *testing.T) {
	t.Parallel()
	p := apptest.NewPaper(t)
	mails := 0
	for i := range 12 {
		p.Visitor().Form(blog.SubscribePath, "email", fmt.Sprint("a.nn+", i%4, "@example.test")).Expect(http.StatusOK)
		mails += len(p.Mail())
	}
	assert.Equal(t, 3, mails)
	p.Visitor().Form(blog.SubscribePath, "email", "bot@example.test", "subject", "Buy").Expect(http.StatusOK)
	p.Visitor().Form(blog.SubscribePath, "email", "bob@gmail").Expect(http.StatusBadRequest).Has(`value="bob@gmail"`)
	p.Visitor().Form(blog.SignInPath, "email", "unknown@example.test").Expect(http.StatusOK)
	assert.Empty(t, p.Mail())

	p.Newsletter.AsksPerHour = 5
	p.Visitor().Form(blog.SubscribePath, "email", "bob@example.test").Expect(http.StatusTooManyRequests).
		Has("bob@example.test")
	p.MailAfter(31 * 24 * time.Hour)
	assert.Empty(t, p.Status("a.nn+0@example.test"), "an address that nobody confirms is forgotten")
	p.ExpectConsistent()
}

func TestACodeSignsInOnceWithinItsAttemptsAndItsTime(t *testing.T) {
	t.Parallel()
	p := apptest.NewPaper(t)
	p.Enrol(ann)
	ask := func() (link, code string) {
		p.Visitor().Form(blog.SignInPath, "email", ann).Expect(http.StatusOK)
		return p.Challenge()
	}
	try := func(code string) int { return p.Visitor().Form(blog.SignInPath, "email", ann, "code", code).Status }

	_, code := ask()
	_, again := ask()
	assert.Equal(t, code, again, "either mail works")
	assert.Equal(t, http.StatusSeeOther, try(" "+code[:3]+"　"+code[3:]))
	assert.Equal(t, http.StatusForbidden, try(code))

	link, code := ask()
	for range blog.CodeAttempts {
		assert.Equal(t, http.StatusForbidden, try("x"))
	}
	assert.Equal(t, http.StatusForbidden, try(code))
	p.Visitor().Form(link).Expect(http.StatusSeeOther) // a stranger's guesses must not lock its owner out

	link, code = ask()
	p.Clock.Advance(blog.SignInLife)
	assert.Equal(t, http.StatusForbidden, try(code))
	p.Visitor().Form(link).Expect(http.StatusForbidden)
}

func TestLikesAndCommentsFollowAMemberToEveryBrowser(t *testing.T) {
	t.Parallel()
	p := apptest.NewPaper(t)
	post := p.Post("Rain", "<p>Wet.</p>")
	laptop, phone := p.Visitor(), p.Visitor()
	for i, browser := range []*apptest.Client{laptop, phone} {
		browser.JSON("/api/article/1/like", nil).Expect(http.StatusOK)
		browser.JSON("/api/article/1/comment/add", object{"userName": "Ann", "content": fmt.Sprint("Words ", i)}).
			Expect(http.StatusOK)
	}
	phone.JSON("/api/article/1/comment/add",
		object{"userName": "Ann", "content": "http://a.test http://b.test http://c.test"})
	laptop.JSON("/api/article/1/comment/2/like", nil).Expect(http.StatusOK)
	p.Mail()
	p.Join(laptop, ann)
	p.Join(phone, ann)

	tablet := p.Join(p.Visitor(), ann)
	page := tablet.Get(post.Path())
	assert.Equal(t, 2, page.Find(`[aria-pressed="true"]`).Length())
	assert.Equal(t, 3, page.Find(`form[action$="/del"]`).Length(), "the held one too")
	assert.EqualValues(t, 1, p.Stored(1).LikeCount, "one person likes once")
	p.ExpectConsistent()

	tablet.Form("/reader/erase").Expect(http.StatusSeeOther)
	assert.Zero(t, p.Stored(1).CommentCount+p.Stored(1).LikeCount)
	laptop.Get("/api/reader").Has(`"subscriber":null`)
	laptop.Form("/reader/choices", "frequency", "weekly").Expect(http.StatusSeeOther)
	assert.Equal(t, []string{"user:1", "user:nextval"}, sorted(p.Raw.Keys(t.Context(), "user:[0-9n]*").Val()))
	assert.Empty(t, p.Raw.Keys(t.Context(), "subscriber:[0-9]*").Val())
	p.API().JSON("/api/admin/subscriber/add", object{"email": ann}).Expect(http.StatusConflict)
	p.ExpectConsistent()
}

func sorted(texts []string) []string { return slices.Sorted(slices.Values(texts)) }

func TestMailAboutRepliesJoinsTheSubscriber(t *testing.T) {
	t.Parallel()
	p := apptest.NewPaper(t)
	p.Post("Rain", "<p>Wet.</p>")
	repliesTo := func(parent int) (recipients []string) {
		p.API().JSON("/api/article/1/comment/add", object{"content": fmt.Sprint("At ", p.Clock.Now()), "parentId": parent}).
			Expect(http.StatusOK)
		for _, message := range p.MailAfter(time.Minute) {
			recipients = append(recipients, message.To...)
		}
		return recipients
	}
	old := p.Visitor()
	old.JSON("/api/article/1/comment/add", object{"userName": "Ann", "content": "Hello", "email": ann, "notify": true})
	for _, message := range p.Mail() {
		if message.To[0] == ann {
			old.Form(p.LinkIn(message, "/mail/confirm")).Expect(http.StatusOK)
		}
	}
	assert.Empty(t, p.Status(ann), "hearing of replies is no consent to the newsletter")

	member := p.Join(p.Visitor(), ann)
	member.Get("/api/reader").Has(`"replies":true`)
	old.Get("/api/reader").Has(`"member":false`)
	member.JSON("/api/reader/choices", object{"replies": false}).Expect(http.StatusOK)
	assert.Empty(t, repliesTo(1))
	member.JSON("/api/reader/choices", object{"replies": true}).Expect(http.StatusOK)
	member.Form("/reader/address", "email", "new@example.test").Expect(http.StatusOK)
	_, code := p.Challenge()
	member.Form("/reader/address", "email", "new@example.test", "code", code).Expect(http.StatusSeeOther)
	assert.Equal(t, []string{"new@example.test"}, repliesTo(1))
	p.ExpectConsistent()

	member.Form("/reader/erase").Expect(http.StatusSeeOther)
	p.Visitor().Get("/api/article/1/comment/list").Lacks("Hello")
	p.ExpectConsistent()
}

func TestALinkUnsubscribesForEver(t *testing.T) {
	t.Parallel()
	p := apptest.NewPaper(t)
	first := p.Join(p.Visitor(), ann)
	p.Post("Rain", "<p>Wet.</p>")
	p.API().JSON("/api/admin/article/1/send", nil).Expect(http.StatusOK)
	inbox := p.MailAfter(time.Minute)
	require.Len(t, inbox, 1)
	leave := p.LinkIn(inbox[0], blog.UnsubscribePath)

	p.Enrol("new@example.test")
	first.Form("/reader/address", "email", "new@example.test").Expect(http.StatusOK)
	link, _ := p.Challenge()
	assert.Equal(t, blog.Active, p.Status(ann), "not before it is confirmed")
	second := p.Visitor()
	second.Form(link).Expect(http.StatusSeeOther)
	first.Get("/api/reader").Has(`"subscriber":null`)
	p.API().Get("/api/admin/subscriber/list").Has(`"total":1,`, "new@example.test")

	p.API().JSON("/api/admin/settings", object{"newsletter": false}).Expect(http.StatusOK)
	p.Clock.Advance(10 * 365 * 24 * time.Hour)
	p.ExpectNoWrite("opening the link", func() { p.Visitor().Get(leave).Expect(http.StatusOK) })
	p.Visitor().Form(leave + "0").Expect(http.StatusForbidden)
	for range 2 {
		reply := p.Visitor().Form(leave, "List-Unsubscribe", "One-Click").Expect(http.StatusOK)
		assert.Empty(t, reply.Header["Set-Cookie"], "a forwarded mail signs nobody in")
	}
	assert.Equal(t, blog.Unsubscribed, p.Status("new@example.test"))
	second.Get("/api/reader").Has(`"member":false`)
	second.JSON("/api/reader/choices", object{"subscribed": true}).Has(`"status":"active"`)
	p.ExpectConsistent()
}

func TestConfirmingLeavesTheAuthorSignedIn(t *testing.T) {
	t.Parallel()
	p := apptest.NewPaper(t)
	p.Join(p.Author(), ann).Get("/admin/subscribers").Expect(http.StatusOK).Has(ann)
	assert.Equal(t, blog.Active, p.Status(ann))
}
