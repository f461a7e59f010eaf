package theme

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
)

// Palette holds colours as #rrggbb, by the names of their custom properties.
type Palette map[string]string

var colourNames = []string{"paper", "raised", "wash", "rule", "edge", "ink", "faded", "accent", "on-accent"}

// scheme is light or dark. A test holds its colours to tokens.css.
type scheme struct {
	plain Palette
	step  float64 // of lightness, away from the paper
	// limit is the lightness beyond which a paper would leave the colours of code and callouts unreadable.
	limit float64
}

var (
	light = scheme{step: -0.005, limit: 0.93, plain: Palette{
		"paper": "#fcfaf6", "raised": "#ffffff", "wash": "#f3efe7", "rule": "#e5dfd4", "edge": "#c9c1b3",
		"ink": "#221f1b", "faded": "#6a6358", "accent": "#bd2b1c", "on-accent": "#ffffff",
	}}
	dark = scheme{step: 0.005, limit: 0.14, plain: Palette{
		"paper": "#191816", "raised": "#22211e", "wash": "#272522", "rule": "#383531", "edge": "#555049",
		"ink": "#ebe6dd", "faded": "#a69f93", "accent": "#ff8a78", "on-accent": "#1d0c09",
	}}
)

const (
	leastContrast = 4.55 // WCAG's 4.5, with room for a browser's rounding
	tintShare     = 0.08 // of the accent in a badge's background
)

func parseHex(hex string) colorful.Color {
	colour, _ := colorful.Hex(hex) // it was checked when it was stored
	return colour
}

func contrast(a, b colorful.Color) float64 {
	_, first, _ := a.Xyz()
	_, second, _ := b.Xyz()
	return (max(first, second) + 0.05) / (min(first, second) + 0.05)
}

func (s scheme) isDark() bool { return s.step > 0 }

// palette completes a theme's colours, and lays the author's over them.
func (s scheme) palette(own map[string]string, accent, background string) Palette {
	given := Palette{}
	maps.Copy(given, own)
	if background != "" {
		given = Palette{"paper": s.paperOf(parseHex(background)), "ink": given["ink"], "accent": given["accent"]}
	}
	p := maps.Clone(s.plain)
	if given["paper"] != "" || given["ink"] != "" {
		p = s.between(cmp.Or(given["paper"], p["paper"]), cmp.Or(given["ink"], p["ink"]))
	}
	for name, colour := range given {
		p[name] = cmp.Or(colour, p[name])
	}
	if accent != "" {
		p["accent"], p["on-accent"] = accent, p["paper"]
	}
	p["accent"], p["faded"] = s.legible(p, p["accent"]), s.legible(p, p["faded"])
	return p
}

// paperOf keeps a background that suits the scheme, and otherwise takes a trace of its hue.
func (s scheme) paperOf(colour colorful.Color) string {
	hue, chroma, lightness := colour.Hcl()
	switch {
	case (lightness < 0.5) != s.isDark():
		_, _, lightness = parseHex(s.plain["paper"]).Hcl()
		chroma = min(chroma, 0.04)
	case (lightness > s.limit) == s.isDark():
		lightness, chroma = s.limit, min(chroma, 0.14)
	default:
		return colour.Hex()
	}
	return colorful.Hcl(hue, chroma, lightness).Clamped().Hex()
}

func (s scheme) between(paper, ink string) Palette {
	mix := func(share float64) string { return parseHex(paper).BlendRgb(parseHex(ink), share).Hex() }
	p := Palette{
		"paper": paper, "raised": mix(0.035), "wash": mix(0.05), "rule": mix(0.12), "edge": mix(0.26), "faded": mix(0.66),
		"ink": ink, "accent": s.plain["accent"], "on-accent": paper,
	}
	if !s.isDark() {
		p["raised"] = parseHex(paper).BlendRgb(parseHex("#fff"), 0.7).Hex()
	}
	return p
}

func (p Palette) leastContrastOf(colour colorful.Color) float64 {
	paper := parseHex(p["paper"])
	return min(contrast(colour, paper), contrast(colour, parseHex(p["wash"])), contrast(colour, parseHex(p["raised"])),
		contrast(colour, paper.BlendRgb(parseHex(p["accent"]), tintShare)),
		contrast(colour, paper.BlendRgb(colour, tintShare)))
}

// legible keeps the colour's hue, and changes its lightness no more than text in it needs.
func (s scheme) legible(p Palette, hex string) string {
	colour := parseHex(hex)
	hue, saturation, lightness := colour.HSLuv()
	for p.leastContrastOf(colour) < leastContrast && lightness >= 0 && lightness <= 1 {
		lightness += s.step
		colour = parseHex(colorful.HSLuv(hue, saturation, lightness).Clamped().Hex())
	}
	return colour.Hex()
}

func (s scheme) isReadable(p Palette) bool {
	_, _, lightness := parseHex(p["paper"]).Hcl()
	return (lightness < 0.5) == s.isDark() && p.leastContrastOf(parseHex(p["ink"])) >= leastContrast &&
		contrast(parseHex(p["accent"]), parseHex(p["on-accent"])) >= leastContrast
}

// palettes are a look's colours in both schemes.
type palettes struct{ light, dark Palette }

// over declares the colours that differ from those beneath.
func (p palettes) over(beneath palettes) string {
	var declared strings.Builder
	for _, name := range colourNames {
		if p.light[name] != beneath.light[name] || p.dark[name] != beneath.dark[name] {
			fmt.Fprintf(&declared, "  --%s: light-dark(%s, %s);\n", name, p.light[name], p.dark[name])
		}
	}
	return declared.String()
}
