package social

import (
	"cmp"
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"example.com/redink/internal/blog"
)

const (
	ellipsis = '…'
	// wordJoiner forbids a break, and draws nothing.
	wordJoiner = '\u2060'
	leading    = 1.3
)

// text is some words with a font for each character.
type text struct {
	runes    []rune
	phrases  []string // of Japanese or Chinese, within which a line does not break
	language language.Language
	faces    map[rune]*font.Face
}

// ResolveFace is for the shaper.
func (t *text) ResolveFace(r rune) *font.Face { return cmp.Or(t.faces[r], t.faces[ellipsis]) }

func (t *text) joined() []rune {
	if t.phrases == nil {
		return t.runes
	}
	var runes []rune
	for _, phrase := range t.phrases {
		for i, r := range phrase {
			if i > 0 && r != ' ' && !strings.HasSuffix(phrase[:i], " ") {
				runes = append(runes, wordJoiner)
			}
			runes = append(runes, r)
		}
	}
	return runes
}

// wrap breaks the text into lines, and reports whether they hold all of it.
func (t *text) wrap(size, width, mostLines int) ([]shaping.Line, bool) {
	var (
		segmenter shaping.Segmenter
		shaper    shaping.HarfbuzzShaper
		wrapper   shaping.LineWrapper
		runs      []shaping.Output
	)
	runes := t.joined()
	input := shaping.Input{Text: runes, RunEnd: len(runes), Direction: t.direction(), Size: fixed.I(size),
		Language: t.language}
	for _, run := range segmenter.Split(input, t) {
		runs = append(runs, shaper.Shape(run))
	}
	input.Text, input.RunEnd, input.Face = []rune{ellipsis}, 1, t.faces[ellipsis]
	config := shaping.WrapConfig{Direction: t.direction(), TruncateAfterLines: mostLines}.WithTruncator(&shaper, input)
	lines, cutOff := wrapper.WrapParagraph(config, width, runes, shaping.NewSliceIterator(runs))
	return lines, cutOff == 0
}

func (t *text) direction() di.Direction {
	if blog.Direction(string(t.runes)) == "rtl" {
		return di.DirectionRTL
	}
	return di.DirectionLTR
}

// draw writes the text in the first size at which it fits, in the middle of the box's height.
func (t *text) draw(canvas *image.RGBA, box image.Rectangle, sizes []int, colour color.Color) {
	var lines []shaping.Line
	var size int
	for _, size = range sizes {
		var fits bool
		if lines, fits = t.wrap(size, box.Dx(), int(float64(box.Dy())/(float64(size)*leading))); fits {
			break
		}
	}
	pen, lineHeight := vector.NewRasterizer(canvas.Rect.Dx(), canvas.Rect.Dy()), float32(size)*leading
	y := float32(box.Min.Y) + (float32(box.Dy())-lineHeight*float32(len(lines)))/2 + lineHeight/2 + 0.35*float32(size)
	for _, line := range lines {
		slices.SortFunc(line, func(a, b shaping.Output) int { return cmp.Compare(a.VisualIndex, b.VisualIndex) })
		x := fixed.I(box.Min.X)
		if t.direction() == di.DirectionRTL {
			x = fixed.I(box.Max.X)
			for _, run := range line {
				x -= run.Advance
			}
		}
		for _, run := range line {
			for _, glyph := range run.Glyphs {
				outline, _ := run.Face.GlyphData(glyph.GlyphID).(font.GlyphOutline) // a space has none
				trace(pen, outline, float32(x+glyph.XOffset)/64, y-float32(glyph.YOffset)/64,
					float32(size)/float32(run.Face.Upem()))
				x += glyph.Advance
			}
		}
		y += lineHeight
	}
	pen.Draw(canvas, canvas.Rect, image.NewUniform(colour), image.Point{})
}

func trace(pen *vector.Rasterizer, outline font.GlyphOutline, x, y, scale float32) {
	for _, segment := range outline.Segments {
		var p [3]struct{ x, y float32 }
		for i, point := range segment.Args {
			p[i].x, p[i].y = x+point.X*scale, y-point.Y*scale
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			pen.ClosePath()
			pen.MoveTo(p[0].x, p[0].y)
		case opentype.SegmentOpLineTo:
			pen.LineTo(p[0].x, p[0].y)
		case opentype.SegmentOpQuadTo:
			pen.QuadTo(p[0].x, p[0].y, p[1].x, p[1].y)
		case opentype.SegmentOpCubeTo:
			pen.CubeTo(p[0].x, p[0].y, p[1].x, p[1].y, p[2].x, p[2].y)
		}
	}
	pen.ClosePath()
}
