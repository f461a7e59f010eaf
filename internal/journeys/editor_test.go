package journeys

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/apptest"
	"example.com/redink/internal/browsertest"
)

func TestTheEditorLosesNoChange(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	id := b.Draft("Notes", "<p>First<br>line</p>\n<hr>\n<p>Second</p>").ID
	tab := browsertest.New(t).NewTab()
	signIn(tab, b)

	openEditor(tab, b, id)
	tab.Click(editorBody + " p")
	assert.Empty(t, tab.Text("#rd-save-state"), "nothing has changed yet")
	tab.Click(toolbarButton("ul"))
	tab.WaitText("#rd-save-state", "Unsaved")
	tab.Reload()
	assert.Equal(t, 1, tab.Dialogs(), "leaving warns of a change that was made with the toolbar")

	tab.Click(toolbarButton("source"))
	tab.Type(editorSource, "<h2>Last words</h2>")
	tab.Load(func() { tab.Press("s", browsertest.Ctrl) })
	assert.Contains(t, b.Stored(id).Content, "<h2>Last words</h2>")
	assert.Equal(t, 1, tab.Dialogs(), "saving warned of unsaved changes")
}
