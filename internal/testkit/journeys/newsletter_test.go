package journeys

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

func postFor(p apptest.Paper, access blog.Access) string {
	p.API().JSON("/api/admin/article/add", apptest.Object{
		"title": "Tides", "content": "<p>For all.</p>" + markup.Divider + "<p>The rest.</p>", "status": blog.Published,
		"access": access, "password": "sesame",
	}).Expect(http.StatusOK)
	return p.URL + "/article/1-tides"
}

func TestAReadersWholeWayFromSubscribingToErasing(t *testing.T) {
	t.Parallel()
	for name, hasScripts := range map[string]bool{"with scripts": true, "without": false} {
		t.Run(name, func(t *testing.T) {
			p, tab := apptest.NewPaper(t), browsertest.New(t).NewTab()
			if tab.SetViewport(360, 640); !hasScripts {
				tab.DisableJavaScript()
			}
			tab.Go(postFor(p, blog.ForMembers))
			assert.Equal(t, "For all.", tab.Text(".prose"))
			tab.Type(".is-gate [name=email]", "ann@example.test")
			tab.ClickAndLoad(".is-gate .primary")
			link, _ := p.Challenge()
			tab.Go(p.URL + link)
			tab.ClickAndLoad("main .primary")
			tab.WaitText(".banner", "You are subscribed")
			tab.ClickAndLoad("main a.primary")
			tab.WaitText(".prose", "The rest.")

			tab.ClearCookies()
			tab.Reload()
			tab.ClickAndLoad(".is-gate a")
			tab.Type("main [name=email]", "Ann@example.test")
			tab.ClickAndLoad("main .primary")
			_, code := p.Challenge()
			tab.Type("[name=code]", "000")
			tab.Click(".code-form .primary")
			tab.WaitText(".code-form .problem", "That code is wrong")
			tab.Type("[name=code]", code)
			tab.ClickAndLoad(".code-form .primary")
			tab.WaitText(".prose", "The rest.")

			p.API().JSON("/api/admin/article/1/send", nil).Expect(http.StatusOK)
			inbox := p.MailAfter(time.Minute)
			require.Len(t, inbox, 1)
			tab.Go(p.URL + p.LinkIn(inbox[0], blog.UnsubscribePath))
			tab.ClickAndLoad("main .primary")
			assert.Equal(t, blog.Unsubscribed, p.Status("ann@example.test"))

			tab.ClickAndLoad(`.colophon a[href="/reader"]`)
			tab.ClickAndLoad(".banner .link")
			tab.Click("[value=weekly]")
			tab.ClickAndLoad("main .primary")
			p.API().Get("/api/admin/subscriber/list").Has(`"status":"active","frequency":"weekly"`)
			tab.Click("[name=signedIn]")
			tab.ClickAndLoad("main .danger")
			assert.Empty(t, p.Status("ann@example.test"))
			tab.WaitText(".banner", "has been erased")
		})
	}
}

func TestAPasswordOpensAnArticleOnceTheNetworkIsBack(t *testing.T) {
	t.Parallel()
	p, tab := apptest.NewPaper(t), browsertest.New(t).NewTab()
	tab.Go(postFor(p, blog.ByPassword))
	tab.Type(".is-gate input", "sesam")
	tab.Click(".is-gate .primary")
	tab.WaitText(".is-gate .problem", "not the password")
	tab.Type(".is-gate input", "sesame")
	tab.SetOffline(true)
	tab.Click(".is-gate .primary")
	tab.WaitText("#rd-toast", "cannot be reached")
	tab.SetOffline(false)
	tab.ClickAndLoad(".is-gate .primary")
	tab.WaitText(".prose", "The rest.")
}

