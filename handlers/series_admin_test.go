package handlers_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
)

const (
	tripPage = "/admin/series/trip"
	tripAPI  = "/api" + tripPage
)

// fileUnder publishes articles a day apart, one for each letter.
func fileUnder(b *apptest.Blog, series, letters string) {
	api := b.API()
	for _, letter := range letters {
		b.Clock.Advance(24 * time.Hour)
		api.JSON("/api/admin/article/add", object{"title": string(letter), "series": series, "status": 1}).Expect(200)
	}
}

// filedOrder spells the titles of a series in order.
func filedOrder(t *testing.T, b *apptest.Blog, slug string) (titles string) {
	t.Helper()
	parts, err := b.Store.SeriesParts(t.Context(), slug)
	require.NoError(t, err)
	for _, part := range parts {
		titles += part.Title
	}
	return titles
}

// orderForm is what the page would post, with further pairs that override it.
func orderForm(page *apptest.Reply, pairs ...string) (form []string) {
	page.Find("#rd-order input, input[form=rd-order]").Each(func(_ int, input *goquery.Selection) {
		form = append(form, input.AttrOr("name", ""), input.AttrOr("value", ""))
	})
	return append(form, pairs...)
}

func TestReorderingASeriesIsNotWriting(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	fileUnder(b, "Trip", "ABCD")
	before, api := b.Stored(1), b.API()
	b.Clock.Advance(time.Hour)
	assert.Equal(t, []blog.Tag{{Name: "Trip", Slug: "trip", Count: 4}},
		apptest.Data[[]blog.Tag](api.Get("/api/admin/series/list")))
	api.JSON(tripAPI+"/reorder", object{"ids": "3, 1"}).Has(`"changed":4`)
	assert.Equal(t, "CABD", filedOrder(t, b, "trip"))
	before.SeriesOrder, before.Version = 2, before.Version+1
	assert.Equal(t, before, b.Stored(1))
	assert.Empty(t, b.Raw.Keys(t.Context(), "article:revision*").Val())
	b.ExpectNoWrite("a repeat and bad input", func() {
		api.JSON(tripAPI+"/reorder", object{"ids": []int{3, 1}}).Has(`"changed":0`)
		for _, bad := range []object{
			{}, {"ids": []int{2, 99}}, {"ids": "x"}, {"ids": 1, "byDate": true}, {"ids": 1, "seen": "x"},
		} {
			expectCode(t, api.JSON(tripAPI+"/reorder", bad), 400, 140)
		}
		expectCode(t, api.JSON("/api/admin/series/none/reorder", object{"ids": 1}), 404, 160)
	})
	api.JSON(tripAPI+"/reorder", object{"byDate": true}).Has(`"changed":4`)
	assert.Equal(t, "ABCD", filedOrder(t, b, "trip"))
	assert.Zero(t, b.Stored(3).SeriesOrder)
	b.ExpectConsistent()
}

func TestASeriesPageMovesPartsWithoutAScript(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	fileUnder(b, "Trip", "ABCDE")
	author := browser(b.Author())
	for _, c := range []struct{ pairs, want, notice string }{
		{"up 2-2", "BACDE", "Moved “B” to position 1."},
		{"down 3-3", "BADCE", "Moved “C” to position 4."},
		{"at.5-5 ２", "BEADC", "Moved “E” to position 2."},
		{"at.2-1 500", "EADCB", "Moved “B” to position 5."},
		{"at.5-1 3 at.3-4 1", "CAEDB", "Saved the new order."},
		{"at.3-1 1", "CAEDB", "Nothing was changed."},
		{"byDate true", "ABCDE", "The parts now follow their dates."},
	} {
		page := author.Form(tripPage+"/reorder", orderForm(author.Get(tripPage), strings.Fields(c.pairs)...)...)
		assert.Equal(t, c.want, strings.Join(page.Has(c.notice).Texts(".row-title"), ""), c.pairs)
	}
	author.Form(tripPage+"/reorder", orderForm(author.Get(tripPage), "at.1-1", "last")...).Expect(400).Has("whole number")
}

