package staticsite

import (
	"errors"
	"fmt"
	"html"
	"html/template"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"text/template/parse"
)

var (
	errNotSimple = errors.New("the template loops or calls another")
	wideFormat   = regexp.MustCompile(`%[^a-zA-Z%]*(?:\d{3}|[*\[])`)
)

func (s *site) parseShortcode(text string) (expander, error) {
	parsed, err := template.New("").Funcs(s.hugoFunctions()).Parse(text)
	if err != nil {
		return nil, err
	}
	if parsed.Tree == nil || len(parsed.Templates()) > 1 || !isStraight(parsed.Tree.Root) {
		return nil, errNotSimple
	}
	return func(c *converter, tag call) (string, error) {
		out := meteredText{site: s}
		err := parsed.Execute(&out, shortcode{c, tag})
		return out.text.String(), err
	}, nil
}

// isStraight reports whether each part of a template runs once at most.
func isStraight(list *parse.ListNode) bool {
	return list == nil || !slices.ContainsFunc(list.Nodes, func(node parse.Node) bool {
		switch node := node.(type) {
		case *parse.IfNode:
			return !isStraight(node.List) || !isStraight(node.ElseList)
		case *parse.WithNode:
			return !isStraight(node.List) || !isStraight(node.ElseList)
		}
		return node.Type() == parse.NodeRange || node.Type() == parse.NodeTemplate
	})
}

// shortcode is what a template knows as its dot.
type shortcode struct {
	post *converter
	tag  call
}

func (s shortcode) Get(key any) string {
	if position, isNumber := key.(int); isNumber {
		return s.tag.get("", max(position, 0))
	}
	return s.tag.named[fmt.Sprint(key)]
}

func (s shortcode) Params() any {
	if s.IsNamedParams() {
		return s.tag.named
	}
	return s.tag.list
}

func (s shortcode) Name() string                 { return s.tag.name }
func (s shortcode) IsNamedParams() bool          { return len(s.tag.named) > 0 }
func (s shortcode) Inner() template.HTML         { return template.HTML(s.tag.content) }
func (s shortcode) InnerDeindent() template.HTML { return template.HTML(dedented(s.tag.content)) }
func (s shortcode) Page() hugoPage               { return hugoPage{s.post.site, s.post.front} }
func (s shortcode) Site() hugoPage               { return hugoPage{s.post.site, s.post.site.config} }

// hugoPage is the little that a template may know of its page or its site.
type hugoPage struct {
	site   *site
	fields value
}

func (p hugoPage) Title() string   { return p.fields.str("title") }
func (p hugoPage) BaseURL() string { return "/" }
func (p hugoPage) Site() hugoPage  { return hugoPage{p.site, p.site.config} }

func (p hugoPage) Params() map[string]string {
	params := map[string]string{}
	for _, field := range p.fields.over(p.fields.get("params")).keys {
		params[field.name], params[strings.ToLower(field.name)] = field.text, field.text
	}
	return params
}

func (p hugoPage) RenderString(text any) (template.HTML, error) {
	rendered, err := p.site.markdownified(fmt.Sprint(text))
	return template.HTML(rendered), err
}

// hugoFunctions also take the place of those built-in ones that could make text without bound.
func (s *site) hugoFunctions() template.FuncMap {
	text := func(change func(string) string) func(any) (string, error) {
		return func(given any) (string, error) { return s.made(change(fmt.Sprint(given))) }
	}
	pay := func(args []any) bool {
		return !slices.ContainsFunc(args, func(arg any) bool { return !s.spend(len(fmt.Sprint(arg))) })
	}
	join := func(args ...any) (string, error) {
		if !pay(args) {
			return "", errTooMuch
		}
		return fmt.Sprint(args...), nil
	}
	return template.FuncMap{
		"print": join, "println": join, "string": join,
		"printf": func(format string, args ...any) (string, error) {
			if wideFormat.MatchString(format) || !pay(append(args, format)) {
				return "", errTooMuch
			}
			return fmt.Sprintf(format, args...), nil
		},
		"html": text(html.EscapeString), "htmlEscape": text(html.EscapeString), "htmlUnescape": text(html.UnescapeString),
		"js": text(template.JSEscapeString), "urlquery": text(url.QueryEscape), "urlize": text(s.hugoPath),
		"lower": text(strings.ToLower), "upper": text(strings.ToUpper), "chomp": text(strings.TrimSpace),
		"relURL": text(rooted), "absURL": text(rooted), "relLangURL": text(rooted), "absLangURL": text(rooted),
		"trim": func(given any, cutset string) string { return strings.Trim(fmt.Sprint(given), cutset) },
		"replace": func(given any, old, with string) (string, error) {
			return s.replaced(fmt.Sprint(given), old, with, -1)
		},
		"hasPrefix":    func(given any, prefix string) bool { return strings.HasPrefix(fmt.Sprint(given), prefix) },
		"markdownify":  hugoPage{site: s}.RenderString,
		"safeHTML":     func(given any) template.HTML { return template.HTML(fmt.Sprint(given)) },
		"safeURL":      func(given any) template.URL { return template.URL(fmt.Sprint(given)) },
		"safeCSS":      func(given any) template.CSS { return template.CSS(fmt.Sprint(given)) },
		"safeHTMLAttr": func(given any) template.HTMLAttr { return template.HTMLAttr(fmt.Sprint(given)) },
		"errorf":       func(string, ...any) (string, error) { return "", errNotSimple },
		"site":         func() hugoPage { return hugoPage{s, s.config} },
		"default":      func(usual, given any) any { return either(given != nil && given != "", given, usual) },
		"cond":         either,
		"isset": func(params, key any) bool {
			if list, isList := params.([]string); isList {
				return number(fmt.Sprint(key)) < len(list)
			}
			named, _ := params.(map[string]string)
			return named[fmt.Sprint(key)] != ""
		},
	}
}

func either(isFirst bool, first, second any) any {
	if isFirst {
		return first
	}
	return second
}