func TestThePublishDialogSendsCancelsAndSendsOnly(t *testing.T) {
	t.Parallel()
	p, tab := apptest.NewPaper(t), browsertest.New(t).NewTab()
	p.Clock.Set(time.Now())
	p.Enrol("ann@example.test", "bob@example.test")
	signIn(tab, p.Blog)
	choose := func(title, choice, label string) {
		openEditor(tab, p.Blog, p.Draft(title, "<p>For all.</p>").ID)
		tab.Click("#rd-publish")
		tab.Click("[name=mailChoice][value=" + choice + "]")
		assert.Equal(t, label, tab.Text("#rd-publish-confirm"))
		tab.Click("#rd-publish-confirm")
	}
	choose("Quiet", "publish", "Publish only")
	tab.WaitText("#rd-toast", "Published")
	choose("Regretted", "both", "Publish and send to 2 subscribers")
	tab.Click("#rd-toast button")
	tab.WaitText("#rd-toast", "Nobody got it")
	assert.Empty(t, p.MailAfter(time.Minute))

	choose("By mail", "send", "Send only")
	tab.ClickAndLoad("#rd-toast a")
	tab.WaitText("#rd-sending", "Goes out in 60 seconds")
	assert.Len(t, p.MailAfter(time.Minute), 2)
	tab.WaitText("#rd-sending", "Sent to 2 of 2")
	assert.Equal(t, []blog.Status{blog.Published, blog.Published, blog.Draft},
		[]blog.Status{p.Stored(1).Status, p.Stored(2).Status, p.Stored(3).Status})
}

func TestTheEditorPlacesADividerAndRestrictsAnArticle(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	openEditor(tab, b, b.Draft("Tides", "<p>For all.</p>").ID)
	tab.Type(editorBody, "")
	write(tab, "\n[preview]The rest.")
	tab.WaitText(".place-block", "End of the public preview")
	tab.Click("#rd-publish")
	tab.WaitText("#rd-warnings", "everyone can read the whole article")
	tab.Click("#rd-publishing .dialog-head button")
	tab.Click("#rd-settings")
	tab.SetValue("[name=access]", "password")
	tab.Type("[name=password]", "sesame")
	tab.Click("#rd-drawer header button")
	publishNow(tab)
	assert.Equal(t, "<p>For all.</p>"+markup.Divider+"<p>The rest.</p>", b.Stored(1).Content)
	b.Visitor().Get(b.Stored(1).Path()).Has("For all.").Lacks("The rest.")
}

func TestTheChoiceOfMailOutlivesAFailure(t *testing.T) {
	t.Parallel()
	p, tab := apptest.NewPaper(t), browsertest.New(t).NewTab()
	p.Clock.Set(time.Now())
	p.Enrol("ann@example.test")
	signIn(tab, p.Blog)
	openEditor(tab, p.Blog, p.Draft("Tides", "<p>For all.</p>").ID)
	tab.Click("#rd-publish")
	tab.Click("[name=mailChoice][value=publish]")
	tab.Click("#rd-publishing .dialog-head button")
	tab.Click("#rd-publish")
	tab.WaitText("#rd-publish-confirm", "Publish only")

	tab.Click("[name=mailChoice][value=both]")
	tab.Eval(`{
		const send = window.fetch;
		window.fetch = async (address, ...rest) => {
			const answer = await send(address, ...rest);
			if (!String(address).endsWith("/edit")) return answer;
			window.fetch = send;
			throw new TypeError("the answer was lost");
		};
	}`, nil)
	tab.Click("#rd-publish-confirm")
	tab.WaitText("#rd-toast", "The mail goes out shortly")
	assert.Len(t, p.MailAfter(time.Minute), 1)
}

func TestThePublishDialogSaysWhoIsLeftOut(t *testing.T) {
	t.Parallel()
	p, tab := apptest.NewPaper(t), browsertest.New(t).NewTab()
	p.Enrol("ann@example.test")
	original := p.Post("Rain", "<p>For all.</p>")
	p.API().JSON("/api/admin/article/add", apptest.Object{
		"title": "Regen", "content": "<p>Für alle.</p>", "lang": "de", "translationOf": original.ID,
	}).Expect(200)
	signIn(tab, p.Blog)
	openEditor(tab, p.Blog, original.ID+1)
	tab.Click("#rd-publish")
	tab.WaitText("#rd-warnings", "No subscriber would get this article by mail. Left out, since they chose no language")

	p.API().File("/api/admin/subscriber/import", "list.csv", []byte("email,language\nute@example.test,de\n")).Expect(200)
	openEditor(tab, p.Blog, original.ID+1)
	tab.Click("#rd-publish")
	tab.WaitText("#rd-publish-confirm", "send to 1 subscriber")
	tab.WaitText("#rd-mail-note", "Left out, since they chose no language")
}
