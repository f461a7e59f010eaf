package journeys

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

func TestAnImportOutlivesACutNetworkAndAnEndedSignIn(t *testing.T) {
	t.Parallel()
	b, browser, file := apptest.New(t), browsertest.New(t), filepath.Join(t.TempDir(), "tea.md")
	require.NoError(t, os.WriteFile(file, []byte("---\ntitle: Tea\n---\nHot."), 0o600))
	tab := browser.NewTab()
	signIn(tab, b)
	tab.Go(b.URL + "/admin/import")
	const message = "[data-upload] [role=alert]"

	tab.Upload("[name=file]", file)
	tab.SetOffline(true)
	tab.Click("[data-upload] .primary")
	tab.WaitText(message, "cannot be reached")
	tab.SetOffline(false)
	tab.ClickAndLoad("[data-upload] .primary")
	b.Settle()
	tab.WaitText("#rd-import", "One article will become public")

	tab.ClearCookies()
	tab.Click("[name=drafts]")
	tab.WaitText(message, "sign-in has ended")
	signIn(tab, b)
	tab.Go(b.URL + "/admin/import")
	tab.ClickAndLoad("[name=drafts]")
	b.Settle()
	tab.WaitText("#rd-import", "Report on tea.md")
	assert.Equal(t, blog.Draft, b.Stored(1).Status)
}

func TestARestoreAtSetupSaysWhyItFailed(t *testing.T) {
	t.Parallel()
	b, tab, file := apptest.Unclaimed(t), browsertest.New(t).NewTab(), filepath.Join(t.TempDir(), "blog.zip")
	require.NoError(t, os.WriteFile(file, []byte("notes"), 0o600))
	secret, err := b.Auth.NewSetupLink(t.Context())
	require.NoError(t, err)
	tab.Go(b.URL + "/setup?token=" + secret)
	tab.ClickAndLoad(".gate-help a")
	tab.Upload("[name=file]", file)
	tab.SetOffline(true)
	tab.Click(".primary")
	tab.WaitText("[data-upload] [role=alert]", "cannot be reached")
	tab.SetOffline(false)
	tab.Click(".primary")
	tab.WaitText("[data-upload] [role=alert]", "is not a Redink backup")
}
