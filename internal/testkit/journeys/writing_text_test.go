package journeys

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/browsertest"
)

func TestTypedMarksAndShortcutsFormat(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	openEditor(tab, b, b.Draft("Marks", "").ID)

	for _, c := range []struct{ typed, want string }{
		{"## Tide\nlow", "<h2>Tide</h2><p>low</p>"},
		{"＃＃＃　潮", "<h3>潮</h3>"},
		{"- one\ntwo\n\nafter", "<ul><li>one</li><li>two</li></ul><p>after</p>"},
		{"1. one\ntwo", "<ol><li>one</li><li>two</li></ol>"},
		{"> said\nagain\n\nafter", "<blockquote><p>said</p><p>again</p></blockquote><p>after</p>"},
		{"```if a {\n\n  - b **c**\n}", "<pre><code>if a {\n\n  - b **c**\n}</code></pre>"},
		{"---below", "<hr><p>below</p>"},
		{"a **b** *c* `d*e*` f", "<p>a <strong>b</strong> <em>c</em> <code>d*e*</code> f</p>"},
		{"2 * 3 * 4 - and/or", "<p>2 * 3 * 4 - and/or</p>"},
		{"/quo\nwords", "<blockquote><p>words</p></blockquote>"},
		{"/head\nwords", "<h2>words</h2>"},
		{"/bul\nwords", "<ul><li>words</li></ul>"},
		{"/usr/bin\nnext", "<p>/usr/bin</p><p>next</p>"},
	} {
		clearBody(tab)
		tab.Keys(c.typed)
		saveNow(tab)
		assert.Equal(t, c.want, strings.ReplaceAll(b.Stored(1).Content, "<hr/>", "<hr>"), "typing %q", c.typed)
	}

	clearBody(tab)
	tab.Keys("## ")
	tab.Press("z", browsertest.Ctrl)
	assert.Equal(t, "##", tab.Text(editorBody+" p"), "undo brings the marks back")

	clearBody(tab)
	tab.Keys("harbour")
	tab.Press("a", browsertest.Ctrl)
	tab.Press("b", browsertest.Ctrl)
	tab.WaitFor(toolbarButton("bold") + "[aria-pressed=true]")
	tab.Press("k", browsertest.Ctrl)
	tab.Type("#rd-address-input", "example.org/port\n")
	tab.WaitText(editorBody+" a[href='https://example.org/port']", "harbour")
	assert.Equal(t, "harbour", tab.Text(editorBody+" strong"))

	clearBody(tab)
	tab.Keys("Two words\n春夏秋冬。")
	tab.WaitText("#rd-count", "7 characters")
}

func TestPastedTextComesInClean(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	openEditor(tab, b, b.Draft("Pasted", "").ID)

	const word = `<html xmlns:o="urn:schemas-microsoft-com:office:office"><head><style>p.MsoNormal{margin:0}</style></head>
<body><!--StartFragment--><h1><span lang=EN-GB>Report</span></h1>
<p class=MsoNormal style='margin:0'><b><span style='font-family:Calibri;color:red'>Bold</span></b> and
plain<o:p></o:p></p><p class=MsoNormal><o:p>&nbsp;</o:p></p>
<p style='mso-list:l0 level1 lfo1'><![if !supportLists]><span style='mso-list:Ignore'>1.<span>&nbsp;</span>` +
		`</span><![endif]>One</p>
<p style='mso-list:l0 level2 lfo1'><![if !supportLists]><span style='mso-list:Ignore'>o<span>&nbsp;</span>` +
		`</span><![endif]>Inner</p>
<p style='mso-list:l0 level1 lfo1'><![if !supportLists]><span style='mso-list:Ignore'>2.<span>&nbsp;</span>` +
		`</span><![endif]>Two</p>
<!--EndFragment--></body></html>`
	const docs = `<meta charset="utf-8"><b style="font-weight:normal" id="docs-internal-guid-1">` +
		`<p dir="ltr" style="line-height:1.38">` +
		`<span style="font-size:11pt;font-weight:700">Bold</span><span style="font-weight:400;font-style:italic"> leaning ` +
		`</span>` +
		`<a href="https://example.org/"><span style="color:#15c;text-decoration:underline">link</span></a></p><br>` +
		`<ul><li dir="ltr" aria-level="1"><p role="presentation"><span style="font-weight:400">Item</span></p></li></ul></b>`

	for _, c := range []struct{ name, plain, html, want string }{
		{"Word", "Report", word,
			"<h2>Report</h2><p><strong>Bold</strong> and plain</p><ol><li>One<ul><li>Inner</li></ul></li><li>Two</li></ol>"},
		{"Google Docs", "Bold", docs,
			`<p><strong>Bold</strong><em> leaning </em><a href="https://example.org/">link</a></p><ul><li>Item</li></ul>`},
		{
			"a web page", "Story", `<div class="x"><div data-id="7">Story</div><button>Share</button>` +
				`<pre class="language-go"><span>a := 1</span></pre></div>`,
			`<p>Story</p><pre><code class="language-go">a := 1</code></pre>`,
		},
		{"plain text", "a <b> c\r\n\r\nd", "", "<p>a &lt;b&gt; c</p><p>d</p>"},
		{
			"a video's address", "https://youtu.be/abcdefghijk?t=1m5s", "",
			`<figure><iframe src="https://www.youtube-nocookie.com/embed/abcdefghijk?start=65" allowfullscreen=""></iframe>` +
				`</figure>`,
		},
	} {
		clearBody(tab)
		pasteText(tab, c.plain, c.html)
		saveNow(tab)
		assert.Equal(t, c.want, b.Stored(1).Content, c.name)
	}

	clearBody(tab)
	tab.Keys("ad")
	tab.Press("ArrowLeft")
	pasteText(tab, "b", `<span style="color:red"><i>b</i></span>`)
	tab.Keys("c")
	assert.Equal(t, "abcd", tab.Text(editorBody+" p"), "a few words stay within their sentence")
}

