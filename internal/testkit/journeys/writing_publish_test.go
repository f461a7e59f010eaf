package journeys

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

func TestEditsWaitForUpdate(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	live := b.Post("Tides", "<p>Live</p>")
	tab.SetViewport(360, 640)
	openEditor(tab, b, live.ID)

	tab.Type(editorBody, " regretted")
	tab.WaitText("#rd-save-state", "Unpublished edits")
	tab.WaitUntil(`["html", ".editor-bar", "#rd-save-state"].map((s) => document.querySelector(s)).every((e) => ` +
		`e.scrollWidth <= e.clientWidth)`)
	b.Visitor().Get(live.Path()).Has("Live").Lacks("regretted")
	tab.Reload()
	tab.WaitText(editorBody, "Live regretted")
	tab.Click("#rd-settings")
	tab.Click("#rd-discard")
	tab.WaitText("#rd-toast", "discarded")
	assert.Equal(t, "Live", tab.Text(editorBody))

	tab.Type(editorBody, " and well")
	tab.Click("#rd-update")
	tab.WaitText("#rd-toast", "Updated")
	b.Visitor().Get(live.Path()).Has("Live and well")
	assert.Equal(t, "Saved", tab.Text("#rd-save-state"))
	assert.Equal(t, live.IssueTime, b.Stored(live.ID).IssueTime)

	tab.Click("#rd-settings")
	tab.Click("#rd-retract")
	tab.WaitFor("#rd-publish")
	b.Visitor().Get(live.Path()).Expect(http.StatusNotFound)

	tab.Click("#rd-settings")
	tab.Click("#rd-share")
	tab.WaitFor("#rd-share-url")
	shared := strings.TrimPrefix(tab.Value("#rd-share-url"), b.URL)
	b.Visitor().Get(shared).Expect(http.StatusOK).Has("Live and well")
	tab.Click("#rd-unshare")
	tab.WaitFor("#rd-share")
	b.Visitor().Get(shared).Expect(http.StatusNotFound)

	tab.ClickAndLoad("#rd-trash")
	assert.Equal(t, blog.Trashed, b.Stored(live.ID).Status)
	assert.Zero(t, tab.Dialogs(), "nothing was unsaved")
	tab.WaitFor("form[action*='action=restore'] button")
}

func TestAnOpenEditorHearsThatTheLiveTextChanged(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	live := b.Post("Tides", "<p>Live</p>")
	openEditor(tab, b, live.ID)
	tab.Type(editorBody, " mine")
	saveNow(tab)
	b.API().JSON(blog.EditorPath(live.ID, "/edit"), apptest.Object{"content": "<p>Theirs</p>"}).Expect(http.StatusOK)

	tab.Click("#rd-update")
	tab.WaitText("#rd-warnings", "published text has changed")
	tab.Press("Escape")
	tab.Type(editorBody, " still")
	tab.WaitFor("#rd-outdated")
	tab.Reload()
	tab.WaitFor("#rd-outdated")
	b.Visitor().Get(live.Path()).Has("Theirs")

	tab.WaitFor("#rd-editor.is-ready")
	tab.Click("#rd-update")
	tab.Click("#rd-publish-confirm")
	tab.WaitUntil(`document.getElementById("rd-outdated").hidden`)
	b.Visitor().Get(live.Path()).Has("Live mine still")
}

