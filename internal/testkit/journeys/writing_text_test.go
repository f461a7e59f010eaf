package journeys

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

func TestTypingFormats(t *testing.T) {
	t.Parallel()
	inEachBrowser(t, func(t *testing.T, b *apptest.Blog, tab *browsertest.Tab) {
		openEditor(tab, b, b.Draft("Marks", "").ID)
		for _, c := range []struct{ typed, want string }{
			{"## Tide\nlow", "<h2>Tide</h2><p>low</p>"},
			{"＃＃＃　潮", "<h3>潮</h3>"},
			{"## ‹Ctrl+z›", "<p>## </p>"},
			{"- one\ntwo\n\nafter", "<ul><li>one</li><li>two</li></ul><p>after</p>"},
			{"1. a\nb\t\nc‹Shift+Tab›", "<ol><li>a<ol><li>b</li></ol></li><li>c</li></ol>"},
			{"[] milk‹Alt+Enter›", `<ul><li><input checked="" disabled="" type="checkbox"> milk</li></ul>`},
			{"> said\nagain\n\nafter", "<blockquote><p>said</p><p>again</p></blockquote><p>after</p>"},
			{"a -- b---c --help", "<p>a – b—c --help</p>"},
			{"```go\nif {\n\t**c**\n‹Shift+Tab›}\n\n\nx",
				"<pre><code class=\"language-go\">if {\n\t**c**\n}</code></pre><p>x</p>"},
			{"***a*** b", "<p><strong><em>a</em></strong> b</p>"},
			{"|a|b|\n|---|---|\n| 1 | 2 |\n\nx", "<table><thead><tr><th>a</th><th>b</th></tr></thead>" +
				"<tbody><tr><td>1</td><td>2</td></tr></tbody></table><p>x</p>"},
			{"/button\nGo\nexample.com\nx", `<p class="rd-button"><a href="https://example.com">Go</a></p><p>x</p>`},
			{"---below", "<hr><p>below</p>"},
			{"a **b** *c* `d*e*` f", "<p>a <strong>b</strong> <em>c</em> <code>d*e*</code> f</p>"},
			{"2 * 3 * 4 - and/or", "<p>2 * 3 * 4 - and/or</p>"},
			{"$5 and $6, $x^2$.", `<p>$5 and $6, <code class="rd-math">x^2</code>.</p>`},
			{"$$\na=b‹Ctrl+Enter›x", `<pre class="rd-math">a=b</pre><p>x</p>`},
			{"|a|\n1\n\nx", "<table><thead><tr><th>a</th></tr></thead><tbody><tr><td>1</td></tr></tbody></table><p>x</p>"},
			{"[!TIP] hi\n\nx", `<aside class="rd-tip"><p>hi</p></aside><p>x</p>`},
			{"｜漢字《かんじ》です", "<p><ruby>漢字<rt>かんじ</rt></ruby>です</p>"},
			{"[a](example.com).", `<p><a href="https://example.com">a</a>.</p>`},
			{"/quo\nwords", "<blockquote><p>words</p></blockquote>"},
			{"/見出し\nwords", "<h2>words</h2>"},
			{"/spoiler\nWhy\nSo", "<details><summary>Why</summary><p>So</p></details>"},
			{"/html\n<div>hi</div>‹Escape›x", "<div>hi</div><p>x</p>"},
			{"/usr/bin\nnext", "<p>/usr/bin</p><p>next</p>"},
			{"**bold** a‹Ctrl+a›plain", "<p>plain</p>"},
			{"a\nb‹Ctrl+a›‹Ctrl+Shift+8›", "<ul><li>a</li><li>b</li></ul>"},
		} {
			setBody(tab, "")
			write(tab, c.typed)
			assert.Equal(t, c.want, bodyOf(tab), "typing %q", c.typed)
		}

		setBody(tab, "")
		write(tab, "Two[^]note‹Escape› words\n春夏秋冬。")
		tab.WaitText("#rd-count", "characters")
		publishNow(tab)
		page := b.Visitor().Get(b.Stored(1).Path())
		assert.Equal(t, []string{"Two1 words", "春夏秋冬。"}, page.Texts(".prose > p"))
		assert.Contains(t, page.Texts(".footnotes li")[0], "note")
	})
}

