package wordpress

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"example.com/redink/internal/transfer/foreign"
)

const contents = `<p class="rd-toc">[toc]</p>`

// blockFor is our block for an element that WordPress or its style sheet made one of, or nothing.
func blockFor(el foreign.Tokens) string {
	if len(el) < 3 {
		return ""
	}
	switch t := el[0]; {
	case loneURL(el) != "":
		return foreign.Embed(loneURL(el))
	case t.Is(".wp-block-gallery"):
		return galleryBlock(el)
	case t.Is("figure") && t.Is(".wp-block-pullquote"):
		return foreign.Wrap("blockquote", el.Find("blockquote").Inner().HTML(), "class", "rd-pull")
	case t.Is(".wp-block-button"):
		return foreign.LinkBlock("rd-button "+t.Get("class"), el.Find("a").Get("href"), strings.TrimSpace(el.Text()), "")
	case t.Is(".wp-block-file"):
		return foreign.LinkBlock("rd-file", el.Find("a").Get("href"), el.Find("a").Text(), "")
	case t.Is(".wp-block-table-of-contents"):
		return contents
	}
	return ""
}

// loneURL is the address that a paragraph or an embed block holds with nothing else.
func loneURL(el foreign.Tokens) string {
	if len(el) != 3 || el[1].Type != html.TextToken ||
		!slices.ContainsFunc([]string{"p", ".wp-block-embed__wrapper", ".wp-block-embed"}, el[0].Is) {
		return ""
	}
	return bareURL.FindString(unescapeCode.Replace(strings.TrimSpace(el[1].Raw)))
}

// galleryBlock reads every form that the block has had: a list of figures, and a figure of them.
func galleryBlock(el foreign.Tokens) string {
	var figures []string
	caption, width := "", ""
	for i := 1; i < len(el); i++ {
		switch inner := el[i:].Element(); {
		case el[i].Is("figure"):
			figures, i = append(figures, foreign.Wrap("figure", inner.Inner().HTML())), i+len(inner)-1
		case el[i].Is("figcaption"):
			caption, i = inner.Inner().HTML(), i+len(inner)-1
		}
	}
	if el[0].Is(".alignwide") {
		width = "rd-wide"
	} else if el[0].Is(".alignfull") {
		width = "rd-full"
	}
	if len(figures) == 0 {
		return ""
	}
	return foreign.Gallery(figures, width, caption)
}
