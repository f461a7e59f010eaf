package blog

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
	"golang.org/x/text/unicode/norm"
)

var hexColour = regexp.MustCompile(`^#([0-9a-f]{3}){1,2}$`)

func parseColour(field, typed string) (string, error) {
	digits := strings.TrimPrefix(strings.ToLower(CleanLine(norm.NFKC.String(typed))), "#")
	if digits == "" {
		return "", nil
	}
	if !hexColour.MatchString("#" + digits) {
		return "", InvalidField(field, "invalid.colour")
	}
	return mustColour("#" + digits).Hex(), nil
}

func mustColour(hex string) colorful.Color {
	colour, _ := colorful.Hex(hex) // callers have checked it
	return colour
}

// scheme is the theme in light or in dark. A test holds the colours to tokens.css.
type scheme struct {
	paper, wash string  // wash is the surface nearest to the text in lightness
	onAccent    string  // is no nearer than wash
	step        float64 // of lightness, away from the paper
}

var (
	lightScheme = scheme{paper: "#fcfaf6", wash: "#f3efe7", onAccent: "#ffffff", step: -0.005}
	darkScheme  = scheme{paper: "#191816", wash: "#272522", onAccent: "#191816", step: 0.005}
)

const (
	leastContrast = 4.55 // WCAG's 4.5, with room for a browser's rounding
	tintShare     = 0.08 // of the accent in a badge's background
)

func contrast(a, b colorful.Color) float64 {
	_, first, _ := a.Xyz()
	_, second, _ := b.Xyz()
	return (max(first, second) + 0.05) / (min(first, second) + 0.05)
}

// legible keeps the colour's hue, and changes its lightness no more than text in it needs.
func (s scheme) legible(colour colorful.Color) string {
	paper, wash := mustColour(s.paper), mustColour(s.wash)
	hue, saturation, lightness := colour.HSLuv()
	for min(contrast(colour, wash), contrast(colour, paper.BlendRgb(colour, tintShare))) < leastContrast {
		lightness += s.step
		colour = mustColour(colorful.HSLuv(hue, saturation, lightness).Hex())
	}
	return colour.Hex()
}

// StyleSheet is what public pages add to the theme. It is empty unless an accent or custom CSS is set.
func (s Settings) StyleSheet() string {
	accent, err := colorful.Hex(s.Accent)
	if err != nil {
		return s.CustomCSS
	}
	// The accent comes first so that custom CSS can override it.
	return fmt.Sprintf(":root {\n  --accent: light-dark(%s, %s);\n  --on-accent: light-dark(%s, %s);\n}\n%s",
		lightScheme.legible(accent), darkScheme.legible(accent), lightScheme.onAccent, darkScheme.onAccent, s.CustomCSS)
}
