package markup

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
)

const upload = "/media/0123456789abcdef0123456789abcdef"

func canonicalOf(t *testing.T, clean string) string {
	doc, err := parse(clean)
	require.NoError(t, err)
	return canonical(doc.body)
}

func keyAsLabel(key string, _ ...any) string { return "«" + key + "»" }

func TestEachSpellingOfABlockHasOneStoredForm(t *testing.T) {
	fence := func(info string) string { return "```" + info + "\na\n```" }
	link := func(class, rawURL string) string {
		return fmt.Sprintf(`<p class="%s"><a href="%s">%[2]s</a></p>`, class, rawURL)
	}
	for _, c := range []struct {
		stored    string
		spellings []string
	}{
		{`<pre class="rd-diagram">a</pre>`, []string{fence("mermaid"), fence("Mermaid")}},
		{`<figure class="rd-code"><figcaption>main.go</figcaption><pre><code class="language-go">a</code></pre></figure>`,
			[]string{fence("go:main.go"), fence(`go title="main.go"`), fence(`go {filename='main.go'}`)}},
		{`<pre data-marked="2-3,5"><code class="language-go">a</code></pre>`, []string{
			fence("go {2-3,5}"), fence("go{2-3, 5}"), fence(`go {hl_lines=["2-3",5]}`), fence(`go hl_lines="2-3 5"`),
		}},
		{`<pre data-first-line="1"><code class="language-go">a</code></pre>`,
			[]string{fence("go showLineNumbers"), fence("go {linenos=table}"), fence(`go linenums="1"`)}},
		{`<pre data-first-line="9"><code class="language-go">a</code></pre>`,
			[]string{fence("go showLineNumbers=9"), fence("go {linenos=true,linenostart=9}")}},
		{`<pre><code class="language-go">a</code></pre>`, []string{fence("go {linenos=false}"), fence("go,ignore")}},
		{`<pre><code class="language-diff-go">a</code></pre>`,
			[]string{fence("diff go"), fence("diff_go"), fence("diff-go")}},
		{`<pre data-marked="1"><code class="language-diff">a</code></pre>`, []string{fence("diff {1}")}},
		{`<figure class="rd-code"><figcaption>b</figcaption><pre><code class="language-diff">a</code></pre></figure>`,
			[]string{fence(`diff title="b"`), fence("diff:b")}},
		{`<aside class="rd-note"><p>a</p></aside>`,
			[]string{"> [!NOTE]\n> a", "> [!note]\n>\n> a", ":::message\na\n:::", ":::note info\na\n:::", "::: info\na"}},
		{`<aside class="rd-caution"><p>a</p></aside>`, []string{"> [!CAUTION]\n> a", ":::message alert\na\n:::"}},
		{`<aside class="rd-tip"><header><em>b</em></header><p>a</p></aside>`,
			[]string{"> [!TIP] *b*\n> a", ":::tip *b*\na\n:::"}},
		{`<blockquote><p>[!OTHER] a</p></blockquote>`, []string{"> [!OTHER]\n> a"}},
		{`<blockquote class="rd-pull"><p>a</p></blockquote>`, []string{"> [!QUOTE]\n> a"}},
		{`<details><summary>T</summary><aside class="rd-note"><pre><code>:::</code></pre></aside><p>a</p></details>`,
			[]string{
				"::::details T\n:::message\n```\n:::\n```\n:::\na\n::::",
				":::details　T\n:::message\n```\n:::\n```\n:::\na\n:::",
			}},
		{`<p class="rd-toc">[toc]</p>`, []string{"[toc]", "[[TOC]]", "* Contents\n{:toc}", "1. TOC\n{:toc}"}},
		{`<p class="rd-button custom-big"><a href="/a">b</a></p>`, []string{"[b](/a){.button .custom-big}"}},
		{link("rd-card", "https://a.test/b_"), []string{"https://a.test/b_", "  https://a.test/b_  "}},
		{`<p>See:</p>` + link("rd-card", "https://a.test") + `<p>Then.</p>`, []string{"See:\nhttps://a.test\nThen."}},
		{`<p><a href="https://a.test">https://a.test</a></p>`,
			[]string{"<https://a.test>", "[https://a.test](https://a.test)"}},
		{`<p>It is at <a href="https://a.test">https://a.test</a> now.</p>`, []string{"It is at\nhttps://a.test\nnow."}},
		{`<ul><li><a href="https://a.test">https://a.test</a></li></ul>`, []string{"- https://a.test"}},
		{link("rd-embed", "https://youtu.be/a"), []string{"https://youtu.be/a"}},
		{`<p class="rd-file"><a href="` + upload + `.zip">a</a></p>`, []string{"[a](" + upload + ".zip)"}},
		{`<p>See <a href="` + upload + `.zip">a</a></p>`, []string{"See [a](" + upload + ".zip)"}},
		{`<figure><audio controls="" src="` + upload + `.mp3"></audio><figcaption>a</figcaption></figure>`,
			[]string{"[a](" + upload + ".mp3)"}},
		{`<figure class="rd-wide"><video controls="" src="/a"></video></figure>`, []string{"[](/a){.video .wide}"}},
		{`<figure class="rd-full"><img alt="a" src="b"><figcaption><em>c</em> "d"</figcaption></figure>`,
			[]string{`![a](b "*c* \"d\""){.full}`}},
		{`<figure><img alt="a" src="b"><figcaption>1. Rain</figcaption></figure>`, []string{`![a](b "1. Rain")`}},
		{`<p><img alt="a" src="b"></p>`, []string{"![a](b)"}},
		{`<div class="rd-gallery rd-wide"><figure><img alt="" src="a"></figure><figure><img alt="" src="b"></figure></div>`,
			[]string{"![](a){.wide}\n![](b)", "![](a)  \n![](b){.wide}"}},
		{`<p><img alt="" src="a"> <img alt="" src="b"></p>`, []string{"![](a) ![](b)"}},
	} {
		for _, source := range c.spellings {
			assert.Equal(t, canonicalOf(t, c.stored), canonicalOf(t, cleanMarkdown(t, source)), source)
		}
	}
}