func TestSchedulingUsesTheBlogsZone(t *testing.T) {
	t.Parallel()
	b, tab := apptest.Unclaimed(t), browsertest.New(t).NewTab()
	travelTo := func(zone string) {
		_, err := chromedp.Call(tab.Context(), emulation.SetTimezoneOverride,
			emulation.SetTimezoneOverrideParams{TimezoneID: zone})
		require.NoError(t, err)
	}
	travelTo("America/New_York")
	link, err := b.SetupLink(t.Context())
	require.NoError(t, err)
	tab.Go(link)
	for name, value := range map[string]string{"title": "Tides", "name": apptest.AuthorName, "email": apptest.AuthorEmail,
		"password": apptest.AuthorPassword} {
		tab.SetValue("[name="+name+"]", value)
	}
	tab.Click("[name=samples][type=checkbox]")
	tab.ClickAndLoad("main .primary")
	travelTo("Asia/Tokyo")
	openEditor(tab, b, 0)

	setBody(tab,
		`<p><a href="/article/99">gone</a><img src="https://example.org/a.png"><blink>old</blink></p>`)
	tab.SetValue("[name=issueTime]", "2027-03-20T09:00")
	tab.Click("#rd-publish")
	tab.WaitText("#rd-publish-when", "March 20, 2027 at 9:00")
	for _, named := range []string{"/article/99", "a.png", "blink"} {
		assert.Contains(t, tab.Text("#rd-warnings"), named)
	}
	assert.Equal(t, "Schedule", tab.Text("#rd-publish-confirm"))
	tab.Click("#rd-publish-confirm")
	tab.WaitText("#rd-toast", "Scheduled")

	tab.Type(editorTitle, "Spring")
	tab.Click("#rd-update")
	tab.WaitUntil(`!document.querySelector("[aria-busy]")`)
	stored := b.Stored(1)
	assert.Equal(t, "Spring", stored.Title)
	assert.Equal(t, blog.Scheduled, stored.Status)
	assert.Equal(t, time.Date(2027, 3, 20, 13, 0, 0, 0, time.UTC), stored.IssueTime.UTC())
	assert.Equal(t, "2027-03-20T09:00", tab.Value("[name=issueTime]"))
	openEditor(tab, b, 1)
	assert.Regexp(t, "^2027-03-20T09:00", tab.Value("[name=issueTime]"))
	tab.SetValue("[name=issueTime]", "")
	tab.Type(editorTitle, "!")
	tab.WaitText("#rd-trouble-text", "Date: Scheduling needs a date")
	tab.SetValue("[name=issueTime]", "2027-03-20T09:00")
	tab.Type(editorTitle, "!")
	tab.WaitUntil(`document.getElementById("rd-trouble").hidden`)
	tab.Go(b.URL + "/admin/article/list")
	assert.Regexp(t, `\b0?9:00`, tab.Text("#rd-list"))

	tab.SetViewport(360, 640)
	tab.Go(b.URL + "/admin/settings")
	assert.Equal(t, "America/New_York", tab.Value("[name=timeZone]"))
	tab.WaitUntil(
		`[...document.querySelectorAll(".sidebar nav a")].every((a) => a.getBoundingClientRect().right <= innerWidth)`)
	tab.WaitUntil(`[...document.querySelectorAll(".link-rows input")].every((input) => input.offsetWidth > 200)`)
}

func TestWritingWithoutJavaScript(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	tab.DisableJavaScript()
	tab.Go(b.URL + "/admin/article/new")

	tab.Type(editorTitle, "About")
	tab.Type(editorSource, "Some **words**")
	typed := map[string]string{"format": "markdown", "type": "page", "lang": "ja", "description": "Who I am",
		"tags": "a, b", "cover": "javascript:x"}
	for name, value := range typed {
		tab.SetValue("#rd-editor [name="+name+"]", value)
	}
	tab.ClickAndLoad("#rd-save")
	tab.WaitFor(".banner.is-error")
	for name, value := range typed {
		assert.Equal(t, value, tab.Value("#rd-editor [name="+name+"]"), "a refused form keeps its %s", name)
	}

	tab.SetValue("[name=cover]", "https://example.org/a.png")
	tab.ClickAndLoad("#rd-publish")
	assert.Equal(t, "Some **words**", tab.Value(editorSource))
	b.Visitor().Get("/about").Expect(http.StatusOK).Has("<strong>words</strong>")
	stored := b.Stored(1)
	assert.Equal(t, []string{"Who I am", "ja", "https://example.org/a.png"},
		[]string{stored.Description, stored.Lang, stored.Cover.URL})
}
