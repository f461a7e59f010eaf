package markup

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// neutralValues ask for nothing, so losing them is not worth a report.
	neutralValues = setOf("0 0px 0pt 0em auto baseline inherit initial none normal transparent unset")
	// themeStyles are written by editors unasked, and the theme has the same effect.
	themeStyles = setOf("border-collapse:collapse list-style-type:disc max-width:100% width:100%")

	emphasisHolders = setOf(
		"a b cite code dd div dt em figcaption h1 h2 h3 h4 h5 h6 i li mark p s span strong sub sup td th u")
	alreadyBold = setOf("b h1 h2 h3 h4 h5 h6 strong th")
	boldWeights = setOf("bold bolder 600 700 800 900")
	listTypes   = map[string]string{
		"decimal": "1", "lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A", "lower-roman": "i",
		"upper-roman": "I",
	}

	// A declaration ends at a semicolon that is outside quotes and brackets.
	cssDeclaration = regexp.MustCompile(`([\w-]+)\s*:((?:[^;("']|\([^()]*\)|"[^"]*"|'[^']*')*)`)
	pixelLength    = regexp.MustCompile(`^\s*(\d{1,5}(?:\.\d+)?)(?:px)?\s*$`)
)

// readStyle converts the declarations that have an equivalent in markup, and logs the others.
func (l *look) readStyle(style string) {
	if style == "" {
		return
	}
	var properties []string
	values := map[string]string{}
	for _, m := range cssDeclaration.FindAllStringSubmatch(strings.ToLower(style), -1) {
		if _, seen := values[m[1]]; !seen {
			properties = append(properties, m[1])
		}
		values[m[1]] = strings.TrimSpace(strings.Replace(m[2], "!important", "", 1))
	}
	l.readCentring(values)
	l.readSize(values)
	for _, property := range properties {
		if value, unread := values[property]; unread && !l.convert(property, value) && !isNeutral(property, value) {
			l.log.add(RemovedStyle, property)
		}
	}
}

func isNeutral(property, value string) bool {
	if property == "display" {
		return value == "block" || value == "inline"
	}
	return value == "" || neutralValues[value] || themeStyles[property+":"+value] || strings.HasPrefix(property, "mso-")
}

// readCentring takes automatic side margins out of values.
func (l *look) readCentring(values map[string]string) {
	if !boxElements[l.el.Data] {
		return
	}
	if values["float"] == "none" {
		l.align = ""
	}
	margins := strings.Fields(values["margin"])
	if len(margins) > 0 && margins[min(1, len(margins)-1)] == "auto" && (len(margins) < 4 || margins[3] == "auto") {
		delete(values, "margin")
		l.align = "center"
	}
	if values["margin-left"] == "auto" && values["margin-right"] == "auto" {
		l.align = "center"
	}
}

// readSize takes a width and a height in pixels out of values.
func (l *look) readSize(values map[string]string) {
	if _, sized := elementAttrs[l.el.Data]["width"]; !sized {
		return
	}
	for _, sides := range [][2]string{{"width", "height"}, {"height", "width"}} {
		side, other := sides[0], sides[1]
		pixels := wholePixels(values[side])
		if !number.MatchString(pixels) {
			continue
		}
		if l.el.Data == "img" && pixels != attr(l.el, side) && !pixelLength.MatchString(values[other]) {
			deleteAttr(l.el, other) // It went with the old size, and would distort the new one.
		}
		setAttr(l.el, side, pixels)
		values[side] = "0" // Read, and still a pixel length to the other side.
	}
}

// wholePixels rounds a length in pixels, and returns any other as it is.
func wholePixels(length string) string {
	m := pixelLength.FindStringSubmatch(length)
	if m == nil {
		return length
	}
	pixels, _ := strconv.ParseFloat(m[1], 64) // The pattern admits only numbers.
	return strconv.Itoa(int(math.Round(pixels)))
}

// convert tells whether the markup now says what the declaration did.
func (l *look) convert(property, value string) bool {
	name := l.el.Data
	switch property {
	case "text-align":
		return value == "start" || (textBlocks[name] || name == "figure" && value == "center") && l.setAlign(value)
	case "float":
		return boxElements[name] && l.setAlign(value)
	case "font-weight":
		l.regularWeight = value == "normal" || value == "400"
		return l.regularWeight || boldWeights[value] && (alreadyBold[name] || l.emphasize("strong"))
	case "font-style":
		return (value == "italic" || value == "oblique") && (name == "i" || l.emphasize("em"))
	case "text-decoration", "text-decoration-line":
		underlined := strings.Contains(value, "underline") && (name == "a" || l.emphasize("u"))
		return strings.Contains(value, "line-through") && l.emphasize("s") || underlined
	case "vertical-align":
		return name == "span" && (value == "super" && l.emphasize("sup") || value == "sub" && l.emphasize("sub"))
	case "list-style-type":
		if name == "ol" && listTypes[value] != "" {
			setAttr(l.el, "type", listTypes[value])
			return true
		}
	case "width":
		return (name == "td" || name == "th") && l.isEqualShare(value)
	}
	return false
}

func (l *look) emphasize(element string) bool {
	if !emphasisHolders[l.el.Data] {
		return false
	}
	if element != l.el.Data && !slices.Contains(l.emphasis, element) {
		l.emphasis = append(l.emphasis, element)
	}
	return true
}

// isEqualShare tells whether a cell's width is the one that an editor gives each cell of a new table.
func (l *look) isEqualShare(width string) bool {
	const maxColumns = 100
	percent, err := strconv.ParseFloat(strings.TrimSuffix(width, "%"), 64)
	if err != nil {
		return false
	}
	cells, seen := 0.0, 0
	for n := range l.from.Parent.ChildNodes() {
		if isElement(n, "td") || isElement(n, "th") {
			cells++
		}
		if seen++; seen > 2*maxColumns {
			return false
		}
	}
	return math.Abs(percent*cells-100) < 1
}
