package journeys

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/handlers/session"
	"example.com/redink/internal/app"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

func TestAPasskeyReplacesThePassword(t *testing.T) {
	t.Parallel()
	b := apptest.New(t, func(cfg *app.ServerConfig) {
		cfg.Base.Origin = strings.Replace(cfg.Base.Origin, "127.0.0.1", "localhost", 1)
	})
	byNumber := b.URL
	b.URL = b.Config.Base.Origin
	tab := browsertest.New(t).NewTab()
	addAuthenticator(t, tab)
	const passkeyButton, failure = ".passkey-form button", ".passkey-form [data-failure]"

	tab.Go(b.URL + "/login")
	tab.Click(passkeyButton)
	tab.WaitText(failure, "No passkey was given")

	signIn(tab, b)
	tab.ClickAndLoad("nav [href='/admin/account']")
	tab.SetValue(".passkey-form [name=name]", "仕事用 laptop")
	tab.ClickAndLoad(passkeyButton)
	assert.Equal(t, "仕事用 laptop", tab.Text("#rd-passkeys strong"))
	tab.Click(passkeyButton)
	tab.WaitText(failure, "already holds a passkey")

	tab.ClickAndLoad("[action$='/password/off'] button")
	tab.ClickAndLoad("#rd-passkeys button")
	tab.WaitText(".banner.is-error", "no way to sign in")
	tab.ClickAndLoad("[action='/logout'] button")
	signIn(tab, b)
	tab.WaitText(".banner.is-error", "wrong")

	tab.Go(byNumber + "/login")
	tab.Click(passkeyButton)
	tab.WaitText(failure, "only at "+b.URL)

	tab.Go(b.URL + "/admin/account")
	tab.ClickAndLoad(passkeyButton)
	tab.WaitText("#rd-passkeys", "Last used")

	b.Clock.Advance(session.ProofLife)
	tab.Reload()
	tab.ClickAndLoad("#rd-unlock " + passkeyButton)
	tab.SetValue("[action$='/token/add'] [name=name]", "Scripts")
	tab.ClickAndLoad("[action$='/token/add'] button")
	b.Visitor().With("Authorization", "Bearer "+tab.Text("#rd-new-token")).Get("/api/admin/article/list").Expect(200)
}
