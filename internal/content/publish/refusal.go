package publish

import (
	"errors"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/markup"
)

// ExplainRefusal tells the author why markup would not take a text. Any other error passes unchanged.
func ExplainRefusal(err error) error {
	switch {
	case errors.Is(err, markup.ErrTooDeep):
		return blog.InvalidField("content", "invalid.tooDeep", "Limit", markup.MaxDepth)
	case errors.Is(err, markup.ErrTooTangled):
		return blog.InvalidField("content", "invalid.tooTangled")
	case errors.Is(err, markup.ErrTooLong):
		return tooLargeAsHTML(markup.MaxConvertedBytes)
	}
	return err
}

// checkStoredSize bounds a text's sanitized HTML. Balancing can lengthen HTML, and what the editor opens must be
// possible to save again. Markdown is opened as its source, so its HTML may be larger.
func checkStoredSize(content string, format blog.Format) error {
	limit := blog.MaxBodyBytes
	if format == blog.Markdown {
		limit = markup.MaxConvertedBytes
	}
	if len(content) > limit {
		return tooLargeAsHTML(limit)
	}
	return nil
}

func tooLargeAsHTML(limit int) error {
	return &blog.Error{
		Kind: blog.TooLarge, Field: "content", Message: "invalid.tooLargeAsHTML", Args: []any{"Megabytes", limit >> 20},
	}
}
