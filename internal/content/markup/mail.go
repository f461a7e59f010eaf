package markup

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"example.com/redink/internal/blog"
)

// MailWidth is the width of a letter's text, in pixels.
const MailWidth = 560

// MailOptions tells ForMail about the world outside the article.
type MailOptions struct {
	Base     *url.URL // against which addresses are made absolute
	Article  string   // its address, or "" if it has no page
	Files    map[string]blog.Media
	Cards    map[string]blog.Card
	PlayIcon string
}

// mailed is a block whose form in mail is not that in feeds.
type mailed interface {
	forMail(m MailOptions, n *html.Node)
}

// ForMail readies a body for a mail reader, but for Localize. It leaves only elements that Outlook knows, and classes
// that start with m-.
func ForMail(clean string, m MailOptions) (string, error) {
	doc, err := parse(clean)
	if err != nil {
		return "", err
	}
	markDirections(doc.body, clean)
	for _, n := range slices.Collect(doc.body.Descendants()) {
		switch b := blockOf(n).(type) {
		case mailed:
			b.forMail(m, n)
		case block:
			b.forFeed(n)
		}
	}
	for _, n := range slices.Collect(doc.body.Descendants()) {
		if n.Type == html.ElementNode && n.Parent != nil {
			m.simplify(n)
		}
	}
	for n := range doc.body.Descendants() {
		m.trimAttributes(n)
	}
	return serialize(doc.body), nil
}

// mailElements gives the nearest element that every mail reader knows, with its class.
var mailElements = map[string][2]string{
	"figure": {"div", "m-figure"}, "figcaption": {"p", "m-caption"}, "details": {"div", "m-box"},
	"summary": {"p", "m-label"}, "aside": {"div"}, "section": {"div"}, "header": {"div"}, "footer": {"div"},
	"picture": {"span"}, "mark": {"span", "m-mark"}, "h1": {"h2"}, "time": {"span"}, "bdi": {"span"},
}

func (m MailOptions) simplify(n *html.Node) {
	if plainer, isNew := mailElements[n.Data]; isNew {
		n.Data = plainer[0]
		addClass(n, plainer[1])
	}
	switch {
	case n.Data == "img" && !hasClass(n, "m-icon"):
		m.fitPicture(n)
	case n.Data == "iframe":
		from, _ := providerOf(attr(n, "src"))
		m.replacePlayer(n, attr(n, "src"), "", textNode(cmp.Or(attr(n, "title"), from.name)), hostOf(attr(n, "src")))
	case n.Data == "audio" || n.Data == "video":
		title := label(map[string]string{"audio": "letter.listen", "video": "letter.watch"}[n.Data])
		m.replacePlayer(n, cmp.Or(m.Article, recordingURL(n)), attr(n, "poster"), title, "")
	case n.Data == "input":
		replaceNode(n, textNode(map[bool]string{true: "☑", false: "☐"}[hasAttr(n, "checked")]))
	case n.Data == "source" || n.Data == "track" || n.Data == "wbr" || isMarked(n, "a", "footnote-backref"):
		replaceNode(n, nil)
	case n.Data == "a" && strings.HasPrefix(attr(n, "href"), "#") && (m.Article == "" || hasClass(n, "footnote-ref")):
		n.Data = "span" // few mail readers follow a link within a message
	case n.Data == "table" && attr(n, "role") != "presentation":
		addClass(n, "m-table")
	case isMarked(n, "div", "footnotes"):
		addClass(n, "m-notes")
	}
}

func addClass(n *html.Node, class string) {
	setWords(n, "class", strings.Fields(attr(n, "class")+" "+class))
}

var mailAttributes = setOf("align alt cellpadding cellspacing colspan dir lang role rowspan start width height " +
	"data-label data-name")

