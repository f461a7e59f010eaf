// Package foreign holds what the readers of other blogs share: ways to read another blog's files, dates and HTML.
package foreign

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Token is a tag, a comment or a run of text.
type Token struct {
	html.Token
	Raw  string
	span int // how far on the matching end tag is
}

// Tokens is HTML as a flat list. Unlike a tree, it costs no more than its size however it is nested.
type Tokens []Token

// Tokenize splits HTML and pairs its tags.
func Tokenize(text string) Tokens {
	var tokens Tokens
	open := map[string][]int{}
	reader, at := html.NewTokenizer(strings.NewReader(text)), 0
	for kind := reader.Next(); kind != html.ErrorToken; kind = reader.Next() {
		raw := text[at : at+len(reader.Raw())]
		at += len(raw)
		token := Token{Raw: raw, Token: reader.Token()}
		switch starts := open[token.Data]; {
		case kind == html.StartTagToken:
			open[token.Data] = append(starts, len(tokens))
		case kind == html.EndTagToken && len(starts) > 0:
			start := starts[len(starts)-1]
			tokens[start].span, open[token.Data] = len(tokens)-start, starts[:len(starts)-1]
		}
		tokens = append(tokens, token)
	}
	if at < len(text) { // A tag that never ends is more likely words, as in "a<b".
		tokens = append(tokens,
			Token{Raw: html.EscapeString(text[at:]), Token: html.Token{Type: html.TextToken, Data: text[at:]}})
	}
	return tokens
}

// IsStart reports whether the token opens an element.
func (t Token) IsStart() bool {
	return t.Type == html.StartTagToken || t.Type == html.SelfClosingTagToken
}

// Is reports whether the token opens an element of this name or, after a dot, of this class.
func (t Token) Is(selector string) bool {
	if class, isClass := strings.CutPrefix(selector, "."); isClass {
		classes := t.Get("class")
		return strings.Contains(classes, class) && slices.Contains(strings.Fields(classes), class)
	}
	return t.IsStart() && t.Data == selector
}

// Get is the value of an attribute.
func (t Token) Get(key string) string {
	for _, a := range t.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

// Element is the first token with all up to its end tag, or alone if it has none.
func (ts Tokens) Element() Tokens {
	if len(ts) == 0 || ts[0].span >= len(ts) {
		return ts[:min(1, len(ts))]
	}
	return ts[:ts[0].span+1]
}

// Find is the first element that the selector names, or nothing.
func (ts Tokens) Find(selector string) Tokens {
	if i := slices.IndexFunc(ts, func(t Token) bool { return t.Is(selector) }); i >= 0 {
		return ts[i:].Element()
	}
	return nil
}

// Inner is an element without its own tags.
func (ts Tokens) Inner() Tokens {
	if len(ts) < 2 {
		return nil
	}
	return ts[1 : len(ts)-1]
}

// Get is the value of an element's attribute.
func (ts Tokens) Get(key string) string {
	if len(ts) == 0 {
		return ""
	}
	return ts[0].Get(key)
}

// HTML is the tokens as they were written.
func (ts Tokens) HTML() string {
	var out strings.Builder
	for _, t := range ts {
		out.WriteString(t.Raw)
	}
	return out.String()
}

// Text is the words of the tokens, with their white space.
func (ts Tokens) Text() string {
	var out strings.Builder
	for _, t := range ts {
		if t.Type == html.TextToken {
			out.WriteString(t.Data)
		} else if t.Is("br") {
			out.WriteByte('\n')
		}
	}
	return out.String()
}

// Plain is a line of HTML, such as a title, as text. What only looks like a tag, as in List<T>, stays.
func Plain(text string) string {
	var out strings.Builder
	for _, t := range Tokenize(text) {
		switch {
		case t.Type == html.TextToken:
			out.WriteString(t.Data)
		case t.Is("br") || t.Is("p") || t.Is("li"):
			out.WriteByte(' ')
		case t.DataAtom == 0 && t.Type != html.CommentToken:
			out.WriteString(t.Raw)
		}
	}
	return strings.Join(strings.FieldsFunc(out.String(), func(r rune) bool { return r <= ' ' }), " ")
}

// BlockElements are those that stand apart from the text around them.
var BlockElements = Set(`address article aside blockquote caption center col colgroup dd details div dl dt fieldset
	figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre script section style
	summary table tbody td tfoot th thead tr ul`)

// Set makes a set of the words.
func Set(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
