package markup

import (
	"strconv"
	"strings"
)

// ForList readies a rendering to share a page with others. Its ids get the article's own prefix, and unless it comes
// first its pictures wait until they are near.
func ForList(rendered string, articleID int64, isFirst bool) string {
	doc, err := parse(rendered)
	if err != nil {
		return rendered
	}
	prefix := "rd-" + strconv.FormatInt(articleID, 10) + "-"
	for n := range doc.body.Descendants() {
		for i, a := range n.Attr {
			if id, isLocal := strings.CutPrefix(a.Val, "#"); a.Key == "href" && isLocal {
				n.Attr[i].Val = "#" + prefix + id
			} else if a.Key == "id" || a.Key == "aria-labelledby" {
				n.Attr[i].Val = prefix + a.Val
			}
		}
		if isElement(n, "img") && !isFirst {
			setAttr(n, "loading", "lazy")
		}
	}
	return serialize(doc.body)
}