func TestOpeningAndSavingChangesNoMarkup(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	before := b.Draft("Everything", `<h2 id="top">Head</h2>
<p class="align-center" lang="ja"><ruby>猫<rp>(</rp><rt>ねこ</rt><rp>)</rp></ruby> <b>b</b> `+
		`<i>i</i>&nbsp;<kbd>K</kbd><br>line<sup id="r"><a href="#n">1</a></sup></p>
<hr>
<details><summary>More</summary><p>Inside</p></details>
<pre><code class="language-go">a := 1

	b &lt; 2
</code></pre>
<pre>

bare</pre>
<table><caption>Cap</caption><thead><tr><th scope="col" colspan="2">H</th></tr></thead><tbody><tr><td></td>`+
		`<td><br></td></tr></tbody></table>
<ol start="3"><li><input type="checkbox" checked disabled> task<ul><li>inner</li></ul></li></ol>
<dl><dt>Term</dt><dd>Meaning</dd></dl>
<blockquote cite="https://example.org/">Bare quote</blockquote>
<figure><img src="/a.png" alt="「猫」" width="20" height="10"><figcaption>Fig</figcaption></figure>
<iframe src="https://player.vimeo.com/video/1"></iframe>
<audio src="/a.mp3" controls></audio>
<p></p>
<p><a href="https://example.org/" target="_blank">out</a></p>
<p>End</p>`)

	openEditor(tab, b, before.ID)
	tab.Click(editorBody + " h2")
	tab.Type(editorTitle, "!")
	saveNow(tab)
	assert.Equal(t, before.Content, b.Stored(before.ID).Content)

	tab.Type(editorBody, " here")
	saveNow(tab)
	assert.Equal(t, strings.Replace(before.Content, "End", "End here", 1), b.Stored(before.ID).Content)

	tab.Click("#rd-html")
	tab.Type(editorSource, "<h2>Last words</h2>")
	saveNow(tab)
	assert.Contains(t, b.Stored(before.ID).Content, "<h2>Last words</h2>")
}

func TestWritingInMarkdown(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	openEditor(tab, b, b.Draft("Notes", "<h2>Head</h2>").ID)

	tab.SetValue("#rd-format", "markdown")
	tab.WaitText("#rd-live h2", "Head")
	tab.SetValue(editorSource, "")
	tab.Type(editorSource, "これは**「大事」**です[^1]\n\n- [x] done\nnext\n\n| a |\n|---|\n| b |\n\n[^1]: Note")
	tab.WaitText("#rd-live strong", "「大事」")
	tab.WaitText("#rd-live .footnotes", "Note")
	assert.Equal(t, "b", tab.Text("#rd-live td"))
	assert.Equal(t, 2, tab.Count("#rd-live [type=checkbox]"), "Enter continues the list")
	saveNow(tab)
	typed := tab.Value(editorSource)
	assert.Equal(t, typed, b.Stored(1).Source)

	tab.Reload()
	tab.WaitText("#rd-live strong", "「大事」")
	assert.Equal(t, typed, tab.Value(editorSource))

	tab.SetValue("#rd-format", "html")
	tab.WaitText(editorBody+" strong", "「大事」")
	saveNow(tab)
	assert.Equal(t, blog.HTML, b.Stored(1).Format)
}

func TestTheEnterOfAnInputMethodIsNoCommand(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	openEditor(tab, b, 0)

	tab.Click(editorTitle)
	composeAndConfirm(t, tab, "きょう")
	assert.Equal(t, "きょう", tab.Value(editorTitle+":focus"))
	assert.Empty(t, tab.Text(editorBody))

	tab.Press("Enter")
	composeAndConfirm(t, tab, "きょう")
	assert.Equal(t, 1, tab.Count(editorBody+" p"))

	tab.Click("#rd-settings")
	tab.Click("#rd-field-tags")
	composeAndConfirm(t, tab, "きょう")
	assert.Equal(t, "きょう", tab.Value("#rd-field-tags:focus"))
	assert.Zero(t, tab.Count("#rd-tags li"))
	tab.Press("Enter")
	saveNow(tab)

	stored := b.Stored(1)
	assert.Equal(t, []string{"きょう"}, stored.Tags)
	assert.Equal(t, "<p>きょう</p>", stored.Content)
	assert.Equal(t, blog.Draft, stored.Status)
}
