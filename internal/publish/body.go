package publish

import (
	"errors"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/markup"
)

// preparedBody is all that follows from an article's text, worked out once when it is saved.
type preparedBody struct {
	blog.Body
	summary string
	excerpt string
	removed []markup.Removal
}

var errBodyTooLarge = &blog.Error{
	Kind: blog.TooLarge, Field: "content", Message: "invalid.tooLarge", Args: []any{"Megabytes", blog.MaxBodyBytes >> 20},
}

func (s *Service) prepareBody(typed string) (*preparedBody, error) {
	if len(typed) > blog.MaxBodyBytes {
		return nil, errBodyTooLarge
	}
	content, removed, err := markup.Sanitize(typed)
	if errors.Is(err, markup.ErrTooDeep) {
		return nil, blog.InvalidField("content", "invalid.tooDeep", "Limit", markup.MaxDepth)
	}
	if err != nil {
		return nil, err
	}
	// Balancing tags can lengthen a body, and what is stored must be possible to save again.
	if len(content) > blog.MaxBodyBytes {
		return nil, errBodyTooLarge
	}
	rendering, err := markup.Render(content, markup.RenderOptions{})
	if err != nil {
		return nil, err
	}
	text := markup.Text(content)
	return &preparedBody{
		Body:    blog.Body{Content: content, HTML: rendering.HTML},
		summary: blog.Truncate(text, blog.SummaryLength),
		excerpt: blog.Excerpt(text, blog.ExcerptLength),
		removed: removed,
	}, nil
}