// author makes up Markdown that has every block, with text that looks like their marks.
type author struct {
	*rand.Rand
	notes int
}

func (a *author) pick(choices ...string) string { return choices[a.IntN(len(choices))] }

func (a *author) words() string {
	return a.pick("rain", "雨の日", "It cost $5", `\$a\$`, "*wet*", "**cold** day", "`$x$`", "[here](/a)", `$x_1 * y_1$`,
		`\(a < b\)`, `$\{a\}$`, "a &amp; b", "<kbd>K</kbd>") + " " + a.pick("falls", "です", `$\alpha$`, "ends.")
}

func (a *author) picture() string {
	return "![" + a.pick("", "a cat", `a \[b\]`, "$5") + "](" + a.pick("/a.jpg", "</a b.png>") +
		a.pick("", ` "A cat"`, ` "*Wet* $x^2$"`, ` "\"Rain\""`) + ")"
}

func (a *author) block(depth int) string {
	inner := func() string { return a.blocks(depth + 1) }
	makers := []func() string{
		a.words,
		func() string { return "## " + a.words() },
		func() string {
			return "$$\n" + a.pick("a\n=\nb", `\begin{aligned} a &= b \\ c \end{aligned}`, "x\n\n- y") + "\n$$"
		},
		func() string { return "```mermaid\ngraph TD\n  A --> B\n```" },
		func() string {
			return "````" + a.pick("", "go", "go:a/b.go", `c++ title="a b" {1-2}`, "diff go showLineNumbers=3", "go {2}") +
				"\n+ a\n\n```\n:::\n````"
		},
		func() string { return a.pick("[toc]", "[preview]", "[Subscribe]") },
		func() string { return "[" + a.pick("Go", "*Go*") + "](/a){.button}" },
		func() string {
			return `[Title](https://a.test "About")` + a.pick("{.card}", "{.embed}", "{.file}", "{.audio}")
		},
		func() string { return a.pick("https://a.test/a_b_?c=1&d", "https://vimeo.com/1", "<https://a.test>") },
		func() string {
			return "[" + a.pick("Take it", "雨") + "](" + upload + a.pick(".pdf", ".mp3", ".mp4") + ")"
		},
		func() string { return a.picture() + a.pick("", "{.wide}", "{.full .custom-a}", "{.column}") },
		func() string { return a.picture() + a.pick("", "{.wide}") + "\n" + a.picture() + "\n" + a.picture() },
		func() string { return "| a | b |\n|:-:|--:|\n| $x$ | *c* |" },
		func() string {
			return a.pick("- [x] a\n- [ ] b", "1. a\n\n2. b", "- a\n  $$\n  x\n  $$\n- b", "- a\n  ```go {1}\n  b\n  ```") +
				"\n\n" + a.words()
		},
		func() string { a.notes++; return "Noted.[^n" + strconv.Itoa(a.notes) + "]" },
		func() string { return ":::figure " + a.words() + "\n" + a.picture() + "\n" + a.picture() + "\n:::" },
		func() string {
			return writeContainer(a.pick("details T", "details $x$", "message", "tip *T*"), inner())
		},
		func() string { return writeQuoted(a.pick("[!NOTE]", "[!WARNING] T", "[!QUOTE]"), inner()) },
	}
	if depth == 2 {
		makers = makers[:len(makers)-2]
	}
	return makers[a.IntN(len(makers))]()
}

