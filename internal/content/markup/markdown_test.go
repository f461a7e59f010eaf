package markup

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func cleanMarkdown(t *testing.T, source string) string {
	t.Helper()
	converted, err := FromMarkdown(source)
	require.NoError(t, err)
	clean, removed, err := Sanitize(converted)
	require.NoError(t, err)
	assert.Empty(t, removed, source)
	return clean
}

func TestMarkdown(t *testing.T) {
	for source, want := range map[string]string{
		"これは**「大事」**です":                "これは<strong>「大事」</strong>です",
		"**注意：**中文":                    "<strong>注意：</strong>中文",
		"彼は*(笑)*と書いた":                  "彼は<em>(笑)</em>と書いた",
		"~~「没」~~です":                    "<del>「没」</del>です",
		"**스크립트(script)**는":            "<strong>스크립트(script)</strong>는",
		"2 * 3 * 4 と 5 * 6":            "2 * 3 * 4 と 5 * 6",
		"a**\"b\"**c":                  `a**"b"**c`,
		"一行目\n二行目":                     "一行目二行目",
		"one\ntwo":                     "one\ntwo",
		"| a |\n|--:|\n| 1 |":          `<td class="align-right">1</td>`,
		"- [x] done":                   `type="checkbox"`,
		"a[^1]\n\n[^1]: note":          `<li id="fn:1">`,
		"```go\nx := 1\n```":           `<code class="language-go">`,
		"<ruby>漢<rt>かん</rt></ruby>":    "<ruby>漢<rt>かん</rt></ruby>",
		"see https://example.com/a ok": `<a href="https://example.com/a">`,
	} {
		assert.Contains(t, cleanMarkdown(t, source), want)
	}
}

func TestALineBreakIsASpaceExceptWithinChineseAndJapanese(t *testing.T) {
	for source, want := range map[string]string{
		"see the\n[link](/a)":  "see the\n<a",
		"very\n*much*\nso":     "very\n<em>much</em>\nso",
		"call\n`run`\nnow":     "call\n<code>run</code>\nnow",
		"at\nhttps://a.test/b": "at\n<a",
		"오늘은 비가\n많이 왔다":        "비가\n많이",
		"🎉\n🎉":                 "🎉\n🎉",
		"雨は\nRain":             "雨は\nRain",
		"これは、\n**大事**\nです":     "これは、<strong>大事</strong>です",
		"请看\n[这里](/a)":         "请看<a",
		"一行目  \n二行目":           "一行目<br>",
	} {
		assert.Contains(t, strings.ReplaceAll(cleanMarkdown(t, source), "<br/>", "<br>"), want)
	}
}

func TestTheEditorsEmptyCellsConvertToATable(t *testing.T) {
	source, err := ToMarkdown(
		"<table><thead><tr><th>a</th><th><br/></th></tr></thead><tbody><tr><td><br/></td><td>b</td></tr></tbody></table>")
	require.NoError(t, err)
	assert.Equal(t, "| a |   |\n|---|---|\n|   | b |", source)
}

func TestToMarkdownLosesNothing(t *testing.T) {
	for body, want := range map[string]string{
		`<h2>Title</h2><p>a <strong>b</strong> <a href="/c">c</a></p>`: "## Title\n\na **b** [c](/c)",
		`<ul><li>a</li></ul><ul><li>b</li></ul>`:                       "- a\n\n<ul><li>b</li></ul>",
		`<pre><code class="language-go">x *= 2</code></pre>`:           "```go\nx *= 2\n```",
		`<p><ruby>漢<rt>かん</rt></ruby></p>`:                             `<ruby>漢<rt>かん</rt></ruby>`,
		"<details><pre>a\n\n*b*</pre></details>":                       ":::details\n<pre>a&#10;\n*b*</pre>\n:::",
	} {
		source, err := ToMarkdown(body)
		require.NoError(t, err)
		assert.Equal(t, want, source)
		assert.Equal(t, canonicalOf(t, body), canonicalOf(t, cleanMarkdown(t, source)))
	}
}

func TestDiffMarksWholeWordsAndSingleCJKCharacters(t *testing.T) {
	assert.Equal(t, []Piece{{Kept, "the quick "}, {Deleted, "brown"}, {Added, "browned"}, {Kept, " fox"}},
		Diff("the quick brown fox", "the quick browned fox"))
	assert.Equal(t, []Piece{{Kept, "今日は"}, {Deleted, "雨"}, {Added, "雪"}, {Kept, "です"}}, Diff("今日は雨です", "今日は雪です"))
}

func TestLinesNameLinksAndImages(t *testing.T) {
	assert.Equal(t, "A\nsee b (/c)\n[cat d.png]\nx\n  y",
		Lines("<h2>A</h2>\n<p>see <a href=\"/c\">b</a></p><img src=\"/media/d.png\" alt=\"cat\"><pre>x\n  y</pre>"))
}
