package journeys

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/testkit/apptest"
)

func TestTheEditorSavesAndMergesEveryOption(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	live, original := b.Post("Tides", "<p>Words</p>"), draftIn(b, "Gezeiten", "de")
	edited := func() blog.Options {
		return apptest.Data[blog.Options](b.API().Get("/api/admin/article/1/draft").Expect(http.StatusOK))
	}
	openEditor(tab, b, live.ID)

	want, theirs := live.Options, apptest.Object{}
	tab.Click("#rd-settings")
	for _, option := range want.List() {
		switch control := "[name=" + option.Name + "]:not([type=hidden])"; {
		case option.IsSwitch():
			theirs[option.Name] = option.Value.Bool()
			option.Value.SetBool(!option.Value.Bool())
			tab.Click(control)
		case option.Name == "access":
			theirs[option.Name], want.Access = option.Value.String(), blog.ByPassword
			tab.SetValue(control, string(want.Access))
		case option.Name == "translationOf":
			theirs[option.Name], want.TranslationOf = 0, original
			tab.Click("#rd-join-search")
			tab.Click("#rd-join-articles [role=option]")
			tab.WaitText("#rd-group", "once you press Update")
		case option.Value.CanInt():
			theirs[option.Name] = option.Value.Int()
			option.Value.SetInt(3)
			tab.SetValue(control, "3")
		default:
			theirs[option.Name] = option.Value.String()
			option.Value.SetString("ja")
			tab.SetValue(control, "ja")
		}
	}
	tab.Press("Escape")
	saveNow(tab)
	assert.Equal(t, want, edited())
	assert.Equal(t, live.Options, b.Stored(live.ID).Options)

	b.API().JSON(blog.EditorPath(live.ID, "/autosave"), theirs).Expect(http.StatusOK)
	tab.Type(editorTitle, "!")
	saveNow(tab)
	tab.WaitText("#rd-toast", "merged")
	assert.Equal(t, live.Options, edited())
}

func TestThePartOfASeriesIsANumberHoweverItIsTyped(t *testing.T) {
	t.Parallel()
	b, browser, tab := startWriting(t)
	b.Add(publish.Input{Title: new("One"), Options: func(o *blog.Options) { o.Series = "Sea notes" }})
	id := b.Post("Two", "<p>Words</p>").ID
	edited := func() blog.Options {
		return apptest.Data[blog.Options](b.API().Get("/api/admin/article/2/draft").Expect(http.StatusOK))
	}
	b.Settle()
	b.ExpectNoWrite("opening an article, and typing 0 for no number", func() {
		openEditor(tab, b, id)
		tab.Click("#rd-settings")
		tab.Type("[name=seriesOrder]", "0")
		waitForSaveState(tab, "saved")
	})

	tab.Type("[name=series]", "Sea notes")
	tab.WaitUntil(`document.querySelector("#rd-known-series option")?.value === "Sea notes"`)
	tab.SetValue("[name=seriesOrder]", " ０２")
	saveNow(tab)
	assert.Equal(t, "Sea notes", edited().Series)
	assert.EqualValues(t, 2, edited().SeriesOrder)

	// Another tab makes the same change, and one more. That is no conflict.
	tab.SetOffline(true)
	tab.SetValue("[name=seriesOrder]", "7")
	b.API().JSON(blog.EditorPath(id, "/autosave"), apptest.Object{"seriesOrder": 7, "author": "Ann"}).Expect(http.StatusOK)
	tab.SetOffline(false)
	saveNow(tab)
	assert.Equal(t, "Ann", tab.Value("[name=author]"))

	tab.SetValue("[name=seriesOrder]", "two")
	tab.WaitText("#rd-trouble", "Part:")
	tab.SetValue("[name=seriesOrder]", "")
	saveNow(tab)
	assert.Zero(t, edited().SeriesOrder)

	tab.SetOffline(true)
	tab.SetValue("[name=seriesOrder]", "12")
	waitForSaveState(tab, "offline")
	tab.Close()
	tab = browser.NewTab()
	tab.Go(b.URL + "/admin/article/list")
	tab.WaitUntil(`navigator.locks.query().then(({held}) => held.length === 0)`)
	openEditor(tab, b, id)
	tab.WaitUntil(`document.querySelector("[name=seriesOrder]").value === "12"`)
	waitForSaveState(tab, "saved")
	assert.EqualValues(t, 12, edited().SeriesOrder)
	browser.TakeProblems() // the refusal, and the requests made offline
}

func TestARefusedPartComesBackAsItWasTyped(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	b.Draft("Tides", "<p>Words</p>")
	reply := b.Author().Form(blog.EditorPath(1, "/edit"), "title", "Tides", "series", "Sea", "seriesOrder", "two")
	field := reply.Expect(http.StatusBadRequest).Find("[name=seriesOrder][aria-invalid]")
	assert.Equal(t, "two", field.AttrOr("value", ""))
	assert.Equal(t, "Sea", reply.Find("[name=series]").AttrOr("value", ""))
}

func TestTheEditorsPageIsNamedAfterTheTitleAsItIsTyped(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	openEditor(tab, b, b.Draft("Tides", "<p>Words</p>").ID)
	for typed, shown := range map[string]string{"Waves": "Waves", "": "Untitled"} {
		tab.SetValue("[name=title]", typed)
		tab.WaitUntil(`document.querySelector("h1").textContent === "` + shown + `" &&
			document.title.startsWith("` + shown + ` · ")`)
	}
}
