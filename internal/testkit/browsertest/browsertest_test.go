package browsertest

import (
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func serve(t *testing.T) string {
	t.Helper()
	files := http.FileServer(http.Dir("testdata"))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'")
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %#v, want %#v", what, got, want)
	}
}

func TestInputAndNavigation(t *testing.T) {
	site, browser := serve(t), New(t)
	tab := browser.NewTab()
	browser.NewTab().Go(site + "/done.html")
	tab.Go(site)

	tab.Type("#name", "B 猫😀#x")
	tab.Press("Backspace")
	equal(t, "name", tab.Value("#name"), "aB 猫😀")
	tab.Press("Tab")
	tab.Keys("one\ntwo")
	equal(t, "notes", tab.Value("#notes"), "one\ntwo")
	tab.Type("#editor", " 二")
	equal(t, "editor", tab.Text("#editor p"), "one 二")
	tab.Press("s", Ctrl)
	tab.WaitText("#status", "saved")

	tab.Click("#later")
	tab.WaitGone("#later")
	equal(t, "status", tab.Text("#status"), "clicked")
	tab.Upload("#file", "testdata/done.html")
	var name string
	tab.Eval(`Promise.resolve(document.querySelector("#file").files[0].name)`, &name)
	equal(t, "file", name, "done.html")

	tab.Reload()
	equal(t, "dialogs", tab.Dialogs(), 1)
	equal(t, "buttons", tab.Count("button"), 2)
	tab.SetValue("#name", "z")
	tab.ClickAndLoad("#send")
	equal(t, "URL", tab.URL(), site+"/done.html?name=z")

	tab.Go(site)
	tab.Click("#name")
	tab.Go(site + "/done.html")
	equal(t, "heading", tab.Text("h1"), "Done")
}

func TestWithoutJavaScript(t *testing.T) {
	site, tab := serve(t), New(t).NewTab()
	tab.DisableJavaScript()
	tab.Go(site)
	equal(t, "status", tab.Text("#status"), "static")
	tab.Type("#name", "猫")
	tab.ClickAndLoad("#send")
	tab.WaitText("h1", "Done")
	equal(t, "URL", tab.URL(), site+"/done.html?name=a%E7%8C%AB")
}

func TestDevice(t *testing.T) {
	site, tab := serve(t), New(t).NewTab()
	tab.Go(site)
	tab.SetViewport(360, 640)
	tab.SetDark(true)
	tab.WaitUntil(`innerWidth === 360 && matchMedia("(prefers-color-scheme: dark)").matches`)
	tab.SetOffline(true)
	tab.WaitUntil(`fetch("/", {cache: "no-store"}).then(() => false, () => !navigator.onLine)`)
	tab.SetOffline(false)
	tab.WaitUntil(`fetch("/", {cache: "no-store"}).then(() => navigator.onLine)`)

	for _, fullPage := range []bool{false, true} {
		path := filepath.Join(t.TempDir(), "shot.png")
		tab.Screenshot(path, fullPage)
		file, err := os.Open(path)
		tab.check("open the screenshot", err)
		size, err := png.DecodeConfig(file)
		_ = file.Close()
		tab.check("decode the screenshot", err)
		equal(t, "taller than the viewport", size.Height > 640, fullPage)
	}
}

// recorder notes failures instead of failing the test.
type recorder struct {
	testing.TB
	failures []string
}

func (r *recorder) Errorf(format string, args ...any) {
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

func (r *recorder) Fatalf(format string, args ...any) {
	r.Errorf(format, args...)
	runtime.Goexit()
}

func TestFaultsFailTheTest(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	site, record := serve(t), &recorder{}
	t.Run("faulty page", func(t *testing.T) {
		record.TB = t
		done := make(chan struct{})
		go func() {
			defer close(done)
			tab := New(record).NewTab()
			tab.Go(site + "/faulty.html")
			tab.patience = 2 * time.Second
			tab.WaitFor("#missing")
		}()
		<-done
	})
	failures := strings.Join(record.failures, "\n")
	for _, want := range []string{"broken script", "Content Security Policy", "#missing", "nothing matches"} {
		if !strings.Contains(failures, want) {
			t.Errorf("the failures lack %q:\n%s", want, failures)
		}
	}
}
