package web

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/labstack/echo/v4"
	"golang.org/x/text/unicode/norm"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
)

// ArticleFilter reads what narrows the author's list. The tag is a name or a slug.
func (p *Params) ArticleFilter() blog.ArticleFilter {
	return blog.ArticleFilter{
		Query: p.Query(), Status: p.Status(), IsPage: p.isPage(), Tag: blog.TagSlug(strings.TrimSpace(p.String("tag"))),
	}
}

// PathTag returns the slug of the tag that the route parameter slug names.
func PathTag(c echo.Context) string { return blog.TagSlug(c.Param("slug")) }

// Bulk reads an action on several articles.
func (p *Params) Bulk() publish.Bulk {
	return publish.Bulk{
		Action: publish.Action(p.String("action")), IDs: p.ids("ids"), Tag: p.String("name"), Republish: p.ids("republish"),
	}
}

// ids reads a JSON array, or text with commas or spaces between the ids, and drops repeats.
func (p *Params) ids(name string) (ids []int64) {
	var texts []string
	switch value := p.values[name].(type) {
	case nil:
	case formValues:
		texts = value
	case []any:
		for _, item := range value {
			texts = append(texts, idText(item))
		}
	default:
		texts = []string{idText(value)}
	}
	seen := map[int64]bool{}
	isSeparator := func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }
	for text := range strings.FieldsFuncSeq(norm.NFKC.String(strings.Join(texts, ",")), isSeparator) {
		id, err := parseInt(name, text, 1, MaxID)
		if err != nil {
			p.Fail(err)
			return nil
		}
		if !seen[id] {
			seen[id], ids = true, append(ids, id)
		}
	}
	return ids
}

func idText(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return "?"
}
