package markup

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var commentFormats = map[string]string{
	"Redis سريع جدا\n1\n\nIt is.": "<p dir=\"rtl\">Redis سريع جدا\n1</p><p dir=\"ltr\">It is.</p>",
	"*a* **b** `<c>*d*`":          "<p><em>a</em> <strong>b</strong> <code>&lt;c&gt;*d*</code></p>",
	"これは*大事*です":                   "<p>これは<em>大事</em>です</p>",
	"> a\n> b\nc":                 "<blockquote>a\nb</blockquote><p>c</p>",
	"```go\n> *a*\n```\n```b":     "<pre tabindex=\"0\"><code>&gt; *a*</code></pre><p>```b</p>",
	"(https://a.test/b_(c)).":     `<p>(<a href="https://a.test/b_(c)" rel="nofollow ugc">https://a.test/b_(c)</a>).</p>`,
	"[<a>](https://a.test/?b&c)。": `<p><a href="https://a.test/?b&amp;c" rel="nofollow ugc">&lt;a&gt;</a>。</p>`,
}

func TestACommentHasLightFormattingAndTheRestShowsAsTyped(t *testing.T) {
	for typed, want := range commentFormats {
		assert.Equal(t, want, Comment(typed))
	}
	for _, typed := range []string{
		"<script>alert(1)</script>", "Map<K,V> &amp; a && b", `¯\_(ツ)_/¯`, "2*3*4 (*^_^*) char *a, *b", "__init__ # 1. - x",
		">_<", "[a](javascript:alert(1))", "a\n\n   b", "```\nunclosed",
	} {
		assert.Equal(t, "<p>"+html.EscapeString(typed)+"</p>", Comment(typed))
	}
}

func FuzzACommentIsSafeAndLosesOnlyItsMarks(f *testing.F) {
	for typed := range commentFormats {
		f.Add(typed)
	}
	ours := regexp.MustCompile(`</?(p|blockquote|code|em|strong)( dir="\w+")?>|<pre tabindex="0">|</(pre|a)>|<a ` +
		`href="(?i:https?)://[^"<>\s]*" rel="nofollow ugc">`)
	marks := strings.NewReplacer("*", "", "`", "", ">", "", " ", "", "\n", "")
	f.Fuzz(func(t *testing.T, typed string) {
		text := ours.ReplaceAllString(Comment(typed), "")
		require.False(t, strings.ContainsAny(text, `<>"`), text)
		if !strings.Contains(typed, "](") && !strings.Contains(typed, "```") { // these hide an address or a language
			require.Equal(t, marks.Replace(typed), marks.Replace(html.UnescapeString(text)))
		}
	})
}
