package markup

import (
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"
)

// toggle is stored as <details>.
type toggle struct{ plain }

func (toggle) matches(n *html.Node) bool { return n.Data == "details" }

func (toggle) open(name string, title text.Segment, _ []byte) *tag {
	switch {
	case name != "details":
		return nil
	case title.IsEmpty():
		return newTag("details")
	}
	return newTag("details").with(newTag("summary").withLine(title))
}

func (toggle) write(w *writer, n *html.Node) string {
	title, rest := w.split(n, "summary")
	return writeContainer("details "+title, rest)
}
