package journeys

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
)

func TestTheEditorSavesAndMergesEveryOption(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	live := b.Post("Tides", "<p>Words</p>")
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
