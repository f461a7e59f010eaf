package foreign

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

var (
	hidingStyle = regexp.MustCompile(`(?i)(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse))`)
	voidTags    = Set("area base br col embed hr img input link meta param source track wbr")
	// unshownTags hold nothing that an article would show.
	unshownTags = Set("script style svg iframe")
	pixelSizes  = Set("0 1 0px 1px")
)

// HidesContent reports whether HTML has words or media in an element that a browser does not show.
func HidesContent(text string) bool {
	tokens := Tokenize(text)
	for i := 0; i < len(tokens); i++ {
		if !tokens[i].isHidden() {
			continue
		}
		element := tokens[i:].Element()
		if len(element) == 1 && !voidTags[element[0].Data] { // never closed, so it may reach to the end
			element = tokens[i:]
		}
		if element.hasContent() {
			return true
		}
		i += len(element) - 1
	}
	return false
}

func (t Token) isHidden() bool {
	return t.IsStart() && slices.ContainsFunc(t.Attr, func(a html.Attribute) bool {
		return a.Key == "hidden" && a.Val != "until-found" || a.Key == "style" && hidingStyle.MatchString(a.Val)
	})
}

// hasContent does not count the pixels by which advertisers count readers.
func (ts Tokens) hasContent() bool {
	for i := 0; i < len(ts); i++ {
		switch t := ts[i]; {
		case t.IsStart() && unshownTags[t.Data]:
			i += len(ts[i:].Element()) - 1
		case t.Type == html.TextToken && strings.TrimSpace(t.Data) != "",
			t.Is("img") && !pixelSizes[t.Get("width")], t.Is("video"), t.Is("audio"):
			return true
		}
	}
	return false
}
