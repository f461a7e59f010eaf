package journeys

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

func TestAnActionIsFinishedAfterSigningInAgain(t *testing.T) {
	t.Parallel()
	b, browser := apptest.New(t), browsertest.New(t)
	post := b.Post("Rain", "")
	tab, other := browser.NewTab(), browser.NewTab()
	title := func() string {
		settings, err := b.Store.ReloadSettings(t.Context())
		require.NoError(t, err)
		return settings.Title
	}
	signInAgain := func() {
		var address string
		tab.WaitFor(".is-error a[target]")
		tab.Eval(`document.querySelector(".is-error a").href`, &address)
		other.Go(address)
		other.SetValue("[name=email]", apptest.AuthorEmail)
		other.SetValue("[name=password]", apptest.AuthorPassword)
		other.ClickAndLoad("main .primary")
		other.WaitText("h1", "You are signed in")
	}
	signIn(tab, b)

	tab.Go(b.URL + "/admin/article/list")
	tab.Click("#rd-select-all")
	tab.Click("[value=del]")
	tab.WaitFor("#rd-toast button")
	tab.ClearCookies()
	tab.Click("#rd-toast button")
	signInAgain()
	tab.ClickAndLoad("#rd-toast button")
	assert.Equal(t, blog.Published, b.Stored(post.ID).Status)

	tab.Go(b.URL + "/admin/media/list")
	tab.SetOffline(true)
	tab.Upload("#rd-upload input", pictureOnDisk(t, "harbour.png", 40))
	tab.WaitFor("#rd-uploads [data-retry]")
	tab.SetOffline(false)
	tab.Click("#rd-uploads [data-retry]")
	tab.WaitText(".media-name", "harbour.png")

	tab.DisableJavaScript()
	tab.Go(b.URL + "/admin/settings")
	tab.SetValue("[name=title]", "雨の日")
	tab.Upload("[name=iconFile]", pictureOnDisk(t, "icon.png", 30))
	tab.ClearCookies()
	tab.ClickAndLoad(".settings-save button")
	signInAgain()
	assert.Equal(t, "Redink", title(), "signing in sends nothing")
	tab.Upload("[name=iconFile]", pictureOnDisk(t, "icon.png", 30))
	tab.ClickAndLoad(".failure .primary")
	tab.WaitText(".banner", "Settings saved.")
	tab.WaitFor("[data-setting=icon] img")
	assert.Equal(t, "雨の日", title())
}

func TestThePhonesMenuNeedsNoScript(t *testing.T) {
	t.Parallel()
	b, tab := apptest.New(t), browsertest.New(t).NewTab()
	tab.DisableJavaScript()
	tab.SetViewport(390, 800)
	signIn(tab, b)
	tab.WaitUntil(`document.querySelector("main").getBoundingClientRect().top < innerHeight / 10`)
	tab.WaitGone(".sidebar nav")
	tab.Click(".sidebar > button")
	tab.ClickAndLoad(".sidebar [href='/admin/health']")
	tab.WaitText("h1", "Health")
	tab.WaitGone(".sidebar nav")
}
