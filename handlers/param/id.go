package param

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/labstack/echo/v4"
	"golang.org/x/text/unicode/norm"

	"example.com/redink/internal/blog"
)

// MaxID is the largest whole number that JSON carries exactly.
const MaxID = 1<<53 - 1

func parseInt(name, text string, least, most int64) (int64, error) {
	number, err := strconv.ParseInt(text, 10, 64)
	switch {
	case err == nil && number >= least && number <= most:
		return number, nil
	case most == MaxID:
		return 0, blog.InvalidField(name, "invalid.notID", "Least", least)
	}
	return 0, blog.InvalidField(name, "invalid.notNumber", "Least", least, "Most", most)
}

// PathID returns the id in a path parameter.
func PathID(c echo.Context, name string) (int64, error) { return ParseID(name, c.Param(name)) }

// ParseID reads an id out of a path. Echo lets a final parameter swallow further segments, which name nothing.
func ParseID(name, text string) (int64, error) {
	if strings.Contains(text, "/") {
		return 0, blog.ErrMissing
	}
	return parseInt(name, text, 1, MaxID)
}

// WithID adapts a handler of the route parameter id.
func WithID(handler func(c echo.Context, id int64) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		id, err := PathID(c, "id")
		if err != nil {
			return err
		}
		return handler(c, id)
	}
}

// WithOptionalID is WithID for a handler that also serves a route without one, where the id is 0.
func WithOptionalID(handler func(c echo.Context, id int64) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		if !strings.Contains(c.Path(), ":id") {
			return handler(c, 0)
		}
		return WithID(handler)(c)
	}
}

// WithCommentID adapts a handler of the route parameters id and cid.
func WithCommentID(handler func(c echo.Context, articleID, commentID int64) error) echo.HandlerFunc {
	return WithID(func(c echo.Context, articleID int64) error {
		commentID, err := PathID(c, "cid")
		if err != nil {
			return err
		}
		return handler(c, articleID, commentID)
	})
}

// PathTag returns the slug of the tag that the route parameter slug names.
func PathTag(c echo.Context) string { return blog.TagSlug(c.Param("slug")) }

// IDs reads a JSON array, or text with commas or spaces between the ids, and drops repeats.
func (p *Values) IDs(name string) (ids []int64) {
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
