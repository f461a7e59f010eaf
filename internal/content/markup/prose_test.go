package markup

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestProseIsOnlyTheRunningText(t *testing.T) {
	for _, c := range [][2]string{
		{"We walked 12[^1] miles.\n\n[^1]: Roughly.", "We walked 12 miles."},
		{"## Day one\n\nWe left.\n\n## Day two\n\nWe came back.", "We left. We came back."},
		{"Run:\n\n```\nls\n```\n\n| a |\n|---|\n| 1 |\n\nDone.", "Run: Done."},
		{"It costs ~~10~~ 12, `now`.", "It costs 12, now."},
		{"10<sup>2</sup> of H<sub>2</sub>O on the 1<sup>st</sup>", "10² of H₂O on the 1st"},
		{`<figure><img src="a" alt="b"><figcaption>Me</figcaption></figure><p>Hello.</p>`, "Hello."},
		{"<details><summary>Spoiler</summary>He dies.</details><p>Read it.</p>", "Read it."},
		{`<p id="p">A<sup><a href="#n">1</a></sup>.</p><ol><li id="n">Note <a href="#p">↩︎</a></li></ol>`, "A."},
		{"# Only\n\n```\nls\n```", "Only ls"},
	} {
		clean, want := cleanMarkdown(t, c[0]), c[1]
		assert.Equal(t, want, Prose(clean))
		assert.Equal(t, want, mustRender(t, clean).Prose)
	}
}

func TestTextsHoldFootnotesAndAltTextButNoMarks(t *testing.T) {
	clean := cleanMarkdown(t, "12[^1] miles ![A heron](a.png) ![](b.png)\n\n[^1]: Roughly.")
	assert.Equal(t, []string{"12 miles Roughly.", "A heron"}, Texts(clean))
}

func TestEachBlockRunsTheWayOfMostOfItsWords(t *testing.T) {
	const clean = `<p>Redis هي قاعدة بيانات</p><p>שלום means peace</p><p dir="ltr">مرحبا</p><pre>مرحبا</pre><p>12</p>`
	const want = `<p dir="rtl">Redis هي قاعدة بيانات</p><p dir="ltr">שלום means peace</p><p dir="ltr">مرحبا</p><pre`
	assert.Contains(t, mustRender(t, clean).HTML, want)
	assert.Contains(t, Portable(clean, &url.URL{}), want)
	assert.Equal(t, "<p>Plain</p>", mustRender(t, "<p>Plain</p>").HTML)

	assert.Equal(t, "rtl", Direction("<pre>one two three four</pre><p>Redis هي قاعدة</p>"))
	assert.Equal(t, "ltr", Direction("<p>שלום means peace</p>"))
}
