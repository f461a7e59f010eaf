package theme

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/static"
)

// Family is a font that the blog serves, in front of one of the system's stacks.
type Family struct {
	name   string
	styles []string // such as 400-italic
	stack  string   // the custom property of that stack
	weight string   // what its one style answers to, so that no browser thickens it
}

var (
	systemSerif = Family{stack: "serif"}
	systemSans  = Family{stack: "sans"}
	gelasio     = Family{name: "Gelasio", styles: []string{"400-normal", "400-italic", "700-normal"}, stack: "serif"}
	inter       = Family{name: "Inter", styles: []string{"400-normal", "600-normal"}, stack: "sans"}
	jost        = Family{name: "Jost", styles: []string{"400-normal", "400-italic", "300-normal", "600-normal"},
		stack: "sans"}
	playfair  = Family{name: "Playfair Display", styles: []string{"600-normal"}, stack: "serif", weight: "1 900"}
	jetBrains = Family{name: "JetBrains Mono", styles: []string{"500-normal"}, stack: "sans", weight: "1 900"}
)

// pairing is a choice of fonts. Japanese, Chinese and Korean get the system's, of the same stacks.
type pairing struct {
	heading, text, controls, code Family
	isSerifInCJK                  bool
}

var pairings = map[string]pairing{
	"classic":   {heading: systemSerif, text: systemSerif},
	"system":    {heading: systemSans, text: systemSans},
	"editorial": {heading: playfair, text: gelasio, isSerifInCJK: true},
	"technical": {heading: jetBrains, text: inter, controls: inter, code: jetBrains},
	"geometric": {heading: jost, text: jost, controls: jost},
}

const (
	plainSans = `system-ui, -apple-system, "Segoe UI", Roboto, sans-serif`
	plainMono = `ui-monospace, "SF Mono", Menlo, Consolas, "Liberation Mono", monospace`
)

func (f Family) file(subset, style, extension string) string {
	folder := strings.ReplaceAll(strings.ToLower(f.name), " ", "-")
	return fmt.Sprintf("vendor/%s/%[1]s-%s-%s.%s", folder, subset, style, extension)
}

// IsSerif tells which of the system's fonts suit the family.
func (f Family) IsSerif() bool { return f.stack == "serif" }

// IsBold tells whether they are as heavy as most headings.
func (f Family) IsBold() bool { return f.name != jost.name }

// Outlines are the assets from which a picture can draw the family. A stack of the system's has a stand-in.
func (f Family) Outlines() []string {
	drawn := map[string]string{gelasio.name: "700-normal", inter.name: "600-normal"}[f.name]
	switch {
	case f.name == "" && f.IsSerif():
		return gelasio.Outlines()
	case f.name == "":
		return inter.Outlines()
	case drawn == "":
		drawn = f.styles[0]
	}
	return []string{f.file("latin", drawn, "woff"), f.file("latin-ext", drawn, "woff")}
}

func (f Family) before(stack string) string {
	if f.name == "" {
		return stack
	}
	return fmt.Sprintf("%q, %s", f.name, stack)
}

// faces are optional, so that a font which comes late moves no text. It then serves from the next page on.
func (f Family) faces(base blog.BaseURL) string {
	var faces strings.Builder
	for _, style := range f.styles {
		weight, slant, _ := strings.Cut(style, "-")
		for _, subset := range [][2]string{{"latin", ""}, {"latin-ext", ";unicode-range:U+100-24F,U+1E??"}} {
			fmt.Fprintf(&faces,
				"@font-face{font-family:%q;font-display:optional;font-style:%s;font-weight:%s;src:url(%q)%s}\n",
				f.name, slant, cmp.Or(f.weight, weight), base.Link(static.Path(f.file(subset[0], style, "woff2"))), subset[1])
		}
	}
	return faces.String()
}

func (p pairing) families() []Family {
	served := slices.DeleteFunc([]Family{p.heading, p.text}, func(f Family) bool { return f.name == "" })
	return slices.CompactFunc(served, func(a, b Family) bool { return a.name == b.name })
}

// styles puts the author's own fonts, which may be empty, in front of the pairing's.
func (p pairing) styles(base blog.BaseURL, headingFont, textFont string) string {
	var sheet strings.Builder
	for _, family := range p.families() {
		sheet.WriteString(family.faces(base))
	}
	var ownHeading, ownText Family
	const uploaded = "@font-face{font-family:%q;font-display:swap;src:url(%q)%s}\n"
	if headingFont != "" {
		ownHeading.name = "Own heading"
		fmt.Fprintf(&sheet, uploaded, ownHeading.name, base.Link(headingFont), ";font-weight:1 900")
	}
	if textFont != "" {
		ownText.name = "Own text"
		fmt.Fprintf(&sheet, uploaded, ownText.name, base.Link(textFont), "")
	}
	headings, text, cjkText := "var(--"+p.heading.stack+")", "var(--"+p.text.stack+")", "var(--sans)"
	if p.isSerifInCJK {
		cjkText = text
	}
	fmt.Fprintf(&sheet, "[lang]{--heading:%s;--text:%s;--cjk-heading:%s;--cjk-text:%s;--sans:%s;--mono:%s}\n",
		ownHeading.before(p.heading.before(headings)), ownText.before(p.text.before(text)),
		ownHeading.before(p.code.before(headings)), ownText.before(cjkText), p.controls.before(plainSans),
		p.code.before(plainMono))
	return sheet.String()
}