func (a *author) blocks(depth int) string {
	var parts []string
	for range 1 + a.IntN(4) {
		parts = append(parts, a.block(depth))
	}
	return strings.Join(parts, "\n\n")
}

func TestMarkdownToHTMLAndBackIsLosslessForEveryBlock(t *testing.T) {
	seen := map[block]bool{}
	for seed := range uint64(300) {
		a, dialect := &author{Rand: rand.New(rand.NewPCG(seed, 1))}, Dialect{Breaks: seed%4 == 0}
		source := a.blocks(0)
		for note := range a.notes {
			source += fmt.Sprintf("\n\n[^n%d]: %s%s", note+1, a.words(), a.pick("", "\n\n    More."))
		}
		stored := func(source string) string {
			converted, err := dialect.FromMarkdown(source)
			require.NoError(t, err)
			clean, removed, err := Sanitize(converted)
			require.NoError(t, err)
			require.Empty(t, removed, source)
			return clean
		}
		clean := stored(source)
		back, err := dialect.ToMarkdown(clean)
		require.NoError(t, err)
		require.Equal(t, canonicalOf(t, clean), canonicalOf(t, stored(back)), "%s\n\ncame back as\n\n%s", source, back)
		require.NotRegexp(t, `<(?:p|pre|div|figure|aside|details|blockquote|[uo]l|table|code|sup)[ >]`, back,
			"it stayed HTML:\n%s", source)
		doc, err := parse(clean)
		require.NoError(t, err)
		for n := range doc.body.Descendants() {
			seen[blockOf(n)] = true
		}
	}
	for _, b := range blocks {
		assert.True(t, seen[b], "no %T was tried", b)
	}
}

func TestHTMLThatOnlyLooksLikeABlockStaysAsItIs(t *testing.T) {
	for _, body := range []string{
		`<p>$a$ and \(b\)</p>`, `<p>[toc]</p>`, `<p>:::message</p>`, `<p>https://a.test</p>`,
		`<p><img src="a" title="b"></p>`,
		`<p><a href="` + upload + `.zip">a</a></p>`, `<pre><code class="language-mermaid">a</code></pre>`,
		`<blockquote><p>[!NOTE] a</p></blockquote>`, "<p>a ⁅\ue0019⁆</p>",
	} {
		source, err := ToMarkdown(body)
		require.NoError(t, err)
		assert.Equal(t, canonicalOf(t, body), canonicalOf(t, cleanMarkdown(t, source)))
		assert.NotRegexp(t, `<math|rd-(?:diagram|card|file|toc|callout)`, mustRender(t, body).HTML)
	}
}

func TestTheDialectKeepsLineBreaks(t *testing.T) {
	converted, err := Dialect{Breaks: true}.FromMarkdown("一行目\n二行目\n\n![](a)\n![](b)")
	require.NoError(t, err)
	assert.Contains(t, converted, "一行目<br>\n二行目")
	assert.Contains(t, converted, "rd-gallery")
}

func TestOnlyTheAuthorsOwnClassesSurvive(t *testing.T) {
	clean, removed, err := Sanitize(`<p class="custom-lead masthead rd-zoom"><span data-label="block.note">a</span></p>`)
	require.NoError(t, err)
	assert.Equal(t, `<p class="custom-lead">a</p>`, clean)
	assert.Len(t, removed, 2)
}

func shown(t *testing.T, source string, cards map[string]blog.Card) *goquery.Document {
	rendering, err := Render(cleanMarkdown(t, source), RenderOptions{File: uploadedImage, Cards: cards})
	require.NoError(t, err)
	page, err := goquery.NewDocumentFromReader(strings.NewReader(Localize(rendering.HTML, keyAsLabel)))
	require.NoError(t, err)
	return page
}

