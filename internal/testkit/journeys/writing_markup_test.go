package journeys

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

// placeCaret puts it within one of the pieces of text, and reports whether there are that many.
const placeCaret = `((index) => {
	const body = document.getElementById("rd-body"), walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
	const texts = [];
	while (walker.nextNode()) {
		const text = walker.currentNode;
		if (text.parentElement.isContentEditable && text.data.trim().length > 1) texts.push(text);
	}
	body.focus();
	if (texts[index]) getSelection().collapse(texts[index], texts[index].data.search(/\S/) + 1);
	return index < texts.length;
})`

func caretInText(tab *browsertest.Tab, index int) (exists bool) {
	tab.Eval(fmt.Sprint(placeCaret, "(", index, ")"), &exists)
	nextFrame(tab)
	return exists
}

// markupFixtures are articles that together have every element and every block.
func markupFixtures(t *testing.T, b *apptest.Blog) []string {
	t.Helper()
	elements, err := os.ReadFile("testdata/markup.html")
	require.NoError(t, err)
	return []string{string(elements), b.PostEveryBlock("en").Content, b.PostEveryBlock("ja").Content}
}

func TestOneLetterAnywhereChangesOnlyThat(t *testing.T) {
	t.Parallel()
	inEachBrowser(t, func(t *testing.T, b *apptest.Blog, tab *browsertest.Tab) {
		for _, content := range markupFixtures(t, b) {
			before := b.Draft("Everything", content)
			openEditor(tab, b, before.ID)
			tab.Click(editorBody + " h2")
			tab.ClickAndLoad("#rd-back")
			require.Equal(t, before, b.Stored(before.ID), "opening and leaving")

			openEditor(tab, b, before.ID)
			letters := 0
			for ; caretInText(tab, letters); letters += 2 {
				tab.Keys("Ω")
			}
			saveNow(tab)
			after := b.Stored(before.ID).Content
			assert.Equal(t, letters/2, strings.Count(after, "Ω"))
			assert.Greater(t, letters, 40)
			assert.Equal(t, before.Content, strings.ReplaceAll(after, "Ω", ""))
		}
	})
}

func TestAnyEditsLeaveCleanMarkupAndCanBeUndone(t *testing.T) {
	t.Parallel()
	const edits = 60
	keys := strings.Fields(`a Enter Enter Backspace Delete Tab Shift+Tab Escape ArrowUp ArrowDown Shift+ArrowDown Home
		End Shift+End Alt+ArrowUp Alt+ArrowDown Ctrl+b Ctrl+d Ctrl+Enter Shift+Enter Ctrl+Alt+2 Ctrl+Alt+0 Ctrl+Alt+c
		Ctrl+Alt+f Ctrl+Shift+8 Ctrl+Shift+9`)
	b, _, tab := startWriting(t)
	for seed, content := range markupFixtures(t, b) {
		random, before := rand.New(rand.NewPCG(uint64(seed), 1)), b.Draft("Everything", content)
		openEditor(tab, b, before.ID)
		for range edits / 3 {
			caretInText(tab, random.IntN(40))
			for range 3 {
				write(tab, "‹"+keys[random.IntN(len(keys))]+"›")
			}
		}
		edited := bodyOf(tab)
		assert.NotEqual(t, before.Content, edited)
		b.API().JSON("/api/admin/article/render", apptest.Object{"content": edited}).Expect(http.StatusOK).Lacks(`"removed"`)
		tab.Type(editorBody, "")
		for range edits {
			tab.Press("z", browsertest.Ctrl)
		}
		assert.Equal(t, before.Content, bodyOf(tab))
		saveNow(tab)
	}
}

func TestBlocksMoveWhole(t *testing.T) {
	t.Parallel()
	inEachBrowser(t, func(t *testing.T, b *apptest.Blog, tab *browsertest.Tab) {
		figure := func(alt string, width int) string {
			return `<figure><img src="` + b.Upload("a.jpg", apptest.Picture(width, 60)).Path() + `" alt="` + alt +
				`"><figcaption>` + alt + `</figcaption></figure>`
		}
		const one, two = "<p>one</p>", "<p>two</p>"
		sea, sky := figure("sea", 200), figure("sky", 220)
		openEditor(tab, b, b.Draft("Order", sea+one+two+sky).ID)
		tab.WaitUntil(`[...document.images].filter((image) => image.naturalWidth >= 200).length === 2`)

		tab.Drag("[alt=sea]", editorBody+" > p", 0.02, 0.8)
		assert.Equal(t, one+sea+two+sky, bodyOf(tab), "dropped on a word")
		tab.Drag("[alt=sky]", "figure:has([alt=sea])", 0.95, 0.3)
		assert.Equal(t, one+`<div class="rd-gallery">`+sea+sky+"</div>"+two, bodyOf(tab))
		tab.WaitUntil(`document.querySelector(".rd-gallery .media").style.length > 0`)
		tab.Drag("[alt=sky]", "[alt=sea]", 0.1, 0.5)
		assert.Equal(t, one+`<div class="rd-gallery">`+sky+sea+"</div>"+two, bodyOf(tab))

		setBody(tab, one+two)
		tab.Click(editorBody + " > p")
		tab.Drag("#rd-handle-grip", editorBody+" > p + p", 0.5, 0.9)
		assert.Equal(t, two+one, bodyOf(tab))
		write(tab, "‹Alt+ArrowUp›")
		assert.Equal(t, one+two, bodyOf(tab))
		write(tab, "‹Ctrl+.›")
		tab.Click("#rd-block-menu [data-command=duplicate]")
		write(tab, "‹Ctrl+.›")
		tab.Click("#rd-block-menu [data-command=h2]")
		assert.Equal(t, one+"<h2>one</h2>"+two, bodyOf(tab))

		setBody(tab, one+two)
		tab.Click(editorBody + " > p")
		write(tab, "‹Shift+Home›‹Ctrl+x›‹End›‹Ctrl+v›")
		assert.Equal(t, two+one, bodyOf(tab), "a paragraph that is cut and pasted stays one")
	})
}
