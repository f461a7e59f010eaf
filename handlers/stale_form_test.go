package handlers_test

import (
	"maps"
	"net/url"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/store"
)

// openForm is a form as a browser holds it.
type openForm struct {
	action string
	values url.Values
}

func formIn(t *testing.T, page *apptest.Reply, selector string) openForm {
	t.Helper()
	element := page.Find(selector)
	require.Equal(t, 1, element.Length(), selector)
	form := openForm{action: element.AttrOr("action", ""), values: url.Values{}}
	element.Find("[name]:not(button, details, [type=file])").Each(func(_ int, field *goquery.Selection) {
		if field.Is("[type=checkbox]:not([checked]), [type=radio]:not([checked])") {
			return
		}
		source := field
		if field.Is("select") {
			source = field.Find("[selected]")
		}
		form.values.Add(field.AttrOr("name", ""), strings.ReplaceAll(source.AttrOr("value", source.Text()), "\n", "\r\n"))
	})
	return form
}

// send posts the form with pairs of names and values edited.
func (f openForm) send(c *apptest.Client, edits ...string) *apptest.Reply {
	values := maps.Clone(f.values)
	for i := 0; i < len(edits); i += 2 {
		values.Set(edits[i], edits[i+1])
	}
	return c.With("Content-Type", formType).Do("POST", f.action, strings.NewReader(values.Encode()))
}

func TestAnEarlierSettingsTabSavesOnlyWhatWasEditedInIt(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api, author := b.Instance().API(), b.Author()
	stored := func() object { return apptest.Data[object](api.Get("/api/admin/settings")) }
	icon := uploaded(t, api, "icon.jpg", greyPhoto(t, 64, 64))
	api.JSON(editSettings, object{
		"authorBio": "One\nTwo", "icon": icon.URL, "navigation": []object{{"label": "A", "address": "/a"}},
	}).Expect(200)
	earlier := formIn(t, author.Get("/admin/settings"), "form.settings")

	api.JSON(editSettings, object{"title": "Newer", "authorBio": "Three", "navigation": []object{}}).Expect(200)
	api.JSON("/api/admin/media/"+icon.Name+"/del", object{"force": true}).Expect(200)
	want := stored()
	want["description"] = "Mine"
	earlier.send(author, "description", "Mine").Expect(303)
	assert.Equal(t, want, stored())

	refused := formIn(t, earlier.send(author, "accent", "red").Expect(400), "form.settings")
	assert.Equal(t, "Newer", refused.values.Get("title"))

	clash := earlier.send(author, "title", "Older", "navigationLabel", "B", "navigationAddress", "/b", "pageSize", "7")
	clash.Expect(409).Has("changed to “Newer”", "was emptied")
	assert.Equal(t, want, stored())
	formIn(t, clash, "form.settings").send(author).Expect(303)
	want["title"], want["pageSize"], want["navigation"] = "Older", 7.0, []any{object{"label": "B", "address": "/b"}}
	assert.Equal(t, want, stored())
}

func TestNoEarlierTabRevertsAChange(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	author := b.Author()
	tagged(b, "Post", "green tea")
	require.NoError(t, b.Store.SaveRedirect(t.Context(), "", store.Redirect{From: "/old", To: "/first"}))
	for _, tc := range []struct{ page, form, field, newer, mine string }{
		{"/admin/account", "[action$='/email']", "email", "newer@example.test", "mine@example.test"},
		{"/admin/comment/rules", "form.rules", "words", "newer", "mine"},
		{"/admin/tag/list", "[action*='/rename']", "name", "Green Tea", "GREEN TEA"},
		{"/admin/import/redirects", "#rd-list [action*='/save']", "to", "/newer", "/mine"},
	} {
		open := func() openForm { return formIn(t, author.Get(tc.page), tc.form) }
		earlier := open()
		open().send(author, tc.field, tc.newer).Expect(303)
		earlier.send(author).Expect(303)
		assert.Equal(t, tc.newer, open().values.Get(tc.field))

		clash := earlier.send(author, tc.field, tc.mine).Expect(409).Has("changed to “" + tc.newer + "”")
		assert.Equal(t, tc.newer, open().values.Get(tc.field))
		formIn(t, clash, "form:has([aria-invalid])").send(author).Expect(303)
		assert.Equal(t, tc.mine, open().values.Get(tc.field))
	}
}

func TestDeletingAFileThatCameIntoUseAsksAgain(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	author := b.Author()
	file := uploaded(t, b.API(), "notes.pdf", tinyPDF)
	page, force := author.Get("/admin/media/"+file.Name), "false"
	for _, title := range []string{"First", "Second"} {
		b.Post(title, `<a href="`+file.URL+`">Notes</a>`)
		page = formIn(t, page, ".media-delete form").send(author, "force", force).Expect(409).Has("came into use")
		assert.Contains(t, page.Find(".media-delete[open]").Text(), "“"+title+"”")
		author.Get(file.URL).Expect(200)
		force = "true"
	}
	formIn(t, page, ".media-delete form").send(author, "force", force).Expect(303)
	author.Get(file.URL).Expect(404)
}

func TestDeletingAPictureRemovesItFromTheSettings(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api, visitor := b.API(), b.Visitor()
	path := b.Post("Rain", "").Path()
	shared, other := uploaded(t, api, "a.jpg", greyPhoto(t, 1600, 900)), uploaded(t, api, "b.jpg", greyPhoto(t, 64, 64))
	api.JSON(editSettings, object{"icon": shared.URL, "authorPicture": shared.URL}).Expect(200)
	api.JSON("/api/admin/media/"+other.Name+"/del", nil).Expect(200)
	visitor.Get(path).Has("/media/")
	api.Get("/admin/media/" + shared.Name).Has("removes it there too").Lacks("broken")

	api.JSON("/api/admin/media/"+shared.Name+"/del", object{"force": true}).Expect(200)
	for _, page := range []string{"/", path} {
		visitor.Get(page).Lacks("/media/")
	}
	visitor.Get("/favicon.ico").Expect(200).Has("<svg")
}

func TestSettingsAreConfirmedInTheNewLanguage(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	page := browser(b.Author()).Form("/admin/settings", "language", "ja").Expect(200)
	assert.Equal(t, []string{"設定を保存しました。"}, page.Texts(".banner"))
}
