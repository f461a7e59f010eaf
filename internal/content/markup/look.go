package markup

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

const languagePrefix = "language-"

var (
	// On a box an alignment class floats or centres it; on a text block it aligns the text.
	boxElements = setOf("audio figure iframe img video")
	textBlocks  = setOf(`address aside blockquote caption dd details div dl dt figcaption footer h1 h2 h3 h4 h5 h6
		header li ol p pre section summary tbody td tfoot th thead tr ul`)
	alignments = setOf("left center right justify")

	alignClass    = regexp.MustCompile(`^(?:align-?|has-text-align-)(left|center|right|justify|none)$`)
	languageClass = regexp.MustCompile(`^lang(?:uage)?-(.+)$`)
	languageName  = regexp.MustCompile(`^[\w+#.-]{1,40}$`)
)

// look is what an element's class, align and style attributes ask for, in the terms that an article may keep.
type look struct {
	el, from *html.Node // the clean element and its original
	log      *removalLog

	classes       []string
	align         string
	language      string
	emphasis      []string // elements to put around the content
	regularWeight bool
}

func (l *look) readClasses(classes string) {
	lost := false
	for class := range strings.FieldsSeq(classes) {
		lost = !l.readClass(class) || lost
	}
	if lost {
		l.log.add(RemovedAttribute, "class")
	}
}

func (l *look) readClass(class string) bool {
	if m := alignClass.FindStringSubmatch(class); m != nil {
		return m[1] == "none" || l.setAlign(m[1])
	}
	if m := languageClass.FindStringSubmatch(class); m != nil {
		return l.setLanguage(m[1])
	}
	isAllowed := allowedClasses()[class] || ownClass.MatchString(class)
	if isAllowed && !slices.Contains(l.classes, class) {
		l.classes = append(l.classes, class)
	}
	return isAllowed
}

func (l *look) setAlign(side string) bool {
	ok := alignments[side] && (textBlocks[l.el.Data] || boxElements[l.el.Data] && side != "justify")
	if ok {
		l.align = side
	}
	return ok
}

func (l *look) setLanguage(name string) bool {
	ok := (l.el.Data == "pre" || l.el.Data == "code") && languageName.MatchString(name)
	if ok {
		l.language = name
	}
	return ok
}

func (l *look) writeClasses() {
	// A block's class comes first, which is where NeedsOf looks for it.
	rank := func(class string) int { return map[bool]int{true: 0, false: 1}[strings.HasPrefix(class, "rd-")] }
	classes := slices.SortedStableFunc(slices.Values(l.classes), func(a, b string) int { return rank(a) - rank(b) })
	if l.align != "" {
		classes = append(classes, "align-"+l.align)
	}
	if l.language != "" && l.el.Data == "code" {
		classes = append(classes, languagePrefix+l.language)
	}
	setWords(l.el, "class", classes)
}

// languageOf returns the language of a clean code element, if it has one.
func languageOf(code *html.Node) string {
	for class := range strings.FieldsSeq(attr(code, "class")) {
		if language, ok := strings.CutPrefix(class, languagePrefix); ok {
			return language
		}
	}
	return ""
}
