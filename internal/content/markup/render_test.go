package markup

import (
	"slices"
	"strings"
	"testing"
)

func uploadedImage(src string) File {
	return map[string]File{
		"/up":   {Src: "/m/1.jpg", Srcset: "/m/s.jpg 680w, /m/1.jpg 2000w", Width: 2000, Height: 1000},
		"/tall": {Width: 500, Height: 1000},
	}[src]
}

func mustRender(tb testing.TB, clean string) Rendering {
	tb.Helper()
	rendering, err := Render(clean, RenderOptions{File: uploadedImage})
	if err != nil {
		tb.Fatal(err)
	}
	return rendering
}

func codeIn(language, source string) string {
	return `<pre><code class="language-` + language + `">` + source + `</code></pre>`
}

func TestRenderGivesTheTextAsWritten(t *testing.T) {
	clean := `<h1>Rain</h1><p><ruby>雨<rt>あめ</rt></ruby></p>` + codeIn("go", "return 1")
	if got, want := mustRender(t, clean).Text, "Rain 雨 return 1"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRender(t *testing.T) {
	for _, c := range []struct{ name, clean, want string }{
		{"anchor", `<h1>A b</h1>`, `<h2 id="a-b">A b<a href="#a-b" class="anchor" aria-labelledby="a-b"></a></h2>`},
		{"heading in a link", `<a href="/"><h2>a</h2></a>`, `<h2 id="a">a</h2>`},
		{"table", `<table></table>`, `<div class="table-scroll" tabindex="0"><table></table></div>`},
		{"first image", `<img src="a"><img src="b" alt="c">`,
			`<img src="a" alt="" decoding="async"><img src="b" alt="c" decoding="async" loading="lazy">`},
		{"first image far down", strings.Repeat("語", 700) + `<img src="a">`, `loading="lazy"`},
		{"upload", `<img src="/up">`, `src="/m/1.jpg" width="2000" height="1000" srcset="/m/s.jpg 680w, /m/1.jpg 2000w" ` +
			`sizes="rd-column 1.00 2000"`},
		{"author's width", `<img src="/up" width="300">`,
			`width="300" height="150" srcset="/m/s.jpg 680w, /m/1.jpg 2000w" sizes="rd-column 1.00 300"`},
		{"frame", `<iframe src="https://www.youtube.com/embed/a"></iframe>`,
			`title="www.youtube.com" loading="lazy" sandbox="allow-scripts allow-same-origin`},
		{"video", `<video src="a"></video>`, `<video src="a" controls="" preload="metadata">`},
		{"task", `<input type="checkbox"> buy <b>ink</b>`, `aria-label="buy ink"`},
		{"Go", codeIn("Go", `func f() int { return 1 } // &lt;b&gt;`), `<pre tabindex="0" data-language="go">` +
			`<code class="language-Go"><span class="k">func</span> <span class="f">f</span>() ` +
			`<span class="t">int</span> { <span class="k">return</span> <span class="n">1</span> } <span class="c">// ` +
			`&lt;b&gt;</span></code></pre>`},
		{"alias and key", codeIn("yml", `a: "b"`), `<span class="a">a</span>: <span class="s">"b"</span>`},
		{"diff with breaks", codeIn("diff", "-a<br>+b"), "<span class=\"gd\">-a\n</span><span class=\"gi\">+b</span>"},
		{"unknown language", codeIn("nothing", "if 1"), `data-language="nothing"><code class="language-nothing">if 1<`},
		{"marked code", codeIn("go", "if <mark>1</mark>"), `>if <mark>1</mark><`},
		{"oversized block", codeIn("go", "if "+strings.Repeat("x", maxBlockBytes)), `"language-go">if x`},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := mustRender(t, c.clean).HTML; !strings.Contains(got, c.want) {
				t.Errorf("got  %.600s\nwant %s", got, c.want)
			}
		})
	}
}

func TestHeadingsGetUniqueIDs(t *testing.T) {
	got := mustRender(t, `<h2>A</h2><h3>A</h3><h4 id="a">Own</h4><h2>猫と、犬</h2><h2>Comments</h2><h2>Comment</h2>`+
		`<h2>Comment</h2><h2>?</h2><h2></h2><h5>x</h5>`).Headings
	want := []Heading{
		{2, "a-2", "A"}, {3, "a-3", "A"}, {4, "a", "Own"}, {2, "猫と-犬", "猫と、犬"}, {2, "article-comments", "Comments"},
		{2, "comment", "Comment"}, {2, "article-comment", "Comment"}, {2, "section", "?"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestCodePastTheArticlesShareIsPlain(t *testing.T) {
	const blocks = maxArticleBytes / maxBlockBytes
	block := codeIn("diff", "+"+strings.Repeat("x", maxBlockBytes-1))
	if got := strings.Count(mustRender(t, strings.Repeat(block, blocks+1)).HTML, `class="gi"`); got != blocks {
		t.Errorf("%d blocks are highlighted, want %d", got, blocks)
	}
}

func TestCodePastItsTimeIsPlain(t *testing.T) {
	if runs := lexWithin(-1, lexerByName()["go"], "func f() {}"); runs != nil {
		t.Errorf("got %v", runs)
	}
}

func TestCommonLanguagesAreKnown(t *testing.T) {
	for name := range strings.FieldsSeq("bash c c# c++ console cpp cs css dockerfile golang html java js json jsx kt " +
		"lua md php py rb rs sh shell sql swift toml ts tsx yml zsh") {
		if lexerByName()[name] == nil {
			t.Errorf("no lexer for %s", name)
		}
	}
}

// BenchmarkSave is the work of saving a 100 KB article with ten blocks of code.
func BenchmarkSave(b *testing.B) {
	paragraph := `<p>It's a <a href="https://x.example/">link</a> with <em>emphasis</em>. ` +
		strings.Repeat("Plain words, 吾輩は猫である。", 10) + "</p>\n"
	code := codeIn("go", strings.Repeat("func add(a, b int) int {\n\treturn a + b // sum\n}\n", 8))
	article := strings.Repeat("<h2>Section</h2>"+strings.Repeat(paragraph, 21)+code, 10)
	b.SetBytes(int64(len(article)))
	for b.Loop() {
		clean, _, err := Sanitize(article)
		if err != nil || Text(clean) == "" {
			b.Fatal(err)
		}
		mustRender(b, clean)
	}
}
