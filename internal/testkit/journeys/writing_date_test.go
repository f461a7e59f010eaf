package journeys

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/testkit/apptest"
)

const editorDate = "[name=issueTime]"

func TestADateChangesNothingUnasked(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	moveBlogTo := func(zone string) {
		b.API().JSON("/api/admin/settings", apptest.Object{"timeZone": zone}).Expect(http.StatusOK)
	}
	update := func(question string) {
		t.Helper()
		tab.Click("#rd-update")
		if question != "" {
			tab.WaitText("#rd-publish-when", question)
			tab.Click("#rd-publish-confirm")
		}
		tab.WaitUntil(`!document.querySelector("[aria-busy]")`)
		assert.Equal(t, "Saved", tab.Text("#rd-save-state"))
	}
	due := time.Date(2027, 3, 20, 13, 0, 0, 0, time.UTC)
	moveBlogTo("America/New_York")
	b.Add(publish.Input{Title: new("Soon"), Status: new(blog.Published), IssueTime: &due})
	openEditor(tab, b, 1)

	moveBlogTo("Asia/Tokyo")
	tab.Type(editorTitle, "er")
	update("")
	assert.Equal(t, []any{"Sooner", due}, []any{b.Stored(1).Title, b.Stored(1).IssueTime})
	moveBlogTo("America/New_York")

	tab.SetValue(editorDate, "")
	waitForSaveState(tab, "refused")
	tab.WaitGone("#rd-old-time")

	tab.SetValue(editorDate, "2027-03-14T02:30")
	tab.Click("#rd-update")
	tab.WaitText("#rd-date-problem", "does not exist in America/New_York")
	tab.SetValue(editorDate, "2027-11-07T01:30")
	tab.WaitFor("#rd-occurrence")
	tab.SetValue("[name=occurrence]", "second")
	tab.Press("Escape")
	tab.WaitText("#rd-old-time", "still goes out on March 20, 2027 at 9:00")
	update("")
	tab.WaitGone("#rd-old-time")
	openEditor(tab, b, 1)
	tab.Type(editorTitle, "!")
	update("")
	assert.Equal(t, time.Date(2027, 11, 7, 6, 30, 0, 0, time.UTC), b.Stored(1).IssueTime)

	tab.SetValue(editorDate, "2026-11-07T09:00")
	tab.Click("#rd-update")
	tab.WaitText("#rd-publish-when", "will be public at once")
	tab.Press("Enter")
	tab.WaitFor(editorDate)
	assert.Equal(t, blog.Scheduled, b.Stored(1).Status)
	tab.Press("Escape")
	update("will be public at once")
	assert.Equal(t, blog.Published, b.Stored(1).Status)
	tab.SetValue(editorDate, "2028-11-07T09:00")
	update("will be taken down")
	assert.Equal(t, blog.Scheduled, b.Stored(1).Status)

	// It goes out while a postponement waits.
	tab.SetValue(editorDate, "2029-01-01T09:00")
	saveNow(tab)
	b.API().JSON(blog.EditorPath(1, "/edit"), apptest.Object{"issueTime": "2027-01-01"}).Expect(http.StatusOK)
	update("will be taken down")
}

func TestADayWithoutATimeIsPointedOut(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	id := b.Draft("Tides", "<p>Words</p>").ID
	typeADayAndPress := func(button string) {
		t.Helper()
		tab.Click("#rd-settings")
		tab.Eval(`document.querySelector("`+editorDate+`").focus()`, nil)
		tab.Keys("03202027")
		tab.Click("#rd-drawer header button")
		tab.Click(button)
		tab.WaitText("#rd-date-problem", "with its time")
		tab.WaitUntil(`document.activeElement.name === "issueTime"`)
	}
	for _, button := range []string{"#rd-publish", "#rd-preview"} {
		openEditor(tab, b, id)
		typeADayAndPress(button)
		tab.WaitText("#rd-trouble", "Date: Enter a whole date")
	}
	tab.DisableJavaScript()
	tab.Go(b.URL + blog.EditorPath(id, ""))
	tab.Click("#rd-settings")
	tab.Eval(`document.querySelector("`+editorDate+`").focus()`, nil)
	tab.Keys("03202027")
	tab.Press("Escape")
	tab.Eval(`document.getElementById("rd-publish").click()`, nil)
	tab.WaitText("#rd-date-problem", "with its time")
	assert.Equal(t, blog.Draft, b.Stored(id).Status)
}
