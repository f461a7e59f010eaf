package publish

import (
	"cmp"
	"context"
	"fmt"

	"example.com/redink/internal/blog"
)

// settlePageSlug numbers a page's slug until it is neither a route's nor another page's. Renaming,
// unlike refusing, cannot stop an autosave.
func (s *Service) settlePageSlug(ctx context.Context, article *blog.Article) error {
	if !article.IsPage {
		return nil
	}
	wanted := cmp.Or(article.Slug, "page")
	for number := 1; ; number++ {
		if article.Slug = wanted; number > 1 {
			article.Slug = fmt.Sprintf("%s-%d", wanted, number)
		}
		if blog.IsRouteName(article.Slug) {
			continue
		}
		if holder, err := s.Store.PageID(ctx, article.Slug); err != nil || holder == 0 || holder == article.ID {
			return err
		}
	}
}
