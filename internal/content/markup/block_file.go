package markup

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"

	"example.com/redink/internal/blog"
)

// uploadKind is the kind of the upload at an address, or "" if there is none.
func uploadKind(rawURL string) string {
	if name := blog.UploadName(rawURL); name != "" {
		return blog.KindOfName(name)
	}
	return ""
}

// download is a link alone in <p class="rd-file">. In Markdown a link to an upload needs no class.
type download struct{ plain }

func (download) matches(n *html.Node) bool { return isLinkBlock(n, "rd-file") }
func (download) classes() string           { return "rd-file" }

func (download) read(c *conversion, n ast.Node) ast.Node {
	if link := loneLink(c, n); link != nil && link.Attributes() == nil &&
		uploadKind(string(link.Destination)) == "document" {
		return newTag("p", "class", "rd-file").with(link)
	}
	return readLinkBlock(c, n, "rd-file")
}

func (download) write(w *writer, n *html.Node) string {
	if attr(n, "class") == "rd-file" && uploadKind(attr(soleChild(n), "href")) == "document" {
		return w.inline(n)
	}
	return writeLinkBlock(w, n)
}

func describeFile(rawURL, title string, size int64) (name, facts string) {
	name = cmp.Or(title, path.Base(rawURL))
	facts = strings.ToUpper(strings.TrimPrefix(cmp.Or(path.Ext(name), path.Ext(rawURL)), "."))
	if size > 0 {
		facts += " · " + formatSize(size)
	}
	return name, facts
}

func (download) forMail(m MailOptions, n *html.Node) {
	link := soleChild(n)
	rawURL, _, _ := strings.Cut(attr(link, "href"), "?")
	file := m.Files[blog.UploadName(rawURL)]
	name, facts := describeFile(rawURL, file.Title, file.Size)
	title := textNode(cmp.Or(ownWords(link), name))
	replaceNode(n, layoutTable("m-card", linkBox(attr(link, "href"), title, attr(link, "title"), facts)))
}

func (download) render(r *renderer, n *html.Node) {
	link := soleChild(n)
	rawURL, _, _ := strings.Cut(attr(link, "href"), "?")
	file := r.opts.file(rawURL)
	name, facts := describeFile(rawURL, file.Title, file.Size)
	if file.Size > 0 {
		setAttr(link, "download", name)
	}
	lines := with(newElement("span", "dir", "auto"), cardLine("strong", cmp.Or(ownWords(link), name)),
		cardLine("span", attr(link, "title")), cardLine("small", facts))
	deleteAttr(link, "title")
	setText(link, "")
	link.AppendChild(lines)
}

func formatSize(bytes int64) string {
	if kilobytes := (bytes + 1023) >> 10; kilobytes < 1000 {
		return fmt.Sprint(kilobytes, " KB")
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/(1<<20))
}

// player is an audio or a video element in a figure. In Markdown it is a link, whose words are the caption.
type player struct{ plain }

func (player) matches(n *html.Node) bool {
	return n.Data == "figure" && (childNamed(n, "audio") != nil || childNamed(n, "video") != nil)
}

func newPlayer(kind, rawURL string, caption []ast.Node, classes ...string) *tag {
	figure := newTag("figure", "class", strings.Join(classes, " ")).
		with(newTag(kind, "src", rawURL, "controls", "controls"))
	if len(caption) == 0 {
		return figure
	}
	return figure.with(newTag("figcaption").with(caption...))
}

func (player) read(c *conversion, n ast.Node) ast.Node {
	link := loneLink(c, n)
	if link == nil {
		return nil
	}
	rawURL, classes := unescaped(link.Destination), classesOf(link)
	for _, kind := range []string{"audio", "video"} {
		if uploadKind(rawURL) == kind || slices.Contains(classes, "rd-"+kind) {
			others := slices.DeleteFunc(classes, func(class string) bool { return class == "rd-"+kind })
			return newPlayer(kind, rawURL, childrenOf(link), others...)
		}
	}
	return nil
}

func (player) write(w *writer, n *html.Node) string {
	recording := cmp.Or(childNamed(n, "audio"), childNamed(n, "video"))
	rawURL, kind := attr(recording, "src"), recording.Data
	if uploadKind(rawURL) == kind {
		kind = ""
	}
	return "[" + w.inline(childNamed(n, "figcaption")) + "](" + writeURL(rawURL) + ")" +
		writeClasses(kind, attr(n, "class"))
}

// forFeed adds a link, for the feed readers that strip players.
func (player) forFeed(n *html.Node) {
	if rawURL := recordingURL(cmp.Or(childNamed(n, "audio"), childNamed(n, "video"))); rawURL != "" {
		link := with(newElement("a", "href", rawURL), label("block.download"))
		n.Parent.InsertBefore(with(newElement("p"), link), n.NextSibling)
	}
}

// forMail leaves it to the rule for every audio and video element.
func (player) forMail(MailOptions, *html.Node) {}

func recordingURL(recording *html.Node) string {
	if source := childNamed(recording, "source"); source != nil && !hasAttr(recording, "src") {
		return attr(source, "src")
	}
	return attr(recording, "src")
}
