package wordpress

import (
	"cmp"
	"html"
	"regexp"
	"strings"

	"example.com/redink/internal/transfer/foreign"
)

var (
	// shortcodeMark also finds the tags of code and comments, within which brackets are only brackets.
	shortcodeMark = regexp.MustCompile(
		`^(?:\[(/?)([a-zA-Z][\w-]*)([\s=/][^\[\]]*)?\]|<(/?)(?:pre|code|script)\b|<!--|(-->))`)
	shortcodeAttr = regexp.MustCompile(`([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))`)
	passwordAttr  = regexp.MustCompile(`(?i)\b(?:passwords?|pwd)\s*=`)
	anyURL        = regexp.MustCompile(`https?://[^\s"'<>|,]+`)
	unescapeCode  = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&quot;", `"`, "&#039;", "'", "&#91;", "[", "&#93;", "]",
		"&#038;", "&", "&amp;", "&")

	mediaCodes    = foreign.Set("audio video embed youtube vimeo")
	languageCodes = foreign.Set(
		"bash cpp csharp css diff html java javascript js perl php powershell python ruby shell sql xml")
	// restrictedCode names the shortcodes with which plugins keep text from some readers, beside those that say so.
	restrictedCode = regexp.MustCompile(`^(?:hide|hidden|reply|login|vip|erphpdown|access|s2if|members?|membership)$|` +
		`pay(?:$|[_-]|2|show|read|view|hide|content)|^(?:hide|vip|reply|login)(?:[_-]|2|show|view|content)|[_-]hide$|` +
		`^(?:ppwp|passster|codoc|wxshow|content_control|ihc-hide-content)$|restrict|protect|is[_-]member|` +
		`^(?:mepr[_-](?:show|hide|active|rule)|groups_member|um_show|memberful|mm_\w+_decision|wlm_|pmpro_member)`)
	// disabledAttr is how WPBakery, Divi, Flatsome and Avada switch off a part of a page.
	disabledAttr = regexp.MustCompile(`(?i)\s(?:(?:disable_element|disabled)\s*=\s*["']?(?:yes|on|true|1)\b|` +
		`disabled_on\s*=\s*["']?on\|on\|on|visibility\s*=\s*["']?hidden["'\s]|status\s*=\s*["']?draft\b)`)
	// plainCodes take no attributes, and so look like any word in brackets.
	plainCodes = foreign.Set(
		"archives playlist slideshow sitemap toc wpvideo googlemaps gist tweet instagram soundcloud latex polldaddy")
)

type shortcode struct {
	name, args string
	start, end int // of the opening mark
	closes     bool
	literal    int        // +1 where code or a comment starts, -1 where it ends
	closer     *shortcode // the next closing mark of its name
	isPaired   bool       // no other of its name opens before that
}

func findShortcodes(text string) []shortcode {
	var codes []shortcode
	for start := range len(text) {
		// Trying the pattern only where it can start is several times quicker than searching with it.
		if c := text[start]; c != '[' && c != '<' && c != '-' {
			continue
		}
		rest := text[start:]
		at := shortcodeMark.FindStringSubmatchIndex(rest)
		if at == nil || len(codes) > 0 && start < codes[len(codes)-1].end {
			continue
		}
		group := func(n int) string { return rest[max(at[2*n], 0):max(at[2*n+1], 0)] }
		code := shortcode{name: strings.ToLower(group(2)), args: group(3), start: start, end: start + at[1],
			closes: group(1) != ""}
		if code.name == "" {
			code.literal = 1
			if group(4)+group(5) != "" {
				code.literal = -1
			}
		}
		codes = append(codes, code)
	}
	next := map[string]*shortcode{}
	for i := len(codes) - 1; i >= 0; i-- {
		code := &codes[i]
		if after := next[code.name]; after != nil && after.closes {
			code.closer, code.isPaired = after, true
		} else if after != nil {
			code.closer = after.closer
		}
		next[code.name] = code
	}
	return codes
}

// expandShortcodes turns the shortcodes of WordPress itself into HTML, and leaves the others as they were typed.
func (b *body) expandShortcodes(text string) string {
	if !strings.Contains(text, "[") {
		return text
	}
	var out strings.Builder
	done, literal := 0, 0
	codes := findShortcodes(text)
	for _, code := range codes {
		// Text is kept back wherever its shortcode stands, even in code or in a caption.
		b.isRestricted = b.isRestricted || code.isLock()
		b.hasDisabled = b.hasDisabled || disabledAttr.MatchString(strings.ReplaceAll(code.args, "&quot;", `"`))
		if code.start < done {
			continue
		}
		if literal = max(0, literal+code.literal); literal > 0 || code.name == "" || code.closes {
			continue
		}
		inner, end := "", code.end
		if code.isPaired || code.closer != nil && isCode(code.name) {
			inner, end = text[code.end:code.closer.start], code.closer.end
		}
		if code.start > done && text[code.start-1] == '[' && strings.HasPrefix(text[end:], "]") && isOwnCode(code.name) {
			out.WriteString(text[done:code.start-1] + text[code.start:end]) // [[gallery]] is how to write [gallery].
			done = end + 1
		} else if expanded := b.expand(code, inner); expanded != "" {
			out.WriteString(text[done:code.start] + expanded)
			done = end
		} else if code.isPaired || plainCodes[code.name] || strings.Contains(code.args, "=") ||
			strings.ContainsAny(code.name, "_-") {
			b.shortcodes[code.name] = true
		}
	}
	return out.String() + text[done:]
}

// isLock goes by the closing mark, since a word in brackets has none, or else by a password among the attributes.
func (code shortcode) isLock() bool {
	if code.closes || code.name == "paywall" || code.name == "codoc" {
		return restrictedCode.MatchString(code.name) || foreign.NamesALock(code.name)
	}
	return code.isPaired && passwordAttr.MatchString(code.args)
}

func isCode(name string) bool { return name == "code" || name == "sourcecode" || languageCodes[name] }

func isOwnCode(name string) bool {
	return isCode(name) || mediaCodes[name] || name == "gallery" || name == "caption"
}

// expand is the HTML of a shortcode, or nothing if it has none.
func (b *body) expand(code shortcode, inner string) string {
	attrs := map[string]string{}
	for _, m := range shortcodeAttr.FindAllStringSubmatch(strings.ReplaceAll(code.args, "&quot;", `"`), -1) {
		attrs[strings.ToLower(m[1])] = unescapeCode.Replace(m[2] + m[3] + m[4])
	}
	switch name := code.name; {
	case name == "caption" || name == "wp_caption":
		return caption(attrs, inner)
	case name == "gallery" && inner == "":
		return b.gallery(attrs)
	case mediaCodes[name]:
		return media(code, attrs, inner)
	case isCode(name) && inner != "":
		language := cmp.Or(attrs["language"], attrs["lang"])
		if languageCodes[name] {
			language = name
		}
		return codeBlock(unescapeCode.Replace(strings.Trim(inner, "\n")), language, attrs)
	case name == "latex" && inner != "":
		return foreign.Formula(unescapeCode.Replace(inner))
	case name == "toc" && inner == "":
		return contents
	}
	return ""
}

func codeBlock(code, language string, attrs map[string]string) string {
	start := foreign.Tag("pre", "data-marked", strings.ReplaceAll(attrs["highlight"], " ", ""),
		"data-first-line", attrs["firstline"])
	block := strings.Replace(foreign.Code(code, language), "<pre>", start, 1)
	if attrs["title"] == "" {
		return block
	}
	return foreign.Wrap("figure", foreign.Wrap("figcaption", html.EscapeString(attrs["title"]))+block, "class", "rd-code")
}

// jetpackFormula is TeX as WordPress.com writes it, perhaps with options for its size and colours.
var jetpackFormula = regexp.MustCompile(
	`(?s)<(?:pre|code)\b.*?</(?:pre|code)>|\$latex[ =]([^$<]+?)(?:&(?:amp;)?(?:s|bg|fg)=[^$<]*)?\$`)

func convertFormulas(text string) string {
	if !strings.Contains(text, "$latex") {
		return text
	}
	return jetpackFormula.ReplaceAllStringFunc(text, func(found string) string {
		return cmp.Or(foreign.Formula(unescapeCode.Replace(jetpackFormula.FindStringSubmatch(found)[1])), found)
	})
}