func TestAStaleTabCannotUndoANewOrder(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	fileUnder(b, "Trip", "ABC")
	author := browser(b.Author())
	old := author.Get(tripPage)
	author.Form(tripPage+"/reorder", orderForm(old, "up", "3-3")...)
	author.Form(tripPage+"/reorder", orderForm(old, "down", "1-1")...).Has("changed elsewhere")
	author.HTMX().Form(tripPage+"/reorder", orderForm(old, "byDate", "true")...).Has("changed elsewhere", "rd-list")
	old = author.Get(tripPage)
	fileUnder(b, "Trip", "D")
	author.Form(tripPage+"/reorder", orderForm(old, "down", "1-1")...).Has("changed elsewhere")
	expectCode(t, b.API().JSON(tripAPI+"/reorder", object{"ids": 2, "seen": "1.0-2.0-3.0-4.0"}), 409, 150)
	assert.Equal(t, "ACBD", filedOrder(t, b, "trip"))

	seen := old.Find(".series-buttons [name=seen]").AttrOr("value", "")
	author.Form(tripPage+"/rename", "name", "TRIP", "seen", seen).Has("Renamed")
	author.Form(tripPage+"/rename", "name", "Trip", "seen", seen).Has("Nothing was changed.")
	author.Form(tripPage+"/rename", "name", "Tour", "seen", seen).Expect(409).Has(`value="Tour"`)
	assert.Equal(t, "TRIP", b.Stored(1).Series)
}

func TestAnInterruptedChangeOfASeriesIsFinishedByARepeat(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	fileUnder(b, "Trip", "ABCD")
	author, api := browser(b.Author()), b.API()
	form := orderForm(author.Get(tripPage), "at.4-4", "1")
	api.JSON("/api/admin/article/2/edit", object{"seriesOrder": 3}).Expect(200)
	author.Form(tripPage+"/reorder", form...).Has("Moved “D”")
	assert.Equal(t, "DABC", filedOrder(t, b, "trip"))

	require.NoError(t, b.Store.MoveSeries(t.Context(), "trip", "Tour"))
	api.JSON("/api/admin/article/4/edit", object{"series": "Tour"}).Expect(200)
	api.JSON(tripAPI+"/rename", object{"name": "Tour"}).Has(`"count":4`, `"changed":3`)
	api.JSON(tripAPI+"/rename", object{"name": "Tour"}).Has(`"count":4`, `"changed":0`)
	expectCode(t, api.JSON(tripAPI+"/rename", object{"name": "Other"}), 404, 160)
	assert.Equal(t, "DABC", filedOrder(t, b, "tour"))
	b.ExpectConsistent()
}

func TestTranslationsOfAPartMoveTogether(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	fileUnder(b, "Trip", "ABC")
	api, author := b.API(), browser(b.Author())
	api.JSON("/api/admin/article/add", object{"title": "あ", "series": "Trip", "lang": "ja", "translationOf": 1}).
		Expect(200)
	page := author.Get(tripPage).Has("3 parts, in order of date")
	assert.Equal(t, []string{"Published", "English", "Draft", "日本語"}, page.Texts("#rd-part-1 .badge"))
	author.Get("/admin/article/list").Has(`href="`+tripPage+`"`, "日本語")
	api.JSON(tripAPI+"/reorder", object{"ids": []int{2, 4, 1, 3}}).Expect(200)
	for id, want := range map[int64]int64{2: 1, 1: 2, 4: 2, 3: 3} {
		assert.Equal(t, want, b.Stored(id).SeriesOrder, id)
	}
	author.Form(tripPage+"/remove", "id", "4").Has("Took “A” out of the series.")
	api.JSON(tripAPI+"/remove", object{"id": 4}).Has(`"changed":0`)
	assert.Equal(t, "BC", filedOrder(t, b, "trip"))
	assert.Zero(t, b.Stored(4).SeriesOrder)
	api.JSON(tripAPI+"/remove", object{"id": 2}).Has(`"changed":1`)
	author.Form(tripPage+"/remove", "id", "3").Has("No series yet")
	b.ExpectConsistent()
}

