package ghost

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/transfer/source"
)

const gatedCard = `a<!--kg-gated-block:begin nonMember:false memberSegment:"status:free" ` +
	`-->secret<!--kg-gated-block:end-->`

var bodies = []struct{ column, content, want string }{
	{"html",
		`<figure class="kg-card kg-image-card"><img src="__GHOST_URL__/a.jpg" srcset="/b.jpg 2x" sizes="9px"></figure>`,
		`<figure><img src="/a.jpg"></figure>`},
	{
		"html", `<figure class="kg-gallery-card"><div><img src="/a.jpg"></div><figcaption>Two</figcaption></figure>`,
		`<figure><figure><img src="/a.jpg"></figure><figcaption>Two</figcaption></figure>`,
	},
	{
		"html", `<figure class="kg-bookmark-card"><a href="/x"><div class="kg-bookmark-title">A &lt;b></div>` +
			`<div class="kg-bookmark-description">About</div><img src="/icon.png"></a></figure>`,
		`<p class="rd-card"><a href="/x" title="About">A &lt;b&gt;</a></p>`,
	},
	{"html", `<div class="kg-callout-card kg-callout-card-green"><div class="kg-callout-emoji">💡</div>` +
		`<div class="kg-callout-text">A <b>tip</b></div></div>`, `<aside class="rd-tip"><p>💡 A <b>tip</b></p></aside>`},
	{
		"html", `<div class="kg-toggle-card"><div><h4 class="kg-toggle-heading-text">Why?</h4><button><svg></svg></button>` +
			`</div><div class="kg-toggle-content"><p>So.</p></div></div>`,
		`<details><summary>Why?</summary><p>So.</p></details>`,
	},
	{"html", `<div class="kg-button-card kg-align-center"><a href="/x" class="kg-btn">Go</a></div>`,
		`<p class="rd-button align-center"><a href="/x">Go</a></p>`},
	{
		"html", `<div class="kg-audio-card"><audio src="/a.mp3"></audio><div class="kg-audio-title">Song</div>` +
			`<span>0:00</span><input type="range"></div>`,
		`<figure><audio src="/a.mp3" controls=""></audio><figcaption>Song</figcaption></figure>`,
	},
	{
		"html", `<figure class="kg-video-card" data-kg-thumbnail="/a.jpg"><video src="/a.mp4" poster="/spacer.png">` +
			`</video><button>1×</button></figure>`,
		`<figure><video src="/a.mp4" poster="/a.jpg" controls=""></video></figure>`,
	},
	{"html", `<div class="kg-file-card"><a href="/a.pdf"><div class="kg-file-card-title">Menu</div><svg></svg></a></div>`,
		`<p class="rd-file"><a href="/a.pdf">Menu</a></p>`},
	{"html", `<figure class="kg-image-card kg-width-full"><img src="/a"></figure><blockquote class="kg-blockquote-alt">b`,
		`<figure class="rd-full"><img src="/a"></figure><blockquote class="rd-pull">b</blockquote>`},
	{"html", `<figure class="kg-gallery-card"><div><img src="/a"></div><div><img src="/b"></div></figure>`,
		`<div class="rd-gallery rd-wide"><figure><img src="/a"></figure><figure><img src="/b"></figure></div>`},
	{"html", `<figure class="kg-embed-card"><iframe src="https://www.youtube.com/embed/abcdefghijk"></iframe></figure>`,
		`<p class="rd-embed"><a href="https://www.youtube.com/watch?v=abcdefghijk">` +
			`https://www.youtube.com/watch?v=abcdefghijk</a></p>`},
	{"lexical", `{"root": {"children": [{"type": "aside", "children": [{"type": "text", "text": "a"}]},
		{"type": "image", "src": "/b", "cardWidth": "wide"}]}}`,
		`<blockquote class="rd-pull">a</blockquote><figure class="rd-wide"><img src="/b"></figure>`},
	{"html", gatedCard + `<!--kg-gated-block:begin nonMember:true memberSegment:"" -->b<!--kg-gated-block:end-->`, "ab"},
	{"html", `a<!--kg-gated-block:begin nonMember:false -->secret`, "a"},
	{
		"lexical", `{"root": {"children": [{"type": "extended-heading", "tag": "h2", "children": [{"type": ` +
			`"extended-text", "text": "a<", "format": 3}]},
		{"type": "list", "tag": "ol", "start": 3, "children": [{"type": "listitem", "children": [{"type": ` +
			`"link", "url": "/x", "children": [{"type": "text", "text": "b"}]}]},
		{"type": "listitem", "children": [{"type": "list", "tag": "ul", "children": [{"type": "listitem", ` +
			`"children": [{"type": "text", "text": "c"}]}]}]}]},
		{"type": "html", "html": "secret", "visibility": {"web": {"nonMember": false}}}, {"type": "email", "html": "secret"},
		{"type": "codeblock", "code": "a<b", "language": "Go"}]}}`,
		`<h2><em><strong>a&lt;</strong></em></h2><ol start="3"><li><a href="/x">b</a><ul><li>c</li></ul></li></ol><pre>` +
			`<code class="language-go">a&lt;b</code></pre>`,
	},
	{
		"mobiledoc", `{"atoms": [["soft-return", "", {}]], "markups": [["a", ["href", "/x"]]],
		"cards": [["markdown", {"markdown": "*c*"}], ["email-cta", {"html": "secret"}], ["embed", {"url": ` +
			`"https://vimeo.com/1"}]],
		"sections": [[1, "p", [[0, [0], 1, "a"], [1, [], 0, 0]]], [3, "ul", [[[0, [], 0, "b"]]]], [10, 0], [10, ` +
			`1], [10, 2]]}`,
		`<p><a href="/x">a</a><br></p><ul><li>b</li></ul><p><em>c</em></p>` + "\n" +
			`<p class="rd-embed"><a href="https://vimeo.com/1">https://vimeo.com/1</a></p>`,
	},
}

func withBody(column, content, visibility string) string {
	file, _ := json.Marshal(map[string][]map[string]string{
		"posts": {{"id": "1", "status": "published", "visibility": visibility, column: content}},
	})
	return string(file)
}

func TestContentBecomesHTMLThatTheSanitizerKeeps(t *testing.T) {
	t.Parallel()
	for _, c := range bodies {
		post := read(t, withBody(c.column, c.content, "public")).Posts[0]
		clean, removed, err := markup.Sanitize(post.Text)
		require.NoError(t, err)
		assert.Equal(t, c.want, clean)
		assert.Empty(t, removed, c.content)
		if strings.Contains(c.content, "secret") {
			assert.Equal(t, []source.Note{source.Say("ghost.gatedCards")}, post.Notes)
		}
	}
}

func TestADraftForMembersKeepsItsGatedCards(t *testing.T) {
	t.Parallel()
	assert.Equal(t, "asecret", read(t, withBody("html", gatedCard, "members")).Posts[0].Text)
}

func FuzzContent(f *testing.F) {
	for _, c := range bodies {
		f.Add(c.column, c.content)
	}
	f.Fuzz(func(t *testing.T, column, content string) {
		if found, err := try(withBody(column, content, "public")); err == nil {
			assert.Len(t, found.Posts, 1)
		}
	})
}