func TestLinksAreMadeInAPopoverThatFindsArticles(t *testing.T) {
	t.Parallel()
	inEachBrowser(t, func(t *testing.T, b *apptest.Blog, tab *browsertest.Tab) {
		other := b.Post("Lighthouses", "<p>Wicks</p>")
		b.Settle()
		openEditor(tab, b, b.Draft("Links", "").ID)
		tab.Type(editorBody, "harbour")
		write(tab, "‹Ctrl+a›")
		tab.Click(toolbarButton("bold"))
		tab.WaitFor(toolbarButton("bold") + "[aria-pressed=true]")
		write(tab, "‹Ctrl+k›example.org/port\n‹Ctrl+Enter›‹Ctrl+k›lighth")
		tab.WaitText("#rd-link-articles [aria-selected=true]", "Lighthouses")
		tab.Press("Enter")
		assert.Equal(t, `<p><a href="https://example.org/port"><strong>harbour</strong></a></p><p><a href="`+
			other.Path()+`">Lighthouses</a></p>`, bodyOf(tab))
	})
}

func TestUndoGoesByWordsThroughTheWholeSitting(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	const words, start = 320, "<p>Deleted by mistake</p>"
	openEditor(tab, b, b.Draft("Undo", start).ID)
	tab.Type(editorBody, "")
	write(tab, "‹Ctrl+a›‹Backspace›"+strings.Repeat("a ", words-1)+"last‹Ctrl+z›")
	assert.Equal(t, "<p>"+strings.Repeat("a ", words-1)+"</p>", bodyOf(tab))
	saveNow(tab)
	for range words {
		tab.Press("z", browsertest.Ctrl)
	}
	assert.Equal(t, start, bodyOf(tab))
}

func TestFindingReplacingAndTheOutline(t *testing.T) {
	t.Parallel()
	inEachBrowser(t, func(t *testing.T, b *apptest.Blog, tab *browsertest.Tab) {
		for _, c := range []struct{ format, text, want string }{
			{"html", "<h2>Tide</h2><p>A <b>tide</b></p><h2>End</h2>", "<h2>$1</h2><p>A <b>$1</b></p><h2>End!</h2>"},
			{"markdown", "## Tide\n\nA **tide**\n\n## End", "## $1\n\nA **$1**\n\n## End!"},
		} {
			added := b.API().JSON("/api/admin/article/add", apptest.Object{"content": c.text, "format": c.format})
			openEditor(tab, b, apptest.Data[struct{ ID int64 }](added).ID)
			write(tab, "‹Ctrl+f›tide")
			tab.WaitText("#rd-find-count", "1 of 2")
			tab.Type("#rd-find-replacement", "$1")
			tab.Click("[data-step=replaceAll]")
			tab.Click("[data-step=close]")
			tab.Click("#rd-tool-outline")
			tab.Click("#rd-outline li:last-child button")
			tab.Keys("!")
			assert.Equal(t, c.want, bodyOf(tab))
			saveNow(tab)
		}
	})
}

func TestEmojiAndArticlesAreOfferedAtTheCaret(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	tides := b.Post("Tides", "<p>Words</p>").Path()
	b.Settle()
	for _, c := range []struct {
		id         int64
		text, want string
	}{
		{b.Draft("Rich", "<p>See</p>").ID, editorBody, `<p>See 🌻 <a href="` + tides + `">Tides</a> @tides</p><p>x</p>`},
		{b.PostMarkdown("Plain", "See").ID, editorMarkdown, "See 🌻 [Tides](" + tides + ") @tides\nx"},
	} {
		openEditor(tab, b, c.id)
		tab.Type(c.text, " :sunfl")
		tab.WaitText("#rd-suggestions [aria-selected=true]", "sunflower")
		write(tab, "\n @tides")
		tab.WaitText("#rd-suggestions", "Tides")
		write(tab, "‹ArrowDown›\n @tides")
		tab.WaitText("#rd-suggestions", "Tides")
		write(tab, "\nx")
		assert.Equal(t, c.want, bodyOf(tab))
		saveNow(tab)
	}
}

func TestAPictureCanBeALink(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	picture := `<img src="` + b.Upload("a.jpg", apptest.Picture(400, 300)).Path() + `" alt="Sea">`
	openEditor(tab, b, b.Draft("Sea", "<figure>"+picture+"</figure>").ID)
	tab.Click(editorBody + " img")
	tab.Type("#rd-setting-pictureLink", "example.com")
	assert.Equal(t, `<figure><a href="https://example.com">`+picture+"</a></figure>", bodyOf(tab))
	write(tab, "‹Ctrl+a›‹Backspace›")
	assert.Equal(t, "<figure>"+picture+"</figure>", bodyOf(tab))
}
