package theme

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

func eachToken(sheet []byte, see func(kind css.TokenType, text string, offset int)) {
	lexer, offset := css.NewLexer(parse.NewInputBytes(bytes.Clone(sheet))), 0
	for kind, text := lexer.Next(); kind != css.ErrorToken; kind, text = lexer.Next() {
		see(kind, string(text), offset)
		offset += len(text)
	}
}

var closers = map[css.TokenType]string{
	css.LeftBraceToken: "}", css.LeftBracketToken: "]", css.LeftParenthesisToken: ")", css.FunctionToken: ")",
}

// firstBreak finds a bracket, a string or a comment that is not closed, after which a browser would drop every rule.
func firstBreak(sheet []byte) (offset int, isBroken bool) {
	type opening struct {
		closer string
		offset int
	}
	var open []opening
	eachToken(sheet, func(kind css.TokenType, text string, at int) {
		isCloser := text == "}" || text == "]" || text == ")"
		switch {
		case isBroken:
		case closers[kind] != "":
			open = append(open, opening{closers[kind], at})
		case isCloser && len(open) > 0 && open[len(open)-1].closer == text:
			open = open[:len(open)-1]
		case isCloser || kind == css.BadStringToken || kind == css.BadURLToken ||
			kind == css.CommentToken && !strings.HasSuffix(text, "*/"):
			offset, isBroken = at, true
		}
	})
	if !isBroken && len(open) > 0 {
		return open[0].offset, true
	}
	return offset, isBroken
}

// rewriteURLs replaces the address in each url(), @import and image-set().
func rewriteURLs(sheet []byte, replace func(rawURL string, offset int) string) string {
	var out strings.Builder
	opener := ""
	eachToken(sheet, func(kind css.TokenType, text string, offset int) {
		rawURL, isURL := text, kind == css.StringToken && (opener == "@import" || opener == "image-set(")
		if kind == css.URLToken {
			rawURL, isURL = strings.TrimSpace(strings.TrimSuffix(text[len("url("):], ")")), true
		}
		if isURL {
			rawURL = strings.Trim(rawURL, `"'`)
			if replaced := replace(rawURL, offset); replaced != rawURL {
				text = `url("` + replaced + `")`
			}
		}
		if kind == css.AtKeywordToken || kind == css.FunctionToken || text == ";" || text == ")" {
			opener = strings.ToLower(text)
		}
		out.WriteString(text)
	})
	return out.String()
}

var (
	typographic = regexp.MustCompile(`^(?:font|line-height|letter-spacing|word-spacing|text-transform|` +
		`--(?:heading|text|cjk-|sans|serif|mono|leading|title-|tracking))`)
	// importRule matches what counts only at the start of a style sheet.
	importRule = regexp.MustCompile(`(?m)^@import\b[^;]*;`)
	wholePage  = regexp.MustCompile(`^(?::root|html|body)$`)
)

// typographyOf keeps of a style sheet its fonts and what its top-level rules say of type, and confines that to
// an element. So no theme can hide or move the editor's controls.
func typographyOf(sheet, within string) string {
	var out, piece, declarations strings.Builder
	depth, selector := 0, ""
	endDeclaration := func() {
		if text := strings.TrimSpace(piece.String()); selector == "@font-face" || typographic.MatchString(text) {
			declarations.WriteString(text + ";")
		}
	}
	eachToken([]byte(sheet), func(kind css.TokenType, text string, _ int) {
		switch {
		case kind == css.CommentToken:
			return
		case text != "{" && text != "}" && text != ";":
			piece.WriteString(text)
			return
		case text == "{":
			if depth++; depth == 1 {
				selector = strings.TrimSpace(piece.String())
			}
		case depth == 1:
			endDeclaration()
		}
		if piece.Reset(); text != "}" {
			return
		}
		if depth--; depth == 0 {
			out.WriteString(confined(selector, declarations.String(), within))
			declarations.Reset()
		}
	})
	return out.String()
}

func confined(selector, declarations, within string) string {
	switch {
	case selector == "@font-face":
	case declarations == "" || strings.HasPrefix(selector, "@"):
		return ""
	case wholePage.MatchString(selector):
		selector = within
	default:
		// The selector weighs what it did.
		selector = ":is(" + selector + "):where(" + within + ", " + within + " :is(.prose, .prose *))"
	}
	return selector + "{" + declarations + "}\n"
}
