package markup

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var (
	urlOpening = regexp.MustCompile(`^(?:(?i:https?|ftp)://[\pL\pN]|www\.[\w-]+\.\w)`)
	// particleOpening is how a Japanese sentence goes on after a noun, and how hardly any name begins.
	particleOpening = regexp.MustCompile(`^(?:を|です|[はがにでのともへ](?:\P{Hiragana}|$))`)
	// marksAfterURL are those of the text around an address: bold, strikethrough and a footnote.
	marksAfterURL = setOf("** ~~ [^")
)

// urlLength measures the web address with which text begins, without the sentence around it. It is 0 for none.
func urlLength(text []byte) int {
	if !urlOpening.Match(text) {
		return 0
	}
	var (
		end, brackets int
		previous      rune // the last character but an opening bracket
		inWideName    bool // this part of the address is a name in Chinese, Japanese or Korean
	)
	for end < len(text) {
		r, size := utf8.DecodeRune(text[end:])
		switch r {
		case '(', '[':
			brackets++
		case ')', ']':
			brackets--
		case '/':
			inWideName = bytes.HasSuffix(text[:end], []byte("/wiki")) // a title mixes scripts, as Go言語 does
		}
		isWide := r >= utf8.RuneSelf && isEastAsian(r)
		if brackets < 0 || endsURL(r) || marksAfterURL[string(text[end:min(end+2, len(text))])] ||
			isWide && beginsSentence(text[end:], previous, inWideName) {
			break
		}
		if r != '(' {
			previous = r
		}
		end, inWideName = end+size, inWideName || isWide
	}
	return len(bytes.TrimRight(text[:end], `.,;:!?'*_~([`))
}

func endsURL(r rune) bool {
	if r < utf8.RuneSelf {
		return r <= ' ' || strings.ContainsRune("<>\"`\\", r)
	}
	return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) && !strings.ContainsRune("・·–\u200c", r)
}

// beginsSentence decides about a letter of a script that puts no space after an address. It belongs to the
// address where it begins a name, as in /wiki/猫, and not where it is stuck to a Latin one, as in /aを見て.
func beginsSentence(rest []byte, previous rune, inWideName bool) bool {
	first, _ := utf8.DecodeRune(rest)
	switch {
	case previous >= utf8.RuneSelf:
		return !inWideName
	case strings.ContainsRune("/=#_-+:", previous):
		return particleOpening.Match(rest)
	default:
		goesOn := previous == '.' || util.IsAlphaNumeric(byte(previous))
		return !inWideName || !goesOn || unicode.Is(unicode.Hiragana, first)
	}
}

// autolinks links bare addresses in Markdown. Goldmark's own parser wants a space before one, and ASCII in it.
// A parser is called only at punctuation, so this one takes back the word that the text before it ends with.
type autolinks struct{}

func (autolinks) Trigger() []byte { return []byte{':', '.', '@'} }

func (autolinks) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, here := block.PeekLine()
	before, isText := parent.LastChild().(*ast.Text)
	if !isText || before.Segment.Stop != here.Start || pc.IsInLinkLabel() || followsLiteralTag(before, block.Source()) {
		return nil
	}
	kind, measure, wordMarks := ast.AutoLinkURL, urlLength, ""
	if line[0] == '@' {
		kind, measure, wordMarks = ast.AutoLinkEmail, emailLength, "._+-"
	}
	source, start := block.Source(), here.Start
	for start > before.Segment.Start &&
		(util.IsAlphaNumeric(source[start-1]) || strings.IndexByte(wordMarks, source[start-1]) >= 0) {
		start--
	}
	// Such a word is the middle of something else: a path, a host, or a handle like @me@example.social.
	if line[0] != ':' && start > 0 && strings.IndexByte("/.@", source[start-1]) >= 0 {
		return nil
	}
	end := start + measure(source[start:here.Stop])
	if end <= here.Start {
		return nil
	}
	before.Segment.Stop = start
	block.Advance(end - here.Start)
	link := ast.NewAutoLink(kind, ast.NewTextSegment(text.NewSegment(start, end)))
	if line[0] == '.' {
		link.Protocol = []byte("http")
	}
	return link
}

var (
	emailPattern = regexp.MustCompile(`^[a-zA-Z0-9][\w.+-]*@(?:[a-zA-Z0-9-]+\.)+[a-zA-Z]{2,}\b`)
	literalTag   = regexp.MustCompile(`^(?i:<(?:a|code)[\s>])`)
)

func emailLength(text []byte) int { return len(emailPattern.Find(text[:min(len(text), longestEmail)])) }

const longestEmail = 254

// followsLiteralTag reports text that the author's own HTML has made a link or code.
func followsLiteralTag(n ast.Node, source []byte) bool {
	tag, isTag := n.PreviousSibling().(*ast.RawHTML)
	if !isTag {
		return false
	}
	opening := tag.Segments.At(0)
	return literalTag.Match(opening.Value(source))
}
