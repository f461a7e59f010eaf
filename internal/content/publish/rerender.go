package publish

import (
	"context"

	"example.com/redink/internal/blog"
	"example.com/redink/store"
)

// Rerender rebuilds what readers get from what the author wrote.
func (s *Service) Rerender(ctx context.Context, id int64) error {
	return untilFresh(func() error {
		doc, err := s.Store.Document(ctx, id)
		if err != nil {
			return err
		}
		body := &preparedBody{Body: blog.Body{Content: doc.Content, Source: doc.Source}}
		if err = s.render(ctx, body); err == nil {
			_, err = s.Store.SaveArticle(ctx, store.ArticleChange{Before: &doc.Article, After: doc.Article, Body: &body.Body})
		}
		return err
	})
}