func texts(found *goquery.Selection) []string {
	return found.Map(func(_ int, each *goquery.Selection) string { return each.Text() })
}

func TestCodeHasItsLinesMarkedNumberedAndCompared(t *testing.T) {
	page := shown(t,
		"```go {2} showLineNumbers=9\n/* a\nb */\nc\n```\n\n```diff go\n if a {\n-\treturn 1\n+\treturn 2\n```", nil)
	assert.Equal(t, []string{"b */\n"}, texts(page.Find(`mark[data-line="10"]`)))
	assert.Equal(t, []string{"/* a\n", "b */"}, texts(page.Find(".c")))
	assert.Equal(t, []string{"if a {\n", "\treturn 1\n", "\treturn 2\n"}, texts(page.Find(".language-diff-go > *")))
	assert.Equal(t, []string{"return", "return"}, texts(page.Find("del .k, ins .k")))
}

func TestAGalleryHasRowsOfOneHeightAndNoLonePortrait(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		var lines []string
		for range 2 + random.IntN(12) {
			lines = append(lines, []string{"![](/up)", "![](/tall)", "![](https://a.test/b)"}[random.IntN(3)])
		}
		page := shown(t, strings.Join(lines, "\n"), nil)
		assert.Equal(t, len(lines), page.Find(`.rd-row > figure > .rd-zoom > img[height="3000"]`).Length())
		for _, row := range page.Find(".rd-row").EachIter() {
			across := 0
			for _, image := range row.Find("img").EachIter() {
				width, _ := strconv.Atoi(image.AttrOr("width", ""))
				across += width
			}
			assert.True(t, across >= rowHeight && across <= 5*rowHeight, "a row of %d in %v", across, lines)
		}
	}
}

func TestSizesMatchTheWidthOfAPictureInTheTheme(t *testing.T) {
	stored, err := shown(t, "![](/up)\n\n![](/up){.wide}\n\n![](/up){.full}\n\n![](/up){.wide}\n![](/tall)\n\n"+
		"![](/up)\n![](/tall)", nil).Html()
	require.NoError(t, err)
	assert.NotContains(t, stored, "px")
	page, err := goquery.NewDocumentFromReader(strings.NewReader(Fit(stored, blog.Widths{Column: 600, Wide: 1000})))
	require.NoError(t, err)
	assert.Equal(t, []string{
		"(max-width: 600px) 100vw, 600px", "(max-width: 1000px) 100vw, 1000px", "100vw", "(max-width: 1000px) 80vw, 800px",
		"80vw",
	}, page.Find("[sizes]").Map(func(_ int, image *goquery.Selection) string { return image.AttrOr("sizes", "") }))
}

func TestEachProviderHasItsPlayer(t *testing.T) {
	for page, player := range map[string]string{
		"youtu.be/abc?t=1m5s":                     "www.youtube-nocookie.com/embed/abc?start=65",
		"m.youtube.com/watch?app=1&v=abc&t=9":     "www.youtube-nocookie.com/embed/abc?start=9",
		"vimeo.com/12/ab":                         "player.vimeo.com/video/12?dnt=1&h=ab",
		"open.spotify.com/intl-ja/track/a1?si=2":  "open.spotify.com/embed/track/a1",
		"www.nicovideo.jp/watch/sm9":              "embed.nicovideo.jp/watch/sm9",
		"www.bilibili.com/video/BV1x/":            "player.bilibili.com/player.html?bvid=BV1x",
		"speakerdeck.com/player/ab":               "speakerdeck.com/player/ab",
		"soundcloud.com/a/b":                      "w.soundcloud.com/player/?url=https%3A%2F%2Fsoundcloud.com%2Fa%2Fb",
		"codepen.io/a/pen/bC":                     "codepen.io/a/embed/bC?default-tab=result",
		"www.google.com/maps/place/A+B/@1.5,2,9z": "www.google.com/maps?ll=1.5%2C2&output=embed&q=A+B&z=9",
		"www.openstreetmap.org/#map=9/0/10": "www.openstreetmap.org/export/embed.html?" +
			"bbox=9.12109%2C-0.52734%2C10.87891%2C0.52734",
	} {
		placeholder := shown(t, "https://"+page, nil).Find(".rd-embed")
		assert.Equal(t, "https://"+player, placeholder.Find("template iframe[sandbox]").AttrOr("src", ""), page)
		assert.Equal(t, "https://"+page, placeholder.Find("a").AttrOr("href", ""))
	}
	assert.False(t,
		slices.ContainsFunc([]string{"https://youtube.com.a.test/watch?v=b", "https://vimeo.com/about"}, IsEmbed))
}

