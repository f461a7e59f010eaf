package markup

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"golang.org/x/net/html"

	"example.com/redink/internal/blog"
)

// card is a link alone in <p class="rd-card">. If the link has words of its own, they are the card's title, and its
// title attribute is the description. The rest comes from the page that it leads to.
type card struct{ plain }

var (
	webURL = regexp.MustCompile(`^https?://\S+$`)
	// socialPost matches a post on X, Bluesky or any Mastodon server.
	socialPost = regexp.MustCompile(`^https://(?:(?:\w+\.)?(?:x|twitter)\.com/\w+/status/\d+|` +
		`bsky\.app/profile/[^/]+/post/\w+|[^/]+/@[\w@.-]+/\d{6,})(?:[/?#]|$)`)
)

func (card) matches(n *html.Node) bool { return isLinkBlock(n, "rd-card") }
func (card) classes() string           { return "rd-card" }

func (card) syntax() []parser.Option { return oneLiner{triggers: "h", read: readLoneURL}.syntax() }

// readLoneURL leaves an address as a link in a list, a quotation or a footnote, and in a sentence that was wrapped.
func readLoneURL(parent ast.Node, line, before, after string) ast.Node {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	startsSentence := before == "" || (strings.ContainsRune(".:!?", last) || isEastAsian(last)) &&
		!strings.HasSuffix(before, "]:")
	endsSentence := webURL.MatchString(after) || !unicode.IsLower(next) && !strings.ContainsRune(",.;)、。）", next)
	isInFlow := parent.Kind() == ast.KindDocument || parent.Kind() == tagKind
	if !isInFlow || !startsSentence || !endsSentence || !isLoneURL(line) {
		return nil
	}
	if kind := uploadKind(line); kind == "audio" || kind == "video" {
		return newPlayer(kind, line, nil)
	}
	return newTag("p", "class", classForURL(line)).with(newTag("a", "href", line).with(literal(line)))
}

func isLoneURL(line string) bool {
	return webURL.MatchString(line) && urlLength([]byte(line)) == len(strings.TrimRight(line, "_"))
}

func classForURL(rawURL string) string {
	switch {
	case uploadKind(rawURL) == "document":
		return "rd-file"
	case IsEmbed(rawURL):
		return "rd-embed"
	}
	return "rd-card"
}

func (card) read(c *conversion, n ast.Node) ast.Node { return readLinkBlock(c, n, "rd-card") }
func (card) write(w *writer, n *html.Node) string    { return writeLoneURL(w, n) }

func writeLoneURL(w *writer, paragraph *html.Node) string {
	link := soleChild(paragraph)
	rawURL := attr(link, "href")
	if ownWords(link) == "" && len(link.Attr) == 1 && isLoneURL(rawURL) &&
		attr(paragraph, "class") == classForURL(rawURL) &&
		!isInside(paragraph, "li", "blockquote", "aside") {
		return rawURL
	}
	return writeLinkBlock(w, paragraph)
}

// ownWords is the text of a link, unless that only repeats its address.
func ownWords(link *html.Node) string {
	if words := textOf(link); words != attr(link, "href") {
		return words
	}
	return ""
}

// CardURLs lists the addresses of a body's cards and embeds, for which Render will ask.
func CardURLs(clean string) (urls []string) {
	if !strings.Contains(clean, "rd-card") && !strings.Contains(clean, "rd-embed") {
		return nil
	}
	doc, err := parse(clean)
	if err != nil {
		return nil
	}
	for n := range doc.body.Descendants() {
		if (card{}).matches(n) || (embed{}).matches(n) {
			urls = append(urls, attr(soleChild(n), "href"))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(urls)))
}

func (r *renderer) cardOf(link *html.Node) blog.Card {
	found := r.opts.Cards[attr(link, "href")]
	found.Title, found.Description = cmp.Or(ownWords(link), found.Title), cmp.Or(attr(link, "title"), found.Description)
	return found
}

// forFeed writes out the description, which a feed reader would show only on hover.
func (card) forFeed(n *html.Node) {
	if link := soleChild(n); attr(link, "title") != "" {
		with(n, newElement("br"), textNode(attr(link, "title")))
		deleteAttr(link, "title")
	}
}

func (card) forMail(m MailOptions, n *html.Node) {
	link := soleChild(n)
	found, rawURL := (&renderer{opts: RenderOptions{Cards: m.Cards}}).cardOf(link), attr(link, "href")
	if found.Title != "" {
		site := cmp.Or(found.Site, strings.TrimPrefix(hostOf(rawURL), "www."))
		replaceNode(n, layoutTable("m-card", linkBox(rawURL, textNode(found.Title), found.Description, site)))
	}
}

func (card) render(r *renderer, n *html.Node) {
	link := soleChild(n)
	found, rawURL := r.cardOf(link), attr(link, "href")
	if found.Title == "" {
		setAttr(n, "class", "rd-plain-link")
		return
	}
	if socialPost.MatchString(rawURL) {
		setAttr(n, "class", attr(n, "class")+" rd-post")
	}
	deleteAttr(link, "title")
	setText(link, "")
	with(link, cardPicture(found), with(newElement("span", "dir", "auto"),
		cardLine("strong", found.Title), cardLine("span", found.Description),
		cardLine("small", cmp.Or(found.Site, strings.TrimPrefix(hostOf(rawURL), "www.")))))
}

func cardLine(name, text string) *html.Node {
	if text == "" {
		return nil
	}
	return withText(newElement(name), text+" ") // The space parts the lines in the link's spoken name.
}

func cardPicture(found blog.Card) *html.Node {
	if found.Picture.URL == "" {
		return nil
	}
	picture := newElement("img", "src", found.Picture.URL, "alt", "", "loading", "lazy", "decoding", "async")
	if found.Picture.Srcset != "" {
		setAttr(picture, "srcset", found.Picture.Srcset)
		setAttr(picture, "sizes", "200px")
	}
	if found.Picture.Width > 0 {
		setAttr(picture, "width", strconv.Itoa(found.Picture.Width))
		setAttr(picture, "height", strconv.Itoa(found.Picture.Height))
	}
	return picture
}
