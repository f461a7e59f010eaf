package blog

import (
	"fmt"
	"strings"
)

// Link is an entry of the navigation, or one of the author's addresses elsewhere.
type Link struct {
	Label   string `json:"label"`
	Address string `json:"address"` // a path within the blog, or an absolute address
}

// Href is the address for a browser to follow.
func (l Link) Href(base BaseURL) string {
	if strings.HasPrefix(l.Address, "/") {
		return base.Link(l.Address)
	}
	return l.Address
}

// LinkField names the label or the address of one row in a list of links.
func LinkField(list string, row int, part string) string {
	return fmt.Sprintf("%s[%d].%s", list, row, part)
}

// IsBlank reports whether nothing was typed into the link's row.
func (l Link) IsBlank() bool { return CleanLine(l.Label+l.Address) == "" }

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
		address, err := cleanLinkAddress(LinkField(list, row, "address"), link.Address)
		problems.Add(err)
		links = append(links, Link{Label: label, Address: address})
	}
	return links
}

func cleanLinkAddress(field, typed string) (string, error) {
	if CleanLine(typed) == "" {
		return "", InvalidField(field, "invalid.required")
	}
	if email, err := ParseEmail(field, strings.TrimPrefix(FoldEmail(typed), "mailto:")); err == nil && !strings.Contains(email, "/") {
		return "mailto:" + email, nil
	}
	return ParseAddress(field, typed)
}