func TestACardIsAPlainLinkUntilItsPageIsKnown(t *testing.T) {
	const talk, post = "https://speakerdeck.com/aki/rain", "https://social.example/@aki/1234567"
	source := "https://a.test\n" + talk + "\n" + post
	assert.Equal(t, 3, shown(t, source, nil).Find(".rd-plain-link > a").Length())

	cards := map[string]blog.Card{
		"https://a.test": {Title: "<b>A</b>", Description: "About"}, post: {Title: "Aki", Description: "Rain!"},
		talk: {Title: "Rain", Player: "//speakerdeck.com/player/ab"},
	}
	page := shown(t, source, cards)
	assert.Equal(t, []string{"<b>A</b> About a.test ", "Aki Rain! social.example "}, texts(page.Find(".rd-card")))
	assert.Equal(t, 1, page.Find(".rd-post").Length())
	assert.Equal(t, "https://speakerdeck.com/player/ab", page.Find("iframe").AttrOr("src", ""))

	cards[talk] = blog.Card{Title: "Rain", Player: "https://a.test/player"}
	assert.Zero(t, shown(t, source, cards).Find("iframe").Length(), "only a known host is framed")
}

func TestBlocksInSummariesSearchAndFeeds(t *testing.T) {
	clean := cleanMarkdown(t, "[toc]\n\n> [!NOTE]\n> Aside.\n\n> [!QUOTE]\n> Pulled.\n\n[Go](/a){.button}\n\n"+
		"$$y$$\n\n[Roof]("+upload+".mp3)\n\nIt is $x$.")
	assert.Equal(t, "It is x.", Prose(clean))
	assert.Equal(t, "Aside. Pulled. Go y Roof It is x.", Text(clean))
	inFeed := Localize(Portable(clean, &url.URL{Scheme: "https", Host: "b.test"}), keyAsLabel)
	for _, want := range []string{
		"<p><strong>«block.note»</strong></p><p>Aside.</p>", `<p>\[y\]</p>`, `It is <span>\(x\)</span>.`,
		`<a href="https://b.test` + upload + `.mp3">«block.download»</a>`,
	} {
		assert.Contains(t, inFeed, want)
	}
	assert.NotContains(t, inFeed, "[toc]")
}

func TestADiagramThatIsTooLargeIsNotDrawn(t *testing.T) {
	rendering := mustRender(t,
		cleanMarkdown(t, "```mermaid\ngraph TD\n"+strings.Repeat("A --> B\n", maxDiagramLines+1)+"```"))
	assert.NotContains(t, rendering.HTML, "rd-diagram")
	assert.Contains(t, rendering.HTML, "block.diagramTooLarge")
	assert.Equal(t, "findings.runawayDiagram", rendering.Problems[0].Message)
}

func TestWordsInAParagraphOfContentsAreShown(t *testing.T) {
	rendering := mustRender(t, `<p class="rd-toc">[toc]</p><p class="rd-toc">My sentence.</p><h2>One</h2>`)
	assert.Contains(t, rendering.HTML, "My sentence.")
	assert.Contains(t, rendering.Text, "My sentence.")
	assert.Equal(t, 1, strings.Count(rendering.HTML, "<nav"))
}

func TestAPortraitNeverHasARowToItself(t *testing.T) {
	portrait, panorama := tile{shape: 0.67}, tile{shape: 4}
	assert.Len(t, splitIntoRows([]tile{portrait, panorama}), 1)
	assert.Len(t, splitIntoRows([]tile{panorama, portrait}), 1)
}

func TestAPullQuoteSetsItsSourceApart(t *testing.T) {
	assert.Contains(t, mustRender(t, cleanMarkdown(t, "> [!QUOTE]\n> Less.\n>\n> — Aki")).HTML, "<footer>— Aki</footer>")
	assert.NotContains(t, mustRender(t, cleanMarkdown(t, "> [!QUOTE]\n> — Less.")).HTML, "<footer>")
}
