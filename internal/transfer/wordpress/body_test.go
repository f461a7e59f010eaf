package wordpress

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/transfer/source"

	"example.com/redink/internal/transfer/foreign"
)

const player = `<p class="rd-embed"><a href="https://youtu.be/abc">https://youtu.be/abc</a></p>`

var bodies = map[string]string{
	"一段目\n\n二段目\n改行<pre>a\n\nb</pre>": "<p>一段目</p>\n<p>二段目<br>\n改行</p>\n<pre>a\n\nb</pre>",

	"a<br />\n<em>b</em> <b>c</b>\n\n<!--more-->\n\nd<e": "<p>a<br><em>b</em> <b>c</b></p>\n<p>d&lt;e</p>",

	"<ul>\n<li>a</li>\n<li>b\n\nc</li>\n</ul>": "<ul><li>a</li><li><p>b</p>\n<p>c</p>\n</li></ul>",

	"a<!--nextpage-->b": "<p>a</p>\n<hr><p>b</p>",

	"<!-- wp:paragraph --><p>a\nb</p><!-- /wp:paragraph -->": "<p>a\nb</p>",

	`<!-- wp:block {"ref":4} /--><!-- wp:block {"ref":5} /-->`: "<p>shared</p>",

	`<!-- wp:group {"metadata":{"blockVisibility":false}} --><!-- wp:p -->x<!-- /wp:p -->y<!-- /wp:group -->z`: "<p>z</p>",

	`<!-- wp:footnotes /-->`: `<div class="footnotes"><ol><li id="n">Note <a href="#n-link">↩︎</a></li></ol></div>`,

	`[caption align="alignleft"]<img src="/a.jpg" srcset="/b.jpg 2x" ` +
		`class="size-full"> A <b>cat</b>[/caption]`: `<figure class="align-left"><img src="/a.jpg">` +
		`<figcaption>A <b>cat</b></figcaption></figure>`,

	`[caption caption="Old"]<img src="/a.jpg">[/caption]`: `<figure><img src="/a.jpg">` +
		`<figcaption>Old</figcaption></figure>`,

	`[gallery]`: `<figure><img src="/2.jpg"></figure>`,

	`[gallery ids="3,2"]`: `<div class="rd-gallery"><figure><img src="/3.jpg"></figure>` +
		`<figure><img src="/2.jpg"></figure></div>`,

	"a\nhttps://youtu.be/abc\nb": "<p>a</p>\n" + player + "\n<p>b</p>",

	"[embed]https://youtu.be/abc[/embed]": player,

	"<!-- wp:embed --><figure><div class=\"wp-block-embed__wrapper\">\nhttps://youtu.be/abc\n" +
		"</div></figure><!-- /wp:embed -->": "<figure>" + player + "</figure>",

	`[audio mp3="/a.mp3"][/audio]`: `<p><audio src="/a.mp3" controls=""></audio></p>`,

	`[video src="/a.mp4" poster="/a.jpg"]`: `<p><video src="/a.mp4" poster="/a.jpg" controls=""></video></p>`,

	"[code lang=go]\na<b &amp;&amp; c[i]\n\n[gallery]\n[/code]": "<pre><code class=\"language-go\">" +
		"a&lt;b &amp;&amp; c[i]\n\n[gallery]</code></pre>",

	"[[gallery]] <code>[gallery]</code> [box]words[/box]": "<p>[gallery] <code>[gallery]</code> [box]words[/box]</p>",

	`<figure class="wp-block-gallery alignwide"><ul><li><figure><img src="/a"></figure></li><li><figure><img src="/b">` +
		`</figure></li></ul><figcaption>c</figcaption></figure>`: `<figure><div class="rd-gallery rd-wide"><figure>` +
		`<img src="/a"></figure><figure><img src="/b"></figure></div><figcaption>c</figcaption></figure>`,

	`<figure class="wp-block-image alignfull"><img src="/a"></figure>`: `<figure class="rd-full"><img src="/a"></figure>`,

	`<figure class="wp-block-pullquote"><blockquote><p>a</p></blockquote></figure>`: `<blockquote class="rd-pull">` +
		`<p>a</p></blockquote>`,

	`<div class="wp-block-button"><a href="/a">b</a></div>`: `<p class="rd-button"><a href="/a">b</a></p>`,

	`<div class="wp-block-file"><a href="/a">b</a><a>c</a></div>`: `<p class="rd-file"><a href="/a">b</a></p>`,

	`a $latex x&amp;s=2$ [latex]y[/latex]`: `<p>a <code class="rd-math">x</code> <code class="rd-math">y</code></p>`,

	`[code title="a" highlight="2"]b[/code]`: `<figure class="rd-code"><figcaption>a</figcaption><pre data-marked="2">` +
		`<code>b</code></pre></figure>`,
}

func withBody(content string) string {
	return export(
		entry(1, content, "postmeta", wp("meta_key", "footnotes", "meta_value", `[{"id":"n","content":"Note"}]`)),
		entry(2, "", "post_type", "attachment", "post_parent", "1", "attachment_url", "/2.jpg"),
		entry(3, "", "post_type", "attachment", "attachment_url", "/3.jpg"),
		entry(4, `<p>shared</p>`, "post_type", "wp_block"),
		entry(5, `<p>secret</p>`, "post_type", "wp_block", "status", "private"),
	)
}

func TestContentBecomesHTMLThatTheSanitizerKeeps(t *testing.T) {
	t.Parallel()
	for content, want := range bodies {
		clean, removed, err := markup.Sanitize(read(t, withBody(content)).Posts[0].Text)
		require.NoError(t, err)
		assert.Equal(t, want, clean, content)
		assert.Empty(t, removed, content)
	}
}

func TestOtherShortcodesAreNotedButWordsInBracketsAreNot(t *testing.T) {
	t.Parallel()
	post := read(t, withBody(`[sic] [box]a[/box] [form id=1] <pre>[my_index]</pre>`)).Posts[0]
	assert.Equal(t, []source.Note{source.Say("wordpress.shortcodes", "Names", "box, form")}, post.Notes)
	assert.Equal(t, blog.Published, post.Status)
}

func TestACommentsHTMLBecomesLightFormatting(t *testing.T) {
	t.Parallel()
	for content, want := range map[string]string{
		`<b>Bold </b>and <i>thin</i>, un<b>usual</b> &amp; List<T>`:           "**Bold** and *thin*, unusual & List<T>",
		`<a href="https://a.example/(b)">here</a> <a href="/x">there</a>`:     "[here](https://a.example/%28b%29) there (/x)",
		"<blockquote><p>a</p><p>b</p></blockquote>c<br>\n<code>&lt;d></code>": "> a\n> \n> b\n\nc\n`<d>`",
		"<pre>a\n\n\n  b</pre>": "```\na\n\n\n  b\n```",
		"<ul><li>a</li>\n<li><img src=\"https://a.example/b.png\"></li></ul>": "- a\n- https://a.example/b.png",
	} {
		assert.Equal(t, want, foreign.CommentText(content))
	}
}

func FuzzContent(f *testing.F) {
	for content := range bodies {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		foreign.CommentText(content)
		found, err := try(withBody(content))
		if err == nil && !strings.Contains(content, "]]>") && !strings.Contains(content, "secret") {
			assert.NotContains(t, found.Posts[0].Text, "secret")
		}
	})
}
