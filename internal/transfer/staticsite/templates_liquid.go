package staticsite

import (
	"maps"
	"regexp"
	"strings"

	"github.com/osteele/liquid"
	"github.com/osteele/tuesday"

	"example.com/redink/internal/transfer/foreign"
)

var (
	// simpleTags and simpleFilters cannot loop, and grow a text only through the meter.
	simpleTags = foreign.Set(
		"if elsif else endif unless endunless case when endcase assign comment endcomment raw endraw")
	simpleFilters = foreign.Set(`append prepend replace replace_first markdownify relative_url absolute_url escape
		xml_escape default date downcase upcase capitalize strip lstrip rstrip strip_html strip_newlines remove
		remove_first size plus minus times divided_by split first last truncate slice`)
	liquidMarkup = regexp.MustCompile(`(?s)\{%-?\s*(\w*)(.*?)%\}|\{\{(.*?)\}\}`)
	liquidString = regexp.MustCompile(`"[^"]*"|'[^']*'`)
	liquidFilter = regexp.MustCompile(`\|\s*(\w*)`)
	variable     = regexp.MustCompile(`^[a-zA-Z_]\w+(?:\.[\w-]+|\[[^\]]+\])*(?:\s*\|.*)?$`)
	urlFilter    = regexp.MustCompile(`\|\s*prepend: *site\.(?:baseurl|url)\b`)
)

func isSimpleLiquid(text string) bool {
	for _, match := range liquidMarkup.FindAllStringSubmatch(text, -1) {
		code := liquidString.ReplaceAllString(match[2]+match[3], "")
		if strings.HasPrefix(match[0], "{%") && !simpleTags[match[1]] || strings.Contains(code, "..") {
			return false
		}
		for _, filter := range liquidFilter.FindAllStringSubmatch(code, -1) {
			if !simpleFilters[filter[1]] {
				return false
			}
		}
	}
	return true
}

func (s *site) liquidEngine() *liquid.Engine {
	if s.liquid != nil {
		return s.liquid
	}
	s.liquid = liquid.NewEngine()
	for name, filter := range map[string]any{
		"append":        func(text, more string) (string, error) { return s.made(text + more) },
		"prepend":       func(text, more string) (string, error) { return s.made(more + text) },
		"replace":       func(text, old, with string) (string, error) { return s.replaced(text, old, with, -1) },
		"replace_first": func(text, old, with string) (string, error) { return s.replaced(text, old, with, 1) },
		"escape":        func(text string) (string, error) { return s.made(htmlEscapes.Replace(text)) },
		"xml_escape":    func(text string) (string, error) { return s.made(htmlEscapes.Replace(text)) },
		"date":          s.formatted,
		"markdownify":   s.markdownified, "relative_url": rooted, "absolute_url": rooted,
	} {
		s.liquid.RegisterFilter(name, filter)
	}
	return s.liquid
}

// formatted reads a date as the rest of the import does, and refuses to pad it without bound.
func (s *site) formatted(text, format string) (string, error) {
	date, err := parseDate("", value{text: text}, s.zone)
	if err != nil || date.IsZero() || wideFormat.MatchString(format) {
		return "", errNotSimple
	}
	if text, err = tuesday.Strftime(format, date); err != nil {
		return "", err
	}
	return s.made(text)
}

var htmlEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

// asFailure keeps a template that trips the library from ending the import.
func asFailure(err *error) {
	if recover() != nil {
		*err = errNotSimple
	}
}

func (s *site) parseInclude(text string) (_ expander, err error) {
	defer asFailure(&err)
	if !isSimpleLiquid(text) {
		return nil, errNotSimple
	}
	// Converted addresses start at the root, since the site's own is left behind.
	parsed, failure := s.liquidEngine().ParseString(urlFilter.ReplaceAllString(text, "| relative_url"))
	if failure != nil {
		return nil, failure
	}
	return func(c *converter, tag call) (_ string, err error) {
		defer asFailure(&err)
		include := map[string]any{}
		for name, text := range tag.named {
			if include[name] = text; tag.isBare[name] {
				include[name], _ = c.evaluate(text)
			}
			if tag.isBare[name] && text == "false" {
				include[name] = false
			}
		}
		bindings := map[string]any{"site": s.liquidSite(), "config": s.config, "page": c.front, "include": include}
		maps.Copy(bindings, c.variables)
		out := meteredText{site: s}
		if failure := parsed.FRender(&out, bindings); failure != nil {
			return "", failure
		}
		return out.text.String(), nil
	}, nil
}

func (s *site) liquidSite() value {
	return value{keys: map[string]value{"url": {name: "url"}, "baseurl": {name: "baseurl"}}}.over(s.config)
}

// ToLiquid unfolds one level, as a template asks for it.
func (v value) ToLiquid() any {
	switch {
	case len(v.keys) > 0:
		table := map[string]any{}
		for _, field := range v.keys {
			table[field.name] = field
		}
		return table
	case len(v.list) > 0:
		return v.texts()
	case v.text == "false":
		return false
	}
	return v.text
}

// evaluate works out an expression. It reports false for one that is not simple, or has no value here.
func (c *converter) evaluate(code string) (string, bool) {
	if key, isOfSite := strings.CutPrefix(code, "site."); isOfSite && (key == "baseurl" || key == "url") {
		return "", true
	}
	expand, err := c.site.parseInclude("{{ " + code + " }}")
	if err != nil {
		return "", false
	}
	text, err := expand(c, call{})
	return text, err == nil && text != ""
}

// liquidTag converts an expression, or a tag that gives a variable its value.
func (c *converter) liquidTag(tag call) (output, bool) {
	name, code, _ := strings.Cut(tag.args, "=")
	switch {
	case tag.name == "":
		text, isKnown := c.evaluate(tag.args)
		// Braces around anything else are more likely a formula's, or those of a text that no generator saw.
		isVariable := variable.MatchString(tag.args) && (c.isInSite() || strings.HasPrefix(tag.args, "site."))
		if !isKnown && !isVariable {
			return output{text: asText(tag.text)}, true
		}
		return output{text: text}, isKnown
	case tag.name == "assign":
		text, isKnown := c.evaluate(strings.TrimSpace(code))
		c.variables[strings.TrimSpace(name)] = text
		return output{}, isKnown
	case tag.name == "capture" && tag.encloses:
		c.variables[strings.Trim(name, ` "'`)] = tag.content
		return output{}, true
	}
	return output{}, false
}
