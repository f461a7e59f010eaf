package markup

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

var cleanBodies = []string{
	`<p>It's "x"<br>y &amp; z&nbsp;&lt;3</p>` + "\n",
	`<blockquote>雨<footer>芭蕉</footer></blockquote><ruby>漢<rt>かん</rt></ruby><details><summary>s</summary>d</details>` +
		`<span lang="zh">骨</span>`,
	`<p dir="rtl"><kbd>a</kbd><mark>b</mark><abbr title="c">c</abbr><sub>d</sub><sup>e</sup><s>f</s><u>g</u>` +
		`<del>h</del><ins>i</ins></p>`,
	`<dl><dt><cite>a</cite></dt><dd><q>b</q><time datetime="2026-01-02">c</time></dd></dl><ol start="3" reversed="">` +
		`<li>d</li></ol><hr>`,
	`<table><thead><tr><th colspan="2" scope="col">a</th></tr></thead><tbody><tr>` +
		`<td rowspan="2" class="align-right">b</td></tr></tbody></table>`,
	`<figure><picture><source srcset="/a,b.webp 1x, https://x.example/c.webp 2x" type="image/webp">` +
		`<img src="/猫 1.png" alt="「猫」、Fig 1: why?"></picture></figure>`,
	`<video src="/a.mp4" poster="/a.jpg" controls=""><track src="/a.vtt" kind="captions" srclang="ja"></video>` +
		`<audio src="/a.mp3"></audio>`,
	`<ul><li><input checked="" disabled="" type="checkbox"> done</li></ul>`,
	`<h2 id="見出し">見出し</h2><a href="#見出し">a</a><a href="#comments">b</a><a href="mailto:a@b.example">c</a>`,
	`<a href="https://x.example/?a=1&amp;b=2" title="t" target="_blank" rel="noopener">a</a>`,
	`<sup id="fnref:1"><a href="#fn:1" class="footnote-ref" role="doc-noteref">1</a></sup>` +
		`<div class="footnotes" role="doc-endnotes">` +
		`<ol><li id="fn:1"><a href="#fnref:1" class="footnote-backref" role="doc-backlink">↩︎</a></li></ol></div>`,
	"<pre>\n\n\nx\ty</pre><pre><code class=\"language-c++\">\nx</code></pre>",
	`<img src="data:image/png;base64,iVBORw0KGgo=">`,
	`<iframe src="https://www.youtube.com/embed/abc?start=1" width="560" allowfullscreen=""></iframe>` +
		`<iframe src="https://codepen.io/me/embed/x"></iframe>`,
}

