package admin

import (
	"slices"
	"strings"

	"github.com/a-h/templ"

	"example.com/redink/internal/content/markup"
)

// Difference is how one version of an article differs from another.
type Difference struct {
	Title         []markup.Piece
	Text          []markup.Piece
	Settings      []SettingChange
	MarkupDiffers bool
}

func (d Difference) hasEdits() bool {
	return slices.ContainsFunc(slices.Concat(d.Title, d.Text), func(p markup.Piece) bool { return p.Edit != markup.Kept })
}

// contextLines is how many unchanged lines stay on each side of a change.
const contextLines = 2

// pieces is written in Go because a template would put spaces between them.
func pieces(all []markup.Piece) templ.Component {
	var html strings.Builder
	for _, piece := range all {
		text := templ.EscapeString(piece.Text)
		switch lines := strings.Split(text, "\n"); {
		case piece.Edit == markup.Added:
			text = "<ins>" + text + "</ins>"
		case piece.Edit == markup.Deleted:
			text = "<del>" + text + "</del>"
		case len(lines) > 2*contextLines+1:
			text = strings.Join(lines[:contextLines], "\n") + `<span class="diff-gap">⋯</span>` +
				strings.Join(lines[len(lines)-contextLines:], "\n")
		}
		html.WriteString(strings.ReplaceAll(text, "\n", `<span class="diff-break">`+"\n</span>"))
	}
	return templ.Raw(html.String())
}
