package markup

import (
	"fmt"
	"regexp"
	"strconv"

	"golang.org/x/net/html"

	"example.com/redink/internal/blog"
)

// A rendering says only what share of which room a picture takes, and its own width if that is a limit. How wide
// that room is depends on the theme.
var sizesMark = regexp.MustCompile(`(<img [^<]*?sizes=")rd-(column|gallery|wide|full) ([\d.]+) (\d+)"`)

func markSizes(image, holder *html.Node, share float64, ownWidth int) {
	room := "column"
	for _, wider := range []string{"gallery", "wide", "full"} {
		if hasClass(holder, "rd-"+wider) {
			room, ownWidth = wider, 0
		}
	}
	setAttr(image, "sizes", fmt.Sprintf("rd-%s %.2f %d", room, share, ownWidth))
}

// Fit tells a browser how wide the pictures of a rendering are in a theme.
func Fit(rendered string, widths blog.Widths) string {
	if !hasAttribute(rendered, " sizes", `="rd-`) {
		return rendered
	}
	rooms := map[string]int{"column": widths.Column, "gallery": widths.Gallery, "wide": widths.Wide}
	return sizesMark.ReplaceAllStringFunc(rendered, func(mark string) string {
		parts := sizesMark.FindStringSubmatch(mark)
		width := rooms[parts[2]]
		share, _ := strconv.ParseFloat(parts[3], 64) // the pattern has checked both
		if own, _ := strconv.Atoi(parts[4]); own > 0 {
			width = min(width, own)
		}
		return parts[1] + blog.Sizes(width, share) + `"`
	})
}
