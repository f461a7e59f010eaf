package theme

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/static"
)

// Look is a theme with the author's choices laid over it. It does not change once it is made.
type Look struct {
	Theme    blog.Theme
	Layouts  map[string]string // each of blog.LayoutChoices
	Options  map[string]string // each of the theme's
	Widths   blog.Widths
	Snippets Snippets
	// OwnStyles are what the author adds to the theme, and OwnVersion is their fingerprint. Both may be empty.
	OwnStyles, OwnVersion string
	// Faults are those of a theme that is being worked on, whose last sound version shows meanwhile.
	Faults Faults

	base         blog.BaseURL
	colours      palettes
	ownTypefaces string
}

var textScales = map[string]string{"small": "0.92", "medium": "1", "large": "1.1", "larger": "1.22"}

// Choice is the layout that a theme has chosen, or else the default.
func Choice(theme blog.Theme, choice blog.LayoutChoice) string {
	return cmp.Or(string(theme.Layouts[choice.Name]), choice.Values[0])
}

// NewLook dresses a blog in a theme.
func NewLook(theme blog.Theme, settings blog.Settings, base blog.BaseURL) *Look {
	l := &Look{
		Theme: theme, Layouts: map[string]string{}, Options: map[string]string{}, base: base,
		Snippets: ReadSnippets(settings.HeadSnippet, settings.FootSnippet),
		colours:  palettesOf(theme, settings.Accent, settings.Background),
	}
	for _, choice := range blog.LayoutChoices {
		l.Layouts[choice.Name] = cmp.Or(settings.Layouts[choice.Name], Choice(theme, choice))
	}
	l.Widths = widthsOf(theme)
	l.Widths.Gallery = map[string]int{"column": l.Widths.Column, "wide": l.Widths.Wide}[l.Layouts["galleries"]]

	properties := l.colours.over(palettesOf(theme, "", ""))
	for _, option := range theme.Options {
		value, _ := option.Clean(settings.ThemeOptions[option.Name]) // one that is absent or outdated comes back empty
		l.Options[option.Name] = cmp.Or(value, string(option.Default))
		if l.Options[option.Name] != string(option.Default) {
			properties += propertyOf(option, value)
		}
	}
	if settings.Layouts["fonts"]+settings.HeadingFont+settings.TextFont != "" {
		l.ownTypefaces = pairings[l.Layouts["fonts"]].styles(base, settings.HeadingFont, settings.TextFont)
	}
	l.ownTypefaces += rootRule(scaleOf(settings.Layouts["textSize"]))
	// Custom CSS comes last, so that it can override the rest.
	if l.OwnStyles = rootRule(properties) + l.ownTypefaces + settings.CustomCSS; l.OwnStyles != "" {
		l.OwnVersion = blog.Digest(l.OwnStyles)[:12]
	}
	return l
}

func palettesOf(theme blog.Theme, accent, background string) palettes {
	return palettes{
		light.palette(theme.Colours.Light, accent, background), dark.palette(theme.Colours.Dark, accent, background),
	}
}

func widthsOf(theme blog.Theme) blog.Widths {
	column := cmp.Or(theme.Widths.Column, blog.DefaultWidths.Column)
	return blog.Widths{Column: column, Wide: max(column, cmp.Or(theme.Widths.Wide, blog.DefaultWidths.Wide))}
}

func propertyOf(option blog.ThemeOption, value string) string {
	if option.Type != blog.ColourOption && option.Type != blog.NumberOption {
		return ""
	}
	return fmt.Sprintf("  --option-%s: %s;\n", option.Name, value)
}

func scaleOf(size string) string {
	if textScales[size] == "" {
		return ""
	}
	return "  --text-scale: " + textScales[size] + ";\n"
}

func rootRule(properties string) string {
	if properties == "" {
		return ""
	}
	return ":root {\n" + properties + "}\n"
}

// Shows reports whether one of the layout's switches, such as showDate, is on.
func (l *Look) Shows(name string) bool { return l.Layouts[name] == "true" }

// Has reports whether the theme has asked for one of the Features.
func (l *Look) Has(feature string) bool { return slices.Contains(l.Theme.Features, feature) }

// Colours are those of the scheme that the blog keeps to, or of the light one.
func (l *Look) Colours() Palette {
	if l.Layouts["scheme"] == "dark" {
		return l.colours.dark
	}
	return l.colours.light
}

// DarkColours are those of the dark scheme.
func (l *Look) DarkColours() Palette { return l.colours.dark }

// TextFamily is the font of running text.
func (l *Look) TextFamily() Family { return pairings[l.Layouts["fonts"]].text }

// HeadingFamily is the font of headings.
func (l *Look) HeadingFamily() Family { return pairings[l.Layouts["fonts"]].heading }

// Preloads are the assets of the fonts of a page in a Latin script. One that is asked for later would go unused.
func (l *Look) Preloads() (names []string) {
	for _, family := range pairings[l.Layouts["fonts"]].families() {
		for _, style := range family.styles {
			names = append(names, family.file("latin", style, "woff2"))
		}
	}
	return names
}

// FolderOf is the path within the blog from which a theme's files are served. It changes with them, and with the
// blog's own styles, which its style sheet holds too.
func FolderOf(theme blog.Theme) string {
	return "/static/themes/" + theme.Name + "/" + blog.Digest(theme.Digest, static.Path(""))[:10] + "/"
}

// StylePath is the path of the style sheet of public pages.
func (l *Look) StylePath() string { return FolderOf(l.Theme) + StyleFile }

// Styles are what a theme adds to the blog's own: what its theme.json chooses, and then its theme.css.
func Styles(theme blog.Theme, own []byte, base blog.BaseURL) (imports, rules string) {
	properties := palettesOf(theme, "", "").over(palettes{light.plain, dark.plain})
	if widths := widthsOf(theme); theme.Widths != (blog.Widths{}) {
		properties += fmt.Sprintf("  --column: %grem;\n  --wide: %grem;\n", float64(widths.Column)/16,
			float64(widths.Wide)/16)
	}
	for _, option := range theme.Options {
		properties += propertyOf(option, string(option.Default))
	}
	rules = rootRule(properties + scaleOf(string(theme.Layouts["textSize"])))
	if fonts := theme.Layouts["fonts"]; fonts != "" {
		rules += pairings[string(fonts)].styles(base, "", "")
	}
	folder := &url.URL{Path: FolderOf(theme)}
	linked := rewriteURLs(own, func(rawURL string, _ int) string {
		if target, err := folder.Parse(rawURL); err == nil && target.Scheme == "" && !strings.HasPrefix(rawURL, "#") {
			return base.Link(target.String())
		}
		return rawURL
	})
	return strings.Join(importRule.FindAllString(linked, -1), ""), rules + importRule.ReplaceAllString(linked, "")
}

// Typography is what the look says of type, given the theme's theme.css, for the text within an element.
func (l *Look) Typography(own []byte, within string) string {
	_, rules := Styles(l.Theme, own, l.base)
	// Nothing preloads the fonts here, and the author must get to see them.
	return typographyOf(strings.ReplaceAll(rules+l.ownTypefaces, "font-display:optional", "font-display:swap"), within)
}
