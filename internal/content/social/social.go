// Package social draws the picture that stands for an article without one of its own, in previews on other sites.
package social

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"github.com/lucasb-eyer/go-colorful"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/theme"
)

// IconSize is the side of the square that the blog's icon takes.
const IconSize = 64

const (
	margin, barHeight = 84, 14
	nameSize          = 34
	// idleLife is how long the fonts are kept, which for Chinese or Japanese are tens of megabytes.
	idleLife = time.Minute
)

// titleSizes are tried in turn until the title fits.
var titleSizes = []int{84, 72, 60, 50, 42}

// Card is what a picture shows.
type Card struct {
	Title, Language, BlogName string
	Icon                      image.Image // a square of IconSize, or nil
	Colours                   theme.Palette
	Family                    theme.Family
}

// Painter draws one picture at a time.
type Painter struct {
	// IndexDir keeps the list of the system's fonts. If it is empty, only the blog's own are used.
	IndexDir string
	Log      *slog.Logger

	mu    sync.Mutex
	fonts *typesetter
	idle  *time.Timer
}

func (p *Painter) withFonts(work func(*typesetter)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.fonts == nil {
		p.fonts = newTypesetter(p.IndexDir, p.Log)
		p.idle = time.AfterFunc(idleLife, func() {
			p.mu.Lock()
			p.fonts = nil
			p.mu.Unlock()
			debug.FreeOSMemory()
		})
	}
	p.idle.Reset(idleLife)
	work(p.fonts)
}

// CanWrite reports whether some font has each character of the text.
func (p *Painter) CanWrite(text, language string, family theme.Family) (can bool) {
	p.withFonts(func(fonts *typesetter) { _, can = fonts.prepare(text, language, family) })
	return can
}

// Paint returns a PNG. A text that cannot be written is left out, and the blog's name then takes the title's place.
func (p *Painter) Paint(card Card) ([]byte, error) {
	colour := func(name string) color.Color {
		parsed, _ := colorful.Hex(card.Colours[name]) // a palette holds only colours
		return parsed
	}
	const width, height = blog.SocialWidth, blog.SocialHeight
	canvas := image.NewRGBA(image.Rect(0, 0, width, height))
	fill := func(area image.Rectangle, name string) {
		draw.Draw(canvas, area, image.NewUniform(colour(name)), image.Point{}, draw.Src)
	}
	fill(canvas.Rect, "paper")
	fill(image.Rect(0, height-barHeight, width, height), "accent")
	foot := image.Rect(margin, height-margin-IconSize+barHeight, width-margin, height-margin+barHeight)
	if card.Icon != nil {
		draw.Draw(canvas, card.Icon.Bounds().Add(foot.Min), card.Icon, image.Point{}, draw.Over)
		foot.Min.X += IconSize + 22
	} else {
		fill(image.Rect(margin, foot.Min.Y+22, margin+20, foot.Min.Y+42), "accent")
		foot.Min.X += 40
	}
	p.withFonts(func(fonts *typesetter) {
		title, _ := fonts.prepare(card.Title, card.Language, card.Family)
		name, _ := fonts.prepare(card.BlogName, card.Language, card.Family)
		if title != nil && name != nil {
			name.draw(canvas, foot, []int{nameSize}, colour("faded"))
		}
		if headline := cmp.Or(title, name); headline != nil {
			headline.draw(canvas, image.Rect(margin, 64, width-margin, foot.Min.Y-32), titleSizes, colour("ink"))
		}
	})
	var encoded bytes.Buffer
	err := png.Encode(&encoded, canvas)
	return encoded.Bytes(), err
}
