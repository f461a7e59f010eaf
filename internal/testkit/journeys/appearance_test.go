package journeys

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/content/theme"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

func waitInPreview(tab *browsertest.Tab, selector string) {
	tab.WaitUntil(fmt.Sprintf(
		`document.querySelector("#rd-stage > :only-child:not([inert])")?.contentDocument.querySelector(%q)`, selector))
}

func TestTheLookIsTriedSavedAndHadBack(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	b.Post("Tides", "<p>Words</p>")
	tab.Go(b.URL + "/admin/appearance")
	tab.Click("[value=journal]")
	waitInPreview(tab, "[data-theme=journal] [data-layout=magazine]")
	assert.Equal(t, "Theme: Magazine", tab.Text("[name=frontPage] :checked"))
	tab.Eval(`document.querySelector("iframe").contentDocument.querySelector(".entry a").click()`, nil)
	tab.Click("[name='options-of.journal.drop-cap'][type=checkbox]")
	waitInPreview(tab, "[data-option-drop-cap=false] .story")
	tab.Eval(`document.querySelector("iframe").contentDocument.querySelector("a[href$='.xml']").click()`, nil)
	tab.WaitText("#rd-stage-problem", "not a page")
	assert.Equal(t, "/article/1-tides", tab.Value("[name=path]"))
	tab.Eval(`document.querySelector("iframe").contentDocument.querySelector("a[href='/search']").click()`, nil)
	waitInPreview(tab, ".search-box")
	tab.Eval(`{
		const {form} = Object.assign(document.querySelector("iframe").contentDocument.querySelector("[name=q]"),
			{value: "x"});
		form.requestSubmit();
	}`, nil)
	waitInPreview(tab, "[name=q][value=x]")
	tab.Type("[name=accent]", "nonsense")
	tab.WaitText("#rd-stage-problem", "colour")
	tab.SetValue("[name=accent]", "#075")
	b.Visitor().Get("/").Has(`data-theme="ink"`)

	tab.ClickAndLoad("#rd-save-look")
	b.Visitor().Get("/").Has(`data-theme="journal"`, `data-option-drop-cap="false"`)
	openEditor(tab, b, 1)
	tab.WaitUntil(`getComputedStyle(document.querySelector("#rd-body p")).fontFamily.startsWith("Gelasio")`)

	tab.Go(b.URL + "/admin/appearance")
	tab.ClickAndLoad("#rd-previous-look")
	waitInPreview(tab, "[data-theme=ink]")
	tab.ClickAndLoad("#rd-save-look")
	b.Visitor().Get("/").Has(`data-theme="ink"`).Lacks("custom.css")
}

func TestEveryThemeIsAccessibleAndFitsTheWindow(t *testing.T) {
	t.Parallel()
	b, tab := apptest.New(t), browsertest.New(t).NewTab()
	b.API().JSON("/api/admin/article/add", apptest.Object{
		"title": strings.Repeat("Long title ", 14), "content": "<p>Words</p>", "tags": "Sea", "status": 1,
		"cover": b.Upload("a.jpg", apptest.Picture(900, 600)).Path(),
	}).Expect(200)
	b.Post("", "<p>A note</p>")
	b.Set(apptest.Object{"title": "thepragmaticgardener.example"})
	blocks := b.PostEveryBlock("ja").Path()
	for _, p := range theme.BuiltIn()[1:] {
		b.Set(apptest.Object{"theme": p.Name, "scheme": "system", "schemeSwitch": true, "accent": "#fd0"})
		for _, path := range []string{"/", blocks, "/archive"} {
			expectAccessible(t, tab, b.URL+path)
		}
	}
	for _, layout := range []string{"cards", "posts"} {
		b.Set(apptest.Object{"theme": "ink", "frontPage": layout, "header": "sidebar", "background": "#48c"})
		expectAccessible(t, tab, b.URL+"/")
	}
}

func TestTheBlogsScriptsServeWhatThemesAskFor(t *testing.T) {
	t.Parallel()
	b, tab := apptest.New(t), browsertest.New(t).NewTab()
	part := strings.Repeat("The tide rises and falls.\n\n", 80)
	path := b.PostMarkdown("Tides",
		"Rain.[^1]\n\n## One\n\n"+part+"## Two\n\n"+part+"## Three\n\n"+part+"[^1]: Says Ann.").Path()
	tab.SetViewport(1440, 800)

	b.Set(apptest.Object{"theme": "journal"})
	tab.Go(b.URL + path)
	assert.Contains(t, tab.Text(".sidenote"), "Says Ann.")
	expectNoLayoutShift(t, tab)

	b.Set(apptest.Object{"theme": "terminal", "schemeSwitch": true})
	tab.Reload()
	tab.Click(".outline li + li a")
	tab.WaitText(".outline [aria-current]", "Two")
	tab.Click(".scheme-switch")
	tab.Load(func() { tab.Keys("/") })
	tab.WaitFor("[data-scheme=light] .search-box input:focus")
}

func TestASnippetRunsForReadersAndCannotActAsTheAuthor(t *testing.T) {
	t.Parallel()
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = fmt.Fprint(w, "window.outer = true")
	}))
	defer service.Close()
	b, browser := apptest.New(t), browsertest.New(t)
	path := b.Post("Tides", "<p>Words</p>").Path()
	b.Set(apptest.Object{
		"headSnippet": `<script src="` + service.URL + `/a.js"></script>`,
		"footSnippet": "<script>\r\nwindow.inner = true</script>",
	})
	earlier, author := browser.NewTab(), browser.NewTab()
	earlier.Go(b.URL + path)
	earlier.WaitUntil("window.outer && window.inner")
	earlier.Click("#rd-like")
	earlier.WaitFor("#rd-like[aria-pressed=true]")
	assert.Empty(t, browser.TakeProblems())

	signIn(author, b)
	author.Go(b.URL + path)
	author.WaitUntil("!window.outer && !window.inner")
	var outcome string
	earlier.Eval(`fetch("/api/admin/settings").then(() => "reached", () => "refused")`, &outcome)
	assert.Equal(t, "refused", outcome)
	browser.TakeProblems()
}