func (m MailOptions) trimAttributes(n *html.Node) {
	var kept []html.Attribute
	for _, a := range n.Attr {
		switch {
		case a.Key == "src" || a.Key == "href" && n.Data == "a":
			if absolute, err := m.Base.Parse(a.Val); err == nil {
				kept = append(kept, html.Attribute{Key: a.Key, Val: absolute.String()})
			}
		case a.Key == "class":
			classes := slices.DeleteFunc(strings.Fields(strings.ReplaceAll(a.Val, "align-", "m-")), func(class string) bool {
				return !strings.HasPrefix(class, "m-")
			})
			if len(classes) > 0 {
				kept = append(kept, html.Attribute{Key: a.Key, Val: strings.Join(classes, " ")})
			}
		case mailAttributes[a.Key]:
			kept = append(kept, a)
		}
	}
	n.Attr = kept
}

// MailPicture chooses the copy of a picture that suits mail, where WebP is not safe, and the width to show it at.
// The width of a picture on another site is unknown.
func MailPicture(src string, file blog.Media) (copyURL string, width int) {
	name := file.Name
	isWebP := file.Type == "image/webp"
	for _, copyWidth := range file.Widths {
		if isSharp := copyWidth >= 2*MailWidth; isSharp || isWebP {
			if name = file.CopyName(copyWidth); isSharp {
				break
			}
		}
	}
	return strings.TrimSuffix(src, file.Name) + name, min(file.Width, MailWidth)
}

func (m MailOptions) fitPicture(n *html.Node) {
	src := attr(n, "src")
	if path.Ext(src) == ".svg" { // Gmail and Outlook show none
		words := withText(newElement("span"), cmp.Or(attr(n, "alt"), path.Base(src)))
		if !isInside(n, "a") {
			words.Data, words.Attr = "a", []html.Attribute{{Key: "href", Val: src}}
		}
		replaceNode(n, words)
		return
	}
	src, width := MailPicture(src, m.Files[blog.UploadName(src)])
	if own, _ := strconv.Atoi(attr(n, "width")); own > 0 {
		width = min(own, MailWidth)
	}
	n.Attr = []html.Attribute{{Key: "src", Val: src}, {Key: "alt", Val: attr(n, "alt")}}
	if width > 0 { // Outlook heeds only the attribute
		setAttr(n, "width", strconv.Itoa(width))
	}
}

// layoutTable is one row of cells, which is how a box keeps its shape in Outlook.
func layoutTable(class string, cells ...*html.Node) *html.Node {
	table := newElement("table", "class", class, "role", "presentation", "cellpadding", "0", "cellspacing", "0")
	return with(table, with(newElement("tbody"), with(newElement("tr"), cells...)))
}

// linkBox is the cell of a card: a title that links, and lesser lines.
func linkBox(rawURL string, title *html.Node, lines ...string) *html.Node {
	cell := with(newElement("td", "class", "m-cell"), with(newElement("a", "href", rawURL, "class", "m-title"), title))
	for _, line := range lines {
		if line != "" {
			cell.AppendChild(withText(newElement("div", "class", "m-small"), line))
		}
	}
	return cell
}

func (m MailOptions) replacePlayer(n *html.Node, rawURL, picture string, title *html.Node, provider string) {
	if picture != "" {
		image := newElement("img", "src", picture, "alt", "", "width", strconv.Itoa(MailWidth))
		n.Parent.InsertBefore(with(newElement("div", "class", "m-still"), with(newElement("a", "href", rawURL), image)), n)
		m.fitPicture(image)
	}
	icon := newElement("img", "src", m.PlayIcon, "alt", "▶", "width", "44", "height", "44", "class", "m-icon")
	play := with(newElement("td", "class", "m-play", "width", "44"), with(newElement("a", "href", rawURL), icon))
	replaceNode(n, layoutTable("m-card", play, linkBox(rawURL, title, provider)))
}

// linkToArticle follows the source of something that only a browser can draw.
func (m MailOptions) linkToArticle(n *html.Node, words string) {
	if m.Article != "" {
		addClass(n, "m-drawn")
		link := with(newElement("a", "href", m.Article), label(words))
		n.Parent.InsertBefore(with(newElement("p", "class", "m-source"), link), n.NextSibling)
	}
}
