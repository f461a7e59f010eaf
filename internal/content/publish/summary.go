package publish

import (
	"context"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/markup"
	"example.com/redink/store"
)

// shortForms cuts an article's summary and excerpt from its prose.
func shortForms(prose string) (summary, excerpt string) {
	return blog.Truncate(prose, blog.SummaryLength), blog.Excerpt(prose, blog.ExcerptLength)
}

// RefreshSummaries works out every summary again from the stored HTML, and returns how many came out differently.
// It changes no text, version or date.
func (s *Service) RefreshSummaries(ctx context.Context) (changed int, err error) {
	ids, err := s.Store.ArticleIDs(ctx)
	if err != nil {
		return 0, err
	}
	for _, id := range ids {
		err := untilFresh(func() error {
			doc, err := s.Store.Document(ctx, id)
			if err != nil {
				return err
			}
			after := doc.Article
			after.Summary, after.Excerpt = shortForms(markup.Prose(doc.Content))
			if after.Summary == doc.Summary && after.Excerpt == doc.Excerpt {
				return nil
			}
			if _, err = s.Store.SaveArticle(ctx, store.ArticleChange{Before: &doc.Article, After: after}); err == nil {
				changed++
			}
			return err
		})
		if err != nil && !blog.IsKind(err, blog.Missing) {
			return changed, err
		}
	}
	return changed, nil
}
