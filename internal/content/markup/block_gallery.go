package markup

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"
)

// gallery is pictures in a <div class="rd-gallery">, which may also be rd-wide or rd-full.
type gallery struct{ plain }

func (gallery) matches(n *html.Node) bool { return isMarked(n, "div", "rd-gallery") }
func (gallery) classes() string           { return "rd-gallery" }

// read gives the gallery the classes of its pictures.
func (gallery) read(c *conversion, n ast.Node) ast.Node {
	lines := linesOf(c, n)
	if len(lines) < 2 || slices.ContainsFunc(lines, func(line ast.Node) bool { return line.Kind() != ast.KindImage }) {
		return nil
	}
	classes := []string{"rd-gallery"}
	for _, line := range lines {
		classes = append(classes, classesOf(line)...)
	}
	stored := newTag("div", "class", strings.Join(classes, " "))
	for _, line := range lines {
		stored.with(newFigure(c, line.(*ast.Image), nil))
	}
	return stored
}

func (gallery) write(w *writer, n *html.Node) string {
	var lines []string
	classes := strings.Replace(attr(n, "class"), "rd-gallery", "", 1)
	for figure := range n.ChildNodes() {
		if figure.Type == html.ElementNode {
			lines, classes = append(lines, writePicture(w, figure, classes)), ""
		}
	}
	return strings.Join(lines, "\n")
}

const (
	// rowShape is how many times wider than high a row should be: two landscapes, or four portraits.
	rowShape = 2.9
	// unknownShape is given to a picture on another site, which is then cropped to it.
	unknownShape = 1.5
	// rowHeight is so large that a row always has to shrink. Its pictures then shrink in proportion, to one height.
	rowHeight = 3000
)

type tile struct {
	figure, image *html.Node
	shape         float64
}

// render lays the pictures out once their sizes are known.
func (gallery) render(r *renderer, n *html.Node) {
	r.finally = append(r.finally, func() {
		for _, row := range splitIntoRows(tilesOf(n)) {
			holder, total := newElement("div", "class", "rd-row"), 0.0
			n.InsertBefore(holder, row[0].figure)
			for _, t := range row {
				total += t.shape
			}
			for _, t := range row {
				setAttr(t.image, "width", strconv.Itoa(int(math.Round(t.shape*rowHeight))))
				setAttr(t.image, "height", strconv.Itoa(rowHeight))
				if hasAttr(t.image, "srcset") {
					markSizes(t.image, n, t.shape/total, 0)
				}
				n.RemoveChild(t.figure)
				holder.AppendChild(t.figure)
			}
		}
	})
}

func tilesOf(gallery *html.Node) (tiles []tile) {
	for figure := range gallery.ChildNodes() {
		image := childNamed(figure, "img")
		if link := childNamed(figure, "a"); image == nil && link != nil {
			image = childNamed(link, "img")
		}
		if image == nil {
			continue
		}
		width, _ := strconv.ParseFloat(attr(image, "width"), 64) // Absent is zero.
		height, _ := strconv.ParseFloat(attr(image, "height"), 64)
		if width == 0 || height == 0 {
			width, height = unknownShape, 1
			setAttr(image, "class", strings.TrimSpace("rd-cropped "+attr(image, "class")))
		}
		tiles = append(tiles, tile{figure, image, width / height})
	}
	return tiles
}

// splitIntoRows makes rows that are all about as wide, so that the last is neither ragged nor huge.
func splitIntoRows(tiles []tile) (rows [][]tile) {
	left := 0.0
	for _, t := range tiles {
		left += t.shape
	}
	for len(tiles) > 0 {
		wanted, count, taken := left/max(1, math.Round(left/rowShape)), 1, tiles[0].shape
		for ; count < len(tiles) && (taken < 1 || taken+tiles[count].shape/2 <= wanted); count++ {
			taken += tiles[count].shape
		}
		if rest := tiles[count:]; len(rest) == 1 && rest[0].shape < 1 {
			count++
		}
		rows, tiles, left = append(rows, tiles[:count]), tiles[count:], left-taken
	}
	return rows
}