var rewrites = []struct{ name, input, want, removed string }{
	{"whole document", "\ufeff<!DOCTYPE html>\n<html><head><meta charset=utf-8><title>T</title><style>p{}</style>" +
		"</head><body>\n<p>a</p></body></html>\n", `<p>a</p>`, "element style 1"},
	{"unbalanced", `</div></article><p><b>a<i>b</b>c`, `<p><b>a<i>b</i></b><i>c</i></p>`, ""},
	{"controls", "a\x00b\x1b&#1;&#13;c\r\nd", "ab\nc\nd", ""},
	{"scripts", `<script>a</script><p onclick="a" hx-get="/" data-x=1>b</p><script></script>`, `<p>b</p>`,
		"element script 2,attribute onclick 1,attribute hx-get 1,attribute data-x 1"},
	{"unsafe link", `<a href=" JaVa&#9;script:a" target=_blank>b</a>`, `b`, "address javascript: 1"},
	{"unsafe image", `<img src="data:image/svg+xml;base64,AA" alt=a>`, `a`, "address data: 1"},
	{"unsafe srcset", `<img src=a srcset="javascript:a 1x,b 2x">`, `<img src="a" srcset="b 2x">`, "address javascript: 1"},
	{"foreign content",
		`<svg><a href=x>a</a></svg><math><mi>x</mi><annotation>y</annotation></math><template>t</template>`, `x`,
		"element svg 1,element math 1,element template 1"},
	{"noscript", `<noscript><img src=a></noscript>`, `<img src="a">`, ""},
	{"form", `<form><input name=a><button>Go</button></form>`, "Go\n", "element form 1,element input 1,element button 1"},
	{"checkbox", `<input type=checkbox>`, `<input type="checkbox" disabled="">`, ""},
	{"new tab", `<a target=_blank rel=opener href=/a>a</a>`, `<a href="/a" target="_blank" rel="noopener">a</a>`, ""},
	{"text alignment",
		`<p class=align-left style="TEXT-ALIGN: center; color: red">a</p><p align=RIGHT>b</p><center>c</center>`,
		`<p class="align-center">a</p><p class="align-right">b</p><div class="align-center">c</div>`, "style color 1"},
	{"WordPress", `<p class="has-text-align-center">a</p><img class="alignleft wp-image-1" src=a>`,
		`<p class="align-center">a</p><img class="align-left" src="a">`, "attribute class 1"},
	{"float", `<img src=a style="float: right">`, `<img src="a" class="align-right">`, ""},
	{"centring",
		`<img src=a style="display: block; margin-left: auto; margin-right: auto;"><img src=b style="margin:0 auto">`,
		`<img src="a" class="align-center"><img src="b" class="align-center">`, ""},
	{"size", `<img src=a width=300 height=200 style="width: 150.4px"><img src=b style="width:10px;height:20px">`,
		`<img src="a" width="150"><img src="b" width="10" height="20">`, ""},
	{"emphasis", `<b style="font-weight:normal"><span style="font-weight:700;font-style:italic">a</span></b>`,
		`<strong><em>a</em></strong>`, ""},
	{"editor's table",
		`<table style="border-collapse:collapse;width: 100%;"><tr><td style="width: 50%;">a<td style="width: 50%;">b`,
		`<table><tbody><tr><td>a</td><td>b</td></tr></tbody></table>`, ""},
	{"list style", `<ol style="list-style-type: lower-roman"></ol>`, `<ol type="i"></ol>`, ""},
	{"code language", `<pre class="language-go">a</pre><pre data-lang=js><code>b</code></pre>`,
		`<pre><code class="language-go">a</code></pre><pre><code class="language-js">b</code></pre>`, ""},
	{"page's ids", `<a href="#comments">a</a><p id=comments></p><a name=rd-x></a><p id=article-rd-x></p>`,
		`<a href="#article-comments">a</a><p id="article-comments"></p><a id="article-rd-x-2"></a>` +
			`<p id="article-rd-x"></p>`, ""},
	{"repeated id", `<p id=a></p><p id=a></p>`, `<p id="a"></p><p></p>`, "attribute id 1"},
	{"player", `<iframe src="//player.bilibili.com/player.html?bvid=1" frameborder=0 srcdoc=a /><p>b</p>`,
		`<iframe src="https://player.bilibili.com/player.html?bvid=1"></iframe><p>b</p>`, "attribute srcdoc 1"},
	{"other frame", `<iframe src="https://evil.example/a">b</iframe>`,
		`<a href="https://evil.example/a">https://evil.example/a</a>`, "embed evil.example 1"},
	{"unsafe frame", `<iframe src="javascript://www.youtube.com/embed/a"></iframe>`, ``, "embed www.youtube.com 1"},
}

func TestSanitizeKeepsCleanInputByteForByte(t *testing.T) {
	for _, body := range cleanBodies {
		if got, removed, err := Sanitize(body); got != body || removed != nil || err != nil {
			t.Errorf("Sanitize(%q)\n = %q, %v, %v", body, got, removed, err)
		}
	}
}

