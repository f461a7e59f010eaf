package journeys

import (
	"encoding/hex"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/app"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

func TestPastedTextComesInClean(t *testing.T) {
	t.Parallel()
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

	inEachBrowser(t, func(t *testing.T, b *apptest.Blog, tab *browsertest.Tab) {
		openEditor(tab, b, b.Draft("Pasted", "").ID)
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
		} {
			setBody(tab, "")
			pasteText(tab, c.plain, c.html)
			assert.Equal(t, c.want, bodyOf(tab), c.name)
		}

		for text, block := range map[string]string{
			"https://youtu.be/abcdefghijk?t=1m5s": ".rd-embed",
			"＃＃　見出し\n\n＊＊太字＊＊":                    "h2 + p strong",
			"| a |\n|---|\n| $b$ |":               "td math",
		} {
			setBody(tab, "")
			pasteText(tab, text, "")
			tab.WaitFor(editorBody + " " + block)
		}

		setBody(tab, "")
		write(tab, "ad‹ArrowLeft›")
		pasteText(tab, "b", `<span style="color:red">b</span>`)
		tab.Keys("c")
		assert.Equal(t, "<p>abcd</p>", bodyOf(tab), "a few words stay within their sentence")
	})
}

func TestPastedFootnotesAndPicturesBecomeTheBlogsOwn(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t, func(cfg *app.ServerConfig) { cfg.AllowsPrivateFetch = true })
	elsewhere := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write(apptest.Picture(90, 60))
	}))
	t.Cleanup(elsewhere.Close)
	slice, err := json.Marshal(apptest.Object{"data": `{"resolved": {"dsl_spacers": "Tides# turn\n",
		"dsl_styleslices": [{"stsl_styles": [null, null, null, null, null, {"fs_id": "kix.1"}]}],
		"dsl_relateddocslices": {"kix.1": {"dsl_spacers": " Twice a day\n"}}}}`})
	require.NoError(t, err)

	for name, flavours := range map[string]map[string]string{
		"Word": {
			"text/html": `<p class=MsoNormal>Tides<a style='mso-footnote-id:ftn1' href="#_ftn1" name="_ftnref1">
				<span class=MsoFootnoteReference>[1]</span></a> turn</p><p><img src="file:///C:/Temp/clip_image001.jpg"></p>
				<div style='mso-element:footnote-list'><br><hr><div style='mso-element:footnote' id=ftn1>
				<p class=MsoFootnoteText><a href="#_ftnref1" name="_ftn1">[1]</a> Twice a day</p></div></div>`,
			"text/rtf": `{\rtf1{\pict\picw80\jpegblip\bliptag5{\*\blipuid ab12}` +
				hex.EncodeToString(apptest.Picture(80, 60)) + "}}",
		},
		"Google Docs": {
			"text/html": `<b id="docs-internal-guid-1" style="font-weight:normal"><p><span>Tides</span><span> turn</span></p>` +
				`<p><span><img src="` + elsewhere.URL + `/AD_4nX"></span></p></b>`,
			"application/x-vnd.google-docs-document-slice-clip+wrapped": string(slice),
		},
	} {
		draft := b.Draft(name, "")
		openEditor(tab, b, draft.ID)
		tab.Type(editorBody, "")
		flavours["text/plain"] = "Tides turn"
		paste(tab, flavours)
		tab.WaitFor(editorBody + " figure img[src^='/media/']")
		saveNow(tab)
		assert.Regexp(t, `(?s)^<p>Tides<sup id="fnref:1">.*</sup> turn</p><figure><img src="/media/.*`+
			`<li id="fn:1"><p>\s*Twice a day`, b.Stored(draft.ID).Content, name)
	}
}
