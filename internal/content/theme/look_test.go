package theme

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/static"
)

func TestThePlainColoursAreThoseOfTheStyleSheet(t *testing.T) {
	t.Parallel()
	tokens, err := static.Read("css/base/tokens.css")
	require.NoError(t, err)
	for _, name := range colourNames {
		want := fmt.Sprintf("--%s: light-dark(%s, %s);", name, light.plain[name], dark.plain[name])
		assert.Contains(t, string(tokens), strings.ReplaceAll(want, "#ffffff", "#fff"))
	}
	imports, rules := Styles(BuiltIn()[0].Theme, nil, blog.BaseURL{})
	assert.Empty(t, imports+rules, "the default theme adds nothing")
}

func TestTextIsLegibleWithAnyAccentAndBackgroundInEveryTheme(t *testing.T) {
	t.Parallel()
	require.InDelta(t, 4.54, contrast(parseHex("#767676"), parseHex("#fff")), 0.01)
	// These are the faintest colours of code and callouts.
	fixed := map[bool][]string{false: {"#b02a1c", "#256a3c", "#8a4f00"}, true: {"#ff8a78", "#8cc4ee"}}
	for _, p := range append(BuiltIn(), Starter()) {
		for rgb := 0; rgb <= 0xfff; rgb += 13 {
			accent, background := parseHex(fmt.Sprintf("#%03x", rgb)).Hex(), ""
			if rgb%2 == 0 {
				background = parseHex(fmt.Sprintf("#%03x", rgb*31%0xfff)).Hex()
			}
			both := palettesOf(p.Theme, accent, background)
			for isDark, colours := range map[bool]Palette{false: both.light, true: both.dark} {
				for _, text := range append([]string{colours["ink"], colours["faded"], colours["accent"]}, fixed[isDark]...) {
					for _, surface := range []string{"paper", "raised", "wash"} {
						require.GreaterOrEqual(t, contrast(parseHex(text), parseHex(colours[surface])), 4.5,
							"%s on %s in %s, with %s and %s", text, surface, p.Name, accent, background)
					}
				}
				require.GreaterOrEqual(t, contrast(parseHex(colours["accent"]), parseHex(colours["on-accent"])), 4.5)
			}
		}
	}
	kept := palettesOf(blog.Theme{}, "#1a6b54", "#fff8f0").light
	assert.Equal(t, []string{"#1a6b54", "#fff8f0"}, []string{kept["accent"], kept["paper"]}, "legible colours are kept")
}

func TestEveryFontThatALookNamesIsThere(t *testing.T) {
	t.Parallel()
	for name, p := range pairings {
		look := &Look{Layouts: map[string]string{"fonts": name}}
		for _, asset := range append(look.Preloads(), p.heading.Outlines()...) {
			for _, subset := range []string{"-latin-", "-latin-ext-"} {
				_, err := static.Read(strings.Replace(strings.Replace(asset, "-ext", "", 1), "-latin-", subset, 1))
				assert.NoError(t, err)
			}
		}
	}
}

func TestOnlyTypeReachesTheEditor(t *testing.T) {
	t.Parallel()
	const sheet = `@font-face { font-family: A; src: url(a.woff2) } :root { --text-size: 2rem; --paper: red }
		button { display: none } .prose h2 { color: red; font-size: 3em; a { font-size: 0 } }
		@media print { p { font-size: 0 } }`
	assert.Equal(t, "@font-face{font-family: A;src: url(a.woff2);}\n.s{--text-size: 2rem;}\n"+
		":is(.prose h2):where(.s, .s :is(.prose, .prose *)){font-size: 3em;}\n", typographyOf(sheet, ".s"))
}

func TestSnippetsNameTheHostsThatTheyLoadFrom(t *testing.T) {
	t.Parallel()
	snippets := ReadSnippets(`<meta name="proof" content="https://meta.test"><link rel="me" href="https://me.test/@a">
		<link rel="stylesheet" href="HTTPS://Fonts.test/css?a" media="print" onload="this.media='all'">
		<!-- https://*.stats.test -->`, `<a href="https://link.test">a</a><script>//a.comment
		var u="//own.test:8443/"; load('https://cdn.test/a.js; script-src *')</script>`)
	assert.Equal(t, []string{"https://*.stats.test", "https://cdn.test", "https://fonts.test", "own.test:8443"},
		snippets.Hosts)
	assert.Len(t, snippets.Scripts, 3)
	assert.False(t, ReadSnippets(`<meta name="proof" content="a">`, "").CanLoad())
	for _, unclosed := range []string{"<script>a()", "<!-- a", `<img src="a`, "<div>", "<textarea>"} {
		assert.Error(t, CheckSnippet("headSnippet", unclosed), unclosed)
	}
}
