package journeys

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

// Parts of the editor.
const (
	editorTitle    = "#rd-editor [name=title]"
	editorBody     = "#rd-body"
	editorSource   = "#rd-source"
	editorMarkdown = "#rd-markdown .cm-content"
)

func toolbarButton(name string) string { return "#rd-toolbar [data-command=" + name + "]" }

func signIn(tab *browsertest.Tab, b *apptest.Blog) {
	tab.Go(b.URL + "/login")
	tab.SetValue("[name=email]", apptest.AuthorEmail)
	tab.SetValue("[name=password]", apptest.AuthorPassword)
	tab.ClickAndLoad("main .primary")
}

// openEditor opens an article, or a new one if id is 0.
func openEditor(tab *browsertest.Tab, b *apptest.Blog, id int64) {
	path := "/admin/article/new"
	if id != 0 {
		path = blog.EditorPath(id, "")
	}
	tab.Go(b.URL + path)
	tab.WaitFor("#rd-editor.is-ready")
}

// postComment fills in the comment form and sends it. It does not wait for the reply.
func postComment(tab *browsertest.Tab, name, text string) {
	tab.SetValue("#rd-comment-form [name=userName]", name)
	tab.Type("#rd-comment-form [name=content]", text)
	tab.Click("#rd-comment-form .primary")
}

// withoutPageLoad fails the test if the steps replace the page.
func withoutPageLoad(t *testing.T, tab *browsertest.Tab, steps func()) {
	t.Helper()
	tab.Eval(`document.journeyStayed = true`, nil)
	steps()
	var stayed bool
	tab.Eval(`document.journeyStayed === true`, &stayed)
	assert.True(t, stayed, "a new page was loaded")
}

// requestsDuring runs the steps, waits until htmx has finished, and returns how many requests it began.
func requestsDuring(tab *browsertest.Tab, steps func()) (count int) {
	tab.Eval(`{
		const seen = window.journeyRequests = {begun: 0, open: new Set()};
		document.addEventListener("htmx:before:request", (e) => { seen.begun++; seen.open.add(e.detail.ctx) });
		document.addEventListener("htmx:finally:request", (e) => seen.open.delete(e.detail.ctx));
	}`, nil)
	steps()
	tab.WaitUntil(`journeyRequests.open.size === 0`)
	tab.Eval(`journeyRequests.begun`, &count)
	return count
}
