package tex

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// The page's policy forbids style attributes, so each declaration that Temml writes becomes a class that is named
// after it, such as tex-font-weight-bold. static/css/optional/maths.css has the rules.

var (
	// steps are the lengths that have a rule, in hundredths of an em.
	steps = map[string][]float64{
		"padding-top": paddings, "padding-right": paddings, "padding-bottom": paddings, "padding-left": paddings,
		"margin-left": {0, -17, -28, -50, -100, -200},
	}
	paddings  = []float64{0, 14, 28, 40, 100, 200}
	emsInUnit = map[string]float64{"": 1, "em": 1, "ex": 0.45, "pt": 0.1, "px": 0.06}
	length    = regexp.MustCompile(`^(-?[\d.]+)([a-z]*)$`)
	notInName = regexp.MustCompile(`[^a-z0-9]+`)
)

func replaceStyle(n *html.Node) {
	style := attr(n, "style")
	if style == "" {
		return
	}
	classes, values := strings.Fields(attr(n, "class")), declarations(style)
	for _, property := range slices.Sorted(maps.Keys(values)) {
		switch value := values[property]; {
		case property == "color":
			setAttr(n, "mathcolor", value)
		case steps[property] != nil:
			classes = append(classes, fmt.Sprint("tex-", property, "-", nearest(steps[property], value)))
		case strings.HasPrefix(property, "border"):
			classes = append(classes, "tex-"+property+"-"+strings.Fields(value + " solid")[1])
		case property != "font-family" && n.Data != "math":
			classes = append(classes, strings.TrimRight(notInName.ReplaceAllString("tex-"+property+"-"+value, "-"), "-"))
		}
	}
	setAttr(n, "style", "")
	setAttr(n, "class", strings.Join(classes, " "))
}

// declarations reads a style, with the shorthand for padding spelled out.
func declarations(style string) map[string]string {
	values := map[string]string{}
	for declaration := range strings.SplitSeq(style, ";") {
		property, value, _ := strings.Cut(declaration, ":")
		property, sides := strings.TrimSpace(property), strings.Fields(value)
		switch {
		case len(sides) == 0:
		case property == "padding":
			for i, side := range []string{"top", "right", "bottom", "left"} {
				values["padding-"+side] = sides[i%len(sides)]
			}
		default:
			values[property] = strings.Join(sides, " ")
		}
	}
	return values
}

func nearest(steps []float64, value string) float64 {
	var wanted float64
	if parts := length.FindStringSubmatch(value); parts != nil {
		amount, _ := strconv.ParseFloat(parts[1], 64) // anything else counts as nothing
		wanted = 100 * amount * emsInUnit[parts[2]]
	}
	return slices.MinFunc(steps, func(a, b float64) int { return int(math.Abs(a-wanted) - math.Abs(b-wanted)) })
}
