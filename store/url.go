package store

import (
	"context"
	"strings"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// PageID returns the standalone page that has the slug, whatever its status, or 0.
func (s *Store) PageID(ctx context.Context, slug string) (int64, error) {
	ids, err := s.idsUpTo(ctx, pageSlugKey(slug), "+inf")
	if err != nil || len(ids) == 0 {
		return 0, err
	}
	return ids[0], nil
}

// AddRedirect sends an old path, given without percent escapes, to a path within the blog.
// A target of the form /article/{id} stands for that article's address at any time.
func (s *Store) AddRedirect(ctx context.Context, from, to string) error {
	return s.transact(ctx, func(pipe redis.Pipeliner) { pipe.HSet(ctx, redirectsKey, from, to) })
}

// Redirect returns where an old path leads now. One that leads to something unpublished is missing.
func (s *Store) Redirect(ctx context.Context, from string) (string, error) {
	var target *redis.StringCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { target = pipe.HGet(ctx, redirectsKey, from) }); err != nil {
		return "", err
	}
	if id, isArticle := strings.CutPrefix(target.Val(), "/article/"); isArticle && parseID(id) != 0 {
		article, err := s.PublicArticle(ctx, parseID(id))
		if blog.IsKind(err, blog.Missing) {
			return "", s.Absence(ctx, parseID(id))
		}
		return article.Path(), err
	}
	if target.Val() == "" {
		return "", blog.ErrMissing
	}
	return target.Val(), nil
}

// HasPublicTag reports whether readers can see any article with the tag.
func (s *Store) HasPublicTag(ctx context.Context, slug string) (bool, error) {
	return s.exists(ctx, taggedPublicKey(slug))
}
