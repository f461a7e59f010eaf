package handlers_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/testkit/apptest"
)

// submitEditor posts the editor's form as a browser without JavaScript would, with some values changed.
func submitEditor(author *apptest.Client, page *apptest.Reply, changes ...string) *apptest.Reply {
	var pairs []string
	form := page.Find("#rd-editor")
	fields := form.Find("input[name], textarea[name], select[name]").Not("[disabled], [type=checkbox]:not([checked])")
	fields.Each(func(_ int, field *goquery.Selection) {
		value := field.AttrOr("value", field.Text())
		if field.Is("select") {
			value = field.Find("[selected]").AttrOr("value", field.Find("option").AttrOr("value", ""))
		}
		pairs = append(pairs, field.AttrOr("name", ""), value)
	})
	return author.Form(form.AttrOr("action", ""), append(pairs, changes...)...)
}

func addScheduled(b *apptest.Blog, at time.Time) {
	b.Add(publish.Input{Title: new("Soon"), Status: new(blog.Published), IssueTime: &at})
}

func moveBlogTo(b *apptest.Blog, zone string) {
	b.API().JSON("/api/admin/settings", object{"timeZone": zone}).Expect(http.StatusOK)
}

func TestThePlainFormAsksBeforeADateChangesWhoCanRead(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	author := b.Author()
	addScheduled(b, b.Clock.Now().AddDate(0, 1, 0))
	for _, step := range []struct {
		date, words   string
		before, after blog.Status
	}{
		{"2026-03-20T09:00", "will be public at once", blog.Scheduled, blog.Published},
		{"2028-03-20T09:00", "will be taken down", blog.Published, blog.Scheduled},
	} {
		question := submitEditor(author, author.Get("/admin/article/1"), "issueTime", step.date, "title", step.words)
		assert.Contains(t, question.Expect(http.StatusConflict).Find("#rd-question").Text(), step.words)
		question = submitEditor(author, question).Expect(http.StatusConflict)
		assert.Equal(t, step.before, b.Stored(1).Status)

		agree := question.Find("#rd-question [name=dateMay]").AttrOr("value", "")
		submitEditor(author, question, "dateMay", agree).Expect(http.StatusSeeOther)
		assert.Equal(t, []any{step.after, step.words}, []any{b.Stored(1).Status, b.Stored(1).Title})
	}

	page := author.Get("/admin/article/1")
	b.Clock.Set(b.Stored(1).IssueTime.Add(time.Second))
	submitEditor(b.Author(), page, "title", "Just due").Expect(http.StatusSeeOther)

	api := b.API()
	api.JSON("/admin/article/1/edit", object{"issueTime": "2099-01-01", "dateMay": "publish"}).Expect(http.StatusConflict)
	api.JSON("/admin/article/1/edit", object{"issueTime": "2099-01-01", "dateMay": "x"}).Expect(http.StatusBadRequest)
	api.JSON("/admin/article/1/edit", object{"issueTime": "2099-01-01"}).Has(`"status":3`)
	api.JSON("/admin/article/1/edit", object{"issueTime": "2001-01-01"}).Has(`"status":1`)
}

func TestThePlainFormKeepsItsZoneAndAsksAboutChangesOfTheClocks(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	author, due := b.Author(), time.Date(2027, 3, 20, 13, 0, 0, 0, time.UTC)
	moveBlogTo(b, "America/New_York")
	addScheduled(b, due)
	page := author.Get("/admin/article/1")
	moveBlogTo(b, "Asia/Tokyo")
	submitEditor(author, page, "title", "Moved").Expect(http.StatusSeeOther)
	assert.Equal(t, due, b.Stored(1).IssueTime)

	moveBlogTo(b, "America/New_York")
	page = submitEditor(author, author.Get("/admin/article/1"), "issueTime", "2027-03-14T02:30")
	page.Expect(http.StatusBadRequest).Has("does not exist in America/New_York", `value="2027-03-14T02:30"`)
	page = submitEditor(author, page, "issueTime", "2027-11-07T01:30").Expect(http.StatusBadRequest).Has("occurs twice in")
	assert.Equal(t, due, b.Stored(1).IssueTime)
	submitEditor(author, page, "occurrence", "second").Expect(http.StatusSeeOther)
	submitEditor(author, author.Get("/admin/article/1"), "title", "Saved again").Expect(http.StatusSeeOther)
	assert.Equal(t, time.Date(2027, 11, 7, 6, 30, 0, 0, time.UTC), b.Stored(1).IssueTime)

	author.Get("/admin/article/1").Has(`id="rd-old-time" class="trouble" role="status" hidden`)
	openTab(b.API(), 1).send("autosave", object{"issueTime": "2028-01-01"}).Has(`"liveIssueTime":"2027-11-07T06:30:00Z"`)
	assert.Contains(t, author.Get("/admin/article/1").Find("#rd-old-time:not([hidden])").Text(), "Nov 7, 2027, 01:30")
}
