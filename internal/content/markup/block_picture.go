package markup

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"
)

const (
	// smallestPicture is the width under which an image is an icon or a badge.
	smallestPicture = 200
	// firstScreenRunes is about as much text as leaves room for an image on the first screen.
	firstScreenRunes = 600
)

// picture is an img in a figure, which may have a caption and the class rd-wide or rd-full.
// An image alone in a paragraph is shown in the same way.
type picture struct{ plain }

func (picture) matches(n *html.Node) bool { return n.Data == "figure" && childNamed(n, "img") != nil }
func (picture) classes() string           { return "rd-wide rd-full" }

func (picture) read(c *conversion, n ast.Node) ast.Node {
	if lines := linesOf(c, n); len(lines) == 1 {
		if image, isImage := lines[0].(*ast.Image); isImage && (len(image.Title) > 0 || image.Attributes() != nil) {
			return newFigure(c, image, classesOf(image))
		}
	}
	return nil
}

// newFigure makes an image's title its caption, which is Markdown too.
func newFigure(c *conversion, image *ast.Image, classes []string) *tag {
	classes = slices.DeleteFunc(classes, func(class string) bool { return class == "rd-column" })
	figure, caption := newTag("figure", "class", strings.Join(classes, " ")), string(image.Title)
	image.Title = nil
	image.RemoveAttributes()
	if figure.with(image); caption != "" {
		figure.with(newTag("figcaption").with(verbatim(c.inline(strings.ReplaceAll(caption, `\"`, `"`)))))
	}
	return figure
}

func (picture) write(w *writer, n *html.Node) string {
	classes := attr(n, "class")
	if childNamed(n, "figcaption") == nil {
		classes = cmp.Or(classes, "column")
	}
	return writePicture(w, n, classes)
}

var altEscaper = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "*", `\*`, "_", `\_`, "`", "\\`", "$", `\$`,
	"<", `\<`, "&", `\&`)

func writePicture(w *writer, figure *html.Node, classes string) string {
	image, caption := childNamed(figure, "img"), w.inline(childNamed(figure, "figcaption"))
	if image == nil {
		return ""
	}
	if caption != "" {
		caption = ` "` + strings.ReplaceAll(caption, `"`, `\"`) + `"`
	}
	return "![" + altEscaper.Replace(attr(image, "alt")) + "](" + writeURL(attr(image, "src")) + caption + ")" +
		writeClasses(classes)
}

func (r *renderer) image(n *html.Node) {
	known := r.opts.file(attr(n, "src"))
	describeImage(n, known)
	holder := n.Parent
	if holder.Data == "a" && holder.Parent != nil {
		holder = holder.Parent
	}
	if known.Srcset != "" {
		width, _ := strconv.Atoi(attr(n, "width")) // Absent is zero.
		setAttr(n, "srcset", known.Srcset)
		markSizes(n, holder, 1, width)
	}
	setAttr(n, "alt", attr(n, "alt"))
	setAttr(n, "decoding", "async")
	if r.pastImage || r.runesAbove > firstScreenRunes {
		setAttr(n, "loading", "lazy")
	}
	r.pastImage = true
	if src := attr(n, "src"); src != "" && !strings.HasPrefix(src, "data:") {
		r.FirstImage, r.Alts[src] = cmp.Or(r.FirstImage, src), cmp.Or(r.Alts[src], oneLine(attr(n, "alt")))
		if standsAlone(n) {
			r.LeadImage = cmp.Or(r.LeadImage, src)
			linkToFullSize(n, known)
		}
	}
}

// standsAlone tells a picture from an icon, an emoji or a row of badges.
func standsAlone(image *html.Node) bool {
	if width, err := strconv.Atoi(attr(image, "width")); err == nil && width < smallestPicture {
		return false
	}
	n := image
	if n.Parent.Data == "a" {
		n = n.Parent
	}
	isEdge := func(beside *html.Node, isLast bool) bool {
		switch {
		case beside == nil || beside.Type == html.ElementNode:
			return beside == nil || blockElements[beside.Data]
		case isLast:
			return strings.HasPrefix(beside.Data, "\n")
		}
		return strings.HasSuffix(beside.Data, "\n")
	}
	return n.Parent.Data == "figure" || n.Parent.Data != "picture" && isEdge(n.PrevSibling, false) &&
		isEdge(n.NextSibling, true)
}

// linkToFullSize makes the link that a script opens as a lightbox. A link that the author made to the same file serves.
func linkToFullSize(image *html.Node, known File) {
	link := image.Parent
	if !isInside(image, "a", "summary") {
		link = newElement("a", "href", attr(image, "src"))
		replaceNode(image, link)
		link.AppendChild(image)
	} else if attr(link, "href") != attr(image, "src") {
		return
	}
	setAttr(link, "class", strings.TrimSpace("rd-zoom "+attr(link, "class")))
	if known.Width > 0 {
		setAttr(link, "data-size", fmt.Sprint(known.Width, "x", known.Height))
	}
	if attr(image, "alt") == "" {
		link.AppendChild(spokenLabel("block.enlarge"))
	}
}

func describeImage(n *html.Node, known File) {
	if known.Src != "" {
		setAttr(n, "src", known.Src)
	}
	if known.Width == 0 || known.Height == 0 {
		return
	}
	width, _ := strconv.Atoi(attr(n, "width")) // Absent is zero.
	height, _ := strconv.Atoi(attr(n, "height"))
	switch {
	case width > 0:
		height = scale(known.Height, width, known.Width)
	case height > 0:
		width = scale(known.Width, height, known.Height)
	default:
		width, height = known.Width, known.Height
	}
	setAttr(n, "width", strconv.Itoa(width))
	setAttr(n, "height", strconv.Itoa(height))
}

// scale returns length × to ÷ from, rounded, and at least 1.
func scale(length, to, from int) int { return max(1, (length*to+from/2)/from) }

// captioned is a figure that gives any other block a caption, such as a gallery, an embed or a table.
type captioned struct{ plain }

func (captioned) matches(n *html.Node) bool { return n.Data == "figure" }
func (captioned) words() wordUse            { return summarised }

func (captioned) open(name string, caption text.Segment, _ []byte) *tag {
	if name != "figure" || caption.IsEmpty() {
		return nil
	}
	return newTag("figure").with(newTag("figcaption").withLine(caption))
}

// read moves the caption to the end.
func (captioned) read(_ *conversion, n ast.Node) ast.Node {
	if figure, isTag := n.(*tag); isTag && figure.name == "figure" && figure.fence > 0 {
		figure.with(figure.FirstChild())
	}
	return nil
}

func (captioned) write(w *writer, n *html.Node) string {
	caption, rest := w.split(n, "figcaption")
	return writeContainer("figure "+caption, rest)
}
