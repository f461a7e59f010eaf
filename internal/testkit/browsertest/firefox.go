package browsertest

import (
	"encoding/json"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/net/websocket"
)

// Keep in step with scripts/install.sh.
var firefoxes = []string{"firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"}

const (
	firefoxOrigin = "http://127.0.0.1"
	// Without names, it can reach only the addresses that a test gives it.
	firefoxPreferences = `user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("intl.accept_languages", "en-US");
user_pref("focusmanager.testmode", true);
user_pref("general.smoothScroll", false);`
)

// NewFirefoxTab starts the Firefox named by $FIREFOX or found on the PATH, until the test ends. Its tab can open
// pages, read them, click, drag and type. Under go test -short it skips the test.
func NewFirefoxTab(t testing.TB) *Tab {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser")
	}
	socket, err := websocket.Dial("ws://"+startFirefox(t)+"/session", "", firefoxOrigin)
	require.NoError(t, err)
	firefox := &bidiDriver{t: t, socket: socket}
	t.Cleanup(func() { firefox.close() })
	require.NoError(t, firefox.open(t.Context()))
	return &Tab{t: t, ctx: t.Context(), driver: firefox, patience: patience}
}

// startFirefox returns the address at which it listens.
func startFirefox(t testing.TB) string {
	t.Helper()
	profile := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o600))
	process := exec.Command(findBrowser(t, "FIREFOX", firefoxes), //nolint:noctx // it must outlive the test's context
		"--headless", "--no-remote", "--profile", profile,
		"--remote-debugging-port", "0", "--remote-allow-origins", firefoxOrigin)
	process.Env = append(os.Environ(), "HOME="+profile)
	require.NoError(t, process.Start())
	t.Cleanup(func() {
		// It has been asked to close, and its folder can go only when it has.
		impatience := time.AfterFunc(patience, func() { _ = process.Process.Kill() })
		defer impatience.Stop()
		_ = process.Wait()
	})
	var server struct {
		Host string `json:"ws_host"`
		Port int    `json:"ws_port"`
	}
	require.Eventually(t, func() bool {
		written, err := os.ReadFile(filepath.Join(profile, "WebDriverBiDiServer.json"))
		return err == nil && json.Unmarshal(written, &server) == nil
	}, 4*patience, pollInterval, "Firefox did not start")
	return net.JoinHostPort(server.Host, strconv.Itoa(server.Port))
}
