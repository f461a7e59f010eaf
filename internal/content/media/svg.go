package media

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html/charset"
)

const (
	svgSpace    = "http://www.w3.org/2000/svg"
	maxSVGDepth = 256
)

var (
	// svgElements draw, with the few of HTML in which diagram editors set their labels. None runs or loads anything.
	svgElements = strings.Fields(`svg g a defs symbol use switch view title desc style image path rect circle ellipse line
		polyline polygon text tspan textPath marker pattern mask clipPath linearGradient radialGradient stop filter
		animate animateMotion animateTransform mpath set foreignObject div span p br b i em strong font sub sup`)
	filterPrimitive = regexp.MustCompile(`^fe[A-Z]\w+$`)
	ownReference    = regexp.MustCompile(`^\s*(?:#|data:image/(?:png|jpe?g|gif|webp);)`)
	// outsideStyle is the start of anything in CSS that loads from elsewhere. An escape could spell one too.
	outsideStyle = regexp.MustCompile(
		`(?i)@import|image-set\(|\\|url\(\s*["']?\s*(?:[^#d"'\s]|d[^a]|da[^t]|dat[^a]|data[^:])`)
	// entity is how Illustrator declares its namespaces.
	entity    = regexp.MustCompile(`<!ENTITY\s+(\w+)\s+"([^"<&]{0,100})"`)
	svgLength = regexp.MustCompile(`^\s*([\d.]+)\s*(px|pt|mm|cm|in)?\s*$`)

	pixelsInUnit = map[string]float64{"": 1, "px": 1, "pt": 96.0 / 72, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
	xmlEscaper   = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")
)

// cleanSVG writes a drawing again with only what draws it. Cleaning the result changes nothing.
func cleanSVG(data []byte) (rendition, error) {
	reader := xml.NewDecoder(bytes.NewReader(data))
	reader.CharsetReader, reader.Entity = charset.NewReaderLabel, map[string]string{"nbsp": "\u00a0"}
	for _, declared := range entity.FindAllSubmatch(data[:min(len(data), headBytes)], -1) {
		reader.Entity[string(declared[1])] = string(declared[2])
	}
	var out bytes.Buffer
	var open []xml.Name
	drawing := rendition{format: formatSVG}
	for {
		token, err := reader.Token()
		switch token := token.(type) {
		case xml.StartElement:
			token.Name.Space = cmp.Or(token.Name.Space, svgSpace)
			if len(open) == 0 && token.Name != (xml.Name{Space: svgSpace, Local: "svg"}) || len(open) == maxSVGDepth {
				return drawing, errDamaged
			}
			if len(open) == 0 {
				drawing.width, drawing.height = sizeOfSVG(token)
			}
			if !isDrawn(token) {
				err = reader.Skip()
				break
			}
			writeStart(&out, token, len(open) == 0 || open[len(open)-1].Space != token.Name.Space, len(open) == 0)
			open = append(open, token.Name)
		case xml.EndElement:
			fmt.Fprintf(&out, "</%s>", token.Name.Local)
			if open = open[:len(open)-1]; len(open) == 0 {
				drawing.data = out.Bytes()
				return drawing, nil
			}
		case xml.CharData:
			if len(open) > 0 && open[len(open)-1].Local == "style" {
				token = outsideStyle.ReplaceAll(token, []byte("removed("))
			}
			if len(open) > 0 {
				out.WriteString(xmlEscaper.Replace(string(token)))
			}
		}
		if err != nil || out.Len() > 2*len(data)+headBytes {
			return drawing, errDamaged
		}
	}
}

func isDrawn(element xml.StartElement) bool {
	name := element.Name
	animates := strings.ToLower(attributeOf(element, "attributeName"))
	return (name.Space == svgSpace || name.Space == "http://www.w3.org/1999/xhtml") &&
		(slices.Contains(svgElements, name.Local) || filterPrimitive.MatchString(name.Local)) &&
		!strings.Contains(animates, "href") && !strings.HasPrefix(animates, "on")
}

func writeStart(out io.Writer, element xml.StartElement, changesSpace, isRoot bool) {
	const linkSpace = "http://www.w3.org/1999/xlink"
	fmt.Fprint(out, "<", element.Name.Local)
	if changesSpace {
		fmt.Fprintf(out, ` xmlns="%s"`, element.Name.Space)
	}
	if isRoot {
		fmt.Fprintf(out, ` xmlns:xlink="%s"`, linkSpace)
	}
	prefixes := map[string]string{"": "", linkSpace: "xlink:", "http://www.w3.org/XML/1998/namespace": "xml:"}
	for _, a := range element.Attr {
		prefix, isKnown := prefixes[a.Name.Space]
		// A diagram editor keeps its whole source in content.
		name := strings.ToLower(a.Name.Local)
		if isKnown && !strings.HasPrefix(name, "on") &&
			!slices.Contains([]string{"xmlns", "base", "content", "ping"}, name) &&
			(name != "href" || ownReference.MatchString(a.Value)) && !outsideStyle.MatchString(a.Value) {
			fmt.Fprintf(out, ` %s%s="%s"`, prefix, a.Name.Local, xmlEscaper.Replace(a.Value))
		}
	}
	fmt.Fprint(out, ">")
}

func attributeOf(element xml.StartElement, name string) string {
	if at := slices.IndexFunc(element.Attr, func(a xml.Attr) bool { return a.Name == xml.Name{Local: name} }); at >= 0 {
		return element.Attr[at].Value
	}
	return ""
}

// sizeOfSVG falls back on the view box, and then on the size that browsers give a drawing without one.
func sizeOfSVG(root xml.StartElement) (width, height int) {
	pixels := func(length string) float64 {
		parts := append(svgLength.FindStringSubmatch(length), "", "", "")
		amount, _ := strconv.ParseFloat(parts[1], 64) // anything else is no size
		return amount * pixelsInUnit[parts[2]]
	}
	box := append(strings.Fields(strings.ReplaceAll(attributeOf(root, "viewBox"), ",", " ")), "", "", "", "")
	boxWidth, boxHeight := cmp.Or(pixels(box[2]), 300), cmp.Or(pixels(box[3]), 150)
	across, down := pixels(attributeOf(root, "width")), pixels(attributeOf(root, "height"))
	across = cmp.Or(across, down*boxWidth/boxHeight, boxWidth)
	down = cmp.Or(down, across*boxHeight/boxWidth)
	whole := func(side float64) int { return int(min(maxSide, max(1, math.Round(side)))) }
	return whole(across), whole(down)
}