func TestSanitizeRewritesAndReports(t *testing.T) {
	for _, c := range rewrites {
		t.Run(c.name, func(t *testing.T) {
			got, removed, err := Sanitize(c.input)
			var report []string
			for _, r := range removed {
				report = append(report, fmt.Sprintf("%s %s %d", r.Kind, r.Name, r.Count))
			}
			if got != c.want || strings.Join(report, ",") != c.removed || err != nil {
				t.Errorf("got  %q, %q, %v\nwant %q, %q", got, report, err, c.want, c.removed)
			}
		})
	}
}

func TestOnlyPlayersAreFramed(t *testing.T) {
	for _, src := range []string{
		"https://www.youtube.com/watch?v=a", "https://www.youtube.com/embedded", "https://www.youtube.com/embed/../redirect",
		"https://www.youtube.com/embed/%2e%2e/redirect", `https://www.youtube.com/embed/..\redirect`,
		"https://www.youtube.com:8/embed/a",
		"https://www.youtube.com.evil.example/embed/a", "https://www.youtube.com@evil.example/embed/a", "/admin",
	} {
		if got, removed, _ := Sanitize(`<iframe src="` + src + `"></iframe>`); !strings.HasPrefix(got, "<a href=") ||
			len(removed) != 1 {
			t.Errorf("%s became %s, %v", src, got, removed)
		}
	}
	if !slices.Contains(EmbedHosts(), "www.youtube-nocookie.com") {
		t.Errorf("EmbedHosts() = %v", EmbedHosts())
	}
}

func TestPolicyHoldsWithoutTheCleaner(t *testing.T) {
	const input = `<script>a</script><a href="javascript:a" onclick="a" style="color:red">b</a>` +
		`<iframe src="https://evil.example/"></iframe>`
	if got := policy().Sanitize(input); got != `<a>b</a><iframe></iframe>` {
		t.Errorf("got %s", got)
	}
}

func numbered(format string, count int) string {
	var out strings.Builder
	for i := range count {
		fmt.Fprintf(&out, format, i)
	}
	return out.String()
}

func TestSanitizeRefusesTangles(t *testing.T) {
	for name, input := range map[string]string{
		"one too deep":        strings.Repeat("<div>", MaxDepth+1),
		"far too deep":        strings.Repeat("<div>", 400_000),
		"reopened formatting": "<p>" + numbered("<b id=%d>", 200) + strings.Repeat("<p>x", 400_000),
		"reopened long link":  "<p><a href=" + strings.Repeat("x", 1<<20) + ">" + strings.Repeat("<p>x", 200_000),
		"ignored end tags": "<div>" + numbered("<b id=%d><table></b></table>", 200) + "</div>" +
			strings.Repeat("<p>x", 400_000),
		"hidden in a picture": "<svg><style><p>" + numbered("<b id=%d>", 200) + strings.Repeat("<p>x", 20_000),
		"link outside a cell": "<table><a href=" + strings.Repeat("x", 1<<16) + "><td></table>" +
			strings.Repeat("<p>x", 2000),
		"countless attributes": "<p" + numbered(" a%d", 100_000) + ">",
		"countless body tags":  numbered("<html a%d>", 100_000),
	} {
		if _, _, err := Sanitize(input); !errors.Is(err, ErrTooDeep) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestGuardedReaderStopsAtItsCeiling(t *testing.T) {
	reader := newGuardedReader("<p>")
	reader.ceiling = 1
	if _, err := reader.Read(make([]byte, 3)); !errors.Is(err, ErrTooDeep) {
		t.Errorf("got %v", err)
	}
}

func TestSanitizeTakesSloppyInputWithinLimits(t *testing.T) {
	for name, input := range map[string]string{
		"deepest":           strings.Repeat("<div>", MaxDepth),
		"unclosed in cells": "<table>" + numbered("<tr><td><font size=%d>x", 2000),
		"unclosed anchors":  numbered("<p><a name=n%d>x", 2000),
		"many names":        numbered("<p data-%d=1>x", 2000),
	} {
		if _, removed, err := Sanitize(input); err != nil || len(removed) > maxRemovals {
			t.Errorf("%s: %d removals, %v", name, len(removed), err)
		}
	}
}