func TestUnpublishedEditsBringNoOldFilingBack(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	fileUnder(b, "Trip", "ABCD")
	fileUnder(b, "", "E")
	api := b.API()
	waiting := []object{{}, {"seriesOrder": 9}, {"series": "Other"}, {"seriesOrder": 7}, {"series": "Trip"}}
	for i, edits := range waiting {
		edits["description"] = "Edited"
		api.JSON(fmt.Sprintf("/api/admin/article/%d/autosave", i+1), edits).Expect(200)
	}
	api.JSON(tripAPI+"/reorder", object{"ids": []int{2, 1}}).Expect(200)
	api.JSON(tripAPI+"/remove", object{"id": 4}).Expect(200)
	api.JSON(tripAPI+"/rename", object{"name": "Tour"}).Has(`"changed":4`)
	for i, want := range []string{"Tour 2", "Tour 1", "Other 0", " 0", "Tour 0"} {
		edited, err := b.Store.EditedArticle(t.Context(), int64(i+1))
		require.NoError(t, err)
		assert.Empty(t, edited.Live.Description)
		assert.False(t, edited.Outdated)
		api.JSON(fmt.Sprintf("/api/admin/article/%d/edit", edited.ID), object{"draftVersion": edited.EditsVersion}).
			Expect(200).Has("Edited")
		assert.Equal(t, want, fmt.Sprint(b.Stored(edited.ID).Series, " ", b.Stored(edited.ID).SeriesOrder))
	}
	b.ExpectConsistent()
}

func TestRenamingASeriesRedirectsAndAsksBeforeAMerge(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	fileUnder(b, "Trip", "AB")
	fileUnder(b, "List", "CD")
	author := browser(b.Author())
	b.API().JSON(tripAPI+"/reorder", object{"ids": 2}).Expect(200)
	b.ExpectNoWrite("unconfirmed", func() {
		author.Form(tripPage+"/rename", "name", "list").Has("“List” already exists. Merge “Trip” into it?")
		author.Form(tripPage+"/rename", "name", " ").Expect(400)
	})
	page := author.Form(tripPage+"/rename", "name", "list", "merge", "true").Has("Merged “Trip” into “List”")
	assert.Equal(t, []string{"C", "D", "B", "A"}, page.Texts(".row-title"))
	author.Form("/admin/series/list/rename", "name", "旅, 2027").Has("Renamed")
	assert.Equal(t, []string{"旅, 2027"}, author.Get(tripPage).Texts("h1"))
	assert.Equal(t, []string{"旅, 2027"}, author.Get("/admin/series/list?q="+url.QueryEscape("旅")).Texts(".row-title"))
	for _, rest := range []string{"", "/rss.xml"} {
		assert.Equal(t, blog.SeriesPath("旅, 2027")+rest,
			b.Visitor().Get("/series/trip"+rest).Expect(301).Header.Get("Location"))
	}
	b.ExpectConsistent()
}

func TestTheListOfSeriesCountsAPartAndItsTranslationOnce(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	fileUnder(b, "Trip", "AB")
	b.API().JSON("/api/admin/article/add", object{"title": "あ", "lang": "ja", "series": "Trip", "translationOf": 1}).
		Expect(200)
	assert.Equal(t, []string{"2 parts"}, b.Author().Get("/admin/series/list").Texts(".row-main .meta"))
	b.Author().Get(tripPage).Has("2 parts, in order")
	b.API().Get("/api/admin/series/list").Has(`"count":3`)
}
