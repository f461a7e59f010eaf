package markup

import (
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"
)

const (
	// idPrefix moves an article's id out of the way of the page's own.
	idPrefix     = "article-"
	maxSlugRunes = 80
)

func belongsToPage(id string) bool {
	return id == "comments" || id == "main" || strings.HasPrefix(id, "rd-") || strings.HasPrefix(id, "comment-")
}

// idSet holds the ids in use, each with the last number that was tried after it.
type idSet map[string]int

// claim returns an id like wanted that neither the page nor the article uses.
func (s idSet) claim(wanted string) string {
	// "comment" and "rd" are free, but a number after them is not.
	if belongsToPage(wanted) || s[wanted] > 0 && belongsToPage(wanted+"-") {
		wanted = idPrefix + wanted
	}
	id := wanted
	for s[id] > 0 {
		s[wanted]++
		id = wanted + "-" + strconv.Itoa(s[wanted])
	}
	s[id] = 1
	return id
}

// settleIDs drops repeated ids, and renames those that the page uses along with the links to them.
func settleIDs(body *html.Node, log *removalLog) {
	used := idSet{}
	var colliding, links []*html.Node
	for n := range body.Descendants() {
		if strings.HasPrefix(attr(n, "href"), "#") {
			links = append(links, n)
		}
		switch id := attr(n, "id"); {
		case id == "":
		case used[id] > 0:
			deleteAttr(n, "id")
			log.add(RemovedAttribute, "id")
		default:
			used[id] = 1
			if belongsToPage(id) {
				colliding = append(colliding, n)
			}
		}
	}
	renamed := map[string]string{}
	for _, n := range colliding {
		id := attr(n, "id")
		renamed[id] = used.claim(id)
		setAttr(n, "id", renamed[id])
	}
	for _, link := range links {
		target := attr(link, "href")[1:]
		if decoded, err := url.PathUnescape(target); err == nil && renamed[target] == "" {
			target = decoded
		}
		if id := renamed[target]; id != "" {
			setAttr(link, "href", "#"+id)
		}
	}
}

// slug makes an id from a heading's words, in any script.
func slug(text string) string {
	text = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(truncate(text, maxSlugRunes)))
	words := strings.FieldsFunc(text, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
	})
	if len(words) == 0 {
		return "section"
	}
	return strings.Join(words, "-")
}
