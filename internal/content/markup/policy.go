package markup

import (
	"regexp"
	"sync"

	"github.com/microcosm-cc/bluemonday"
)

// The allow-list. The cleaner reads it to tell the author what goes, and bluemonday enforces it.

// attrRules gives the pattern that each attribute's value must match; nil takes any value.
type attrRules map[string]*regexp.Regexp

var (
	number = regexp.MustCompile(`^\d{1,5}$`)
	signed = regexp.MustCompile(`^-?\d{1,9}$`)
	locale = regexp.MustCompile(`^[a-zA-Z]{1,8}(?:[-_][a-zA-Z0-9]{1,8})*$`)

	allowedElements = setOf(`a abbr address aside audio b bdi bdo blockquote br caption cite code col colgroup dd del
		details dfn div dl dt em figcaption figure footer h1 h2 h3 h4 h5 h6 header hr i iframe img input ins kbd li mark
		ol p picture pre q rb rp rt rtc ruby s samp section small source span strong sub summary sup table tbody td
		tfoot th thead time tr track u ul var video wbr`)

	globalAttrs = attrRules{
		"aria-label": nil,
		"class":      regexp.MustCompile(`^[\w+#. -]+$`),
		"dir":        regexp.MustCompile(`^(?i:ltr|rtl|auto)$`),
		"id":         regexp.MustCompile(`^\S+$`),
		"lang":       locale,
		"role":       regexp.MustCompile(`^(?:doc-(?:noteref|backlink|endnotes?|footnote)|note)$`),
		"title":      nil,
	}

	elementAttrs = map[string]attrRules{
		"a": {"href": linkURL, "target": regexp.MustCompile(`^_blank$`), "rel": nil, "hreflang": locale,
			"download": nil},
		"audio":      {"src": mediaURL, "controls": nil, "loop": nil, "muted": nil},
		"blockquote": {"cite": linkURL},
		"col":        {"span": number},
		"colgroup":   {"span": number},
		"del":        {"cite": linkURL, "datetime": nil},
		"details":    {"open": nil},
		"iframe":     {"src": embedPattern(), "width": number, "height": number, "allowfullscreen": nil},
		"img":        {"src": imageURL, "srcset": nil, "sizes": nil, "alt": nil, "width": number, "height": number},
		"input":      {"type": regexp.MustCompile(`^(?i:checkbox)$`), "checked": nil, "disabled": nil},
		"ins":        {"cite": linkURL, "datetime": nil},
		"li":         {"value": signed},
		"ol":         {"start": signed, "reversed": nil, "type": regexp.MustCompile(`^[1aAiI]$`)},
		"pre":        {"data-marked": regexp.MustCompile(`^[\d,-]{1,500}$`), "data-first-line": number},
		"q":          {"cite": linkURL},
		"source": {"src": mediaURL, "srcset": nil, "sizes": nil, "type": nil, "media": nil, "width": number,
			"height": number},
		"td": {"colspan": number, "rowspan": number},
		"th": {"colspan": number, "rowspan": number, "abbr": nil,
			"scope": regexp.MustCompile(`^(?:row|col)(?:group)?$`)},
		"time":  {"datetime": nil},
		"track": {"src": mediaURL, "kind": nil, "srclang": locale, "label": nil, "default": nil},
		"video": {
			"src": mediaURL, "poster": mediaURL, "width": number, "height": number,
			"controls": nil, "loop": nil, "muted": nil, "playsinline": nil,
		},
	}

	// ownClass is one of the author's, for custom CSS.
	ownClass    = regexp.MustCompile(`^custom-[\w-]+$`)
	allowedRels = setOf("alternate author external license me nofollow noopener noreferrer sponsored tag ugc")
)

var allowedClasses = sync.OnceValue(func() map[string]bool {
	classes := "footnotes footnote-ref footnote-backref task-list-item contains-task-list"
	for _, b := range blocks {
		classes += " " + b.classes()
	}
	return setOf(classes)
})

// policy checks addresses by pattern, because bluemonday's own check percent-encodes Japanese and drops any with a
// space.
var policy = sync.OnceValue(func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	for name := range allowedElements {
		p.AllowNoAttrs().OnElements(name)
		for _, rules := range []attrRules{globalAttrs, elementAttrs[name]} {
			for key, pattern := range rules {
				p.AllowAttrs(key).Matching(pattern).OnElements(name)
			}
		}
	}
	return p
})

func ruleFor(element, key string) (pattern *regexp.Regexp, allowed bool) {
	if pattern, allowed = elementAttrs[element][key]; !allowed {
		pattern, allowed = globalAttrs[key]
	}
	return pattern, allowed
}
