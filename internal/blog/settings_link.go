package blog

import (
	"fmt"
	"strings"
)

// Link is an entry of the navigation, or one of the author's addresses elsewhere.
type Link struct {
	Label string `json:"label"`
	URL   string `json:"address"` // a path within the blog, or an absolute address
}

// Href is the address for a browser to follow.
func (l Link) Href(base BaseURL) string {
	if strings.HasPrefix(l.URL, "/") {
		return base.Link(l.URL)
	}
	return l.URL
}

// LinkField names the label or the address of one row in a list of links.
func LinkField(list string, row int, part string) string {
	return fmt.Sprintf("%s[%d].%s", list, row, part)
}

// IsBlank reports whether nothing was typed into the link's row.
func (l Link) IsBlank() bool { return CleanLine(l.Label+l.URL) == "" }

func cleanLinks(list string, typed []Link, problems *Problems) []Link {
	links := []Link{}
	for row, link := range typed {
		if link.IsBlank() {
			continue
		}
		if len(links) == MaxLinks {
			problems.Add(InvalidField(list, "invalid.tooManyLinks", "Limit", MaxLinks))
			break
		}
		label, err := RequiredLine(LinkField(list, row, "label"), link.Label, MaxName)
		problems.Add(err)
		rawURL, err := cleanLinkURL(LinkField(list, row, "address"), link.URL)
		problems.Add(err)
		links = append(links, Link{Label: label, URL: rawURL})
	}
	return links
}

func cleanLinkURL(field, typed string) (string, error) {
	if CleanLine(typed) == "" {
		return "", InvalidField(field, "invalid.required")
	}
	if email, err := ParseEmail(field, strings.TrimPrefix(FoldEmail(typed), "mailto:")); err == nil &&
		!strings.Contains(email, "/") {
		return "mailto:" + email, nil
	}
	return ParseURL(field, typed)
}
