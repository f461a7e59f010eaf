package wordpress

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"example.com/redink/internal/transfer/foreign"
)

// rule is one of MemberPress's. What cannot be understood of it covers more, never less.
type rule struct {
	name, kind string
	content    string         // an id, a term, the ids of exceptions or an address, as kind says
	urlPattern *regexp.Regexp // of a custom rule; nil if it cannot be read
}

var (
	taxonomyRule = regexp.MustCompile(`^(?:all_tax_(.+)|tax_(.+)\|\|cpt_(.+))$`)
	number       = regexp.MustCompile(`\d+`)
)

func ruleOf(it *item) rule {
	r := rule{name: it.label(), kind: strings.ToLower(it.meta("_mepr_rules_type")),
		content: it.meta("_mepr_rules_content")}
	if r.kind != "custom" {
		return r
	}
	pattern := r.content
	if !switchOn[strings.ToLower(it.meta("_is_mepr_rules_content_regexp"))] {
		if whole, err := url.Parse(pattern); err == nil && whole.Host != "" {
			pattern = whole.RequestURI()
		}
		pattern = "^/?" + regexp.QuoteMeta(pattern)
	}
	r.urlPattern, _ = regexp.Compile("(?i)" + pattern)
	return r
}

// ruleOver returns a rule that covers the item.
func (s *site) ruleOver(it *item) (rule, bool) {
	for _, r := range s.members.rules {
		if s.covers(r, it) {
			return r, true
		}
	}
	return rule{}, false
}

func (s *site) covers(r rule, it *item) bool {
	kind, ids := string(cmp.Or(it.Type, "post")), number.FindAllString(r.content, -1)
	isNamed := func(id word) bool { return slices.Contains(ids, string(id)) }
	if parts := taxonomyRule.FindStringSubmatch(r.kind); parts != nil {
		return cmp.Or(parts[3], kind) == kind && s.hasTerm(it, parts[1]+parts[2], r.content)
	}
	switch scope, of, _ := strings.Cut(r.kind, "_"); scope {
	case "partial": // its shortcodes are in the text
		return false
	case "all":
		return (of == "" || strings.TrimSuffix(of, "s") == kind) && !isNamed(it.ID)
	case "single":
		return of == kind && (len(ids) == 0 || isNamed(it.ID))
	case "parent":
		return of == kind && (len(ids) == 0 || slices.ContainsFunc(s.members.ancestors(it), isNamed))
	case "category":
		return s.hasTerm(it, "category", r.content)
	case "tag":
		return s.hasTerm(it, "post_tag", r.content)
	case "custom":
		link, err := url.Parse(it.link())
		// A scheduled post is exported with a short link, not with the address that it will have.
		return r.urlPattern == nil || err != nil || it.link() == "" || it.Status == "future" ||
			r.urlPattern.MatchString(link.RequestURI()) || r.urlPattern.MatchString(link.Path)
	}
	return true
}

// hasTerm reports whether an item has the term with this id, slug or name, or a category within it.
// Any term may be the one whose id the export does not explain.
func (s *site) hasTerm(it *item, taxonomy, wanted string) bool {
	slug, isKnown := s.termSlugs[word(wanted)]
	isUnexplained := !isKnown && number.FindString(wanted) == wanted
	return slices.ContainsFunc(it.Terms, func(term field) bool {
		if domain := cmp.Or(term.Domain, "category"); domain != taxonomy && "post_"+domain != taxonomy {
			return false
		}
		names := []string{term.Slug, foreign.Plain(term.Value)}
		if taxonomy == "category" {
			names = append(names, strings.Split(s.categoryPath(term.Slug), "/")...)
		}
		return isUnexplained ||
			slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, cmp.Or(slug, wanted)) })
	})
}
