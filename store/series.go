package store

import (
	"context"
	"slices"
	"time"

	"example.com/redink/internal/blog"
)

// seriesSlug is empty for an article in no series. A standalone page is in none.
func seriesSlug(a blog.Article) string {
	if a.Series == "" || a.IsPage {
		return ""
	}
	return blog.TagSlug(a.Series)
}

var firstSeriesDay = time.Date(1000, 1, 1, 0, 0, 0, 0, time.UTC).Unix()

// seriesScore orders numbered parts, then the others by date, then those without a date. Its last five digits are the
// id's, which decide between equals so that no reader of the index need sort it. A float holds it exactly.
func seriesScore(a blog.Article) string {
	const lastSecond = 90_000_000_000 // in the year 3851
	place := a.SeriesOrder
	if place == 0 && a.IssueTime.IsZero() {
		place = lastSecond
	} else if place == 0 {
		place = min(max(a.IssueTime.Unix()-firstSeriesDay, blog.MaxSeriesOrder+1), lastSecond)
	}
	return decimal(place*1e5 + a.ID%1e5)
}

// AllSeries lists the series of all posts, drafts and the trash included, by slug.
func (s *Store) AllSeries(ctx context.Context) ([]blog.Tag, error) {
	return s.countNamed(ctx, seriesNamesKey, seriesKey)
}

// AllSeriesByParts is AllSeries, but counts a part and its translations once.
func (s *Store) AllSeriesByParts(ctx context.Context) ([]blog.Tag, error) {
	return s.countGroups(ctx, seriesNamesKey, seriesKey)
}

// PublicSeries lists the series that have a published part, by slug. It counts a part and its translations once.
func (s *Store) PublicSeries(ctx context.Context) ([]blog.Tag, error) {
	return s.countGroups(ctx, seriesNamesKey, seriesPublicKey)
}

// SpellSeries is SpellTags for the name of a series.
func (s *Store) SpellSeries(ctx context.Context, articleID int64, name string) (string, error) {
	spelled, err := s.spell(ctx, seriesNamesKey, seriesKey, articleID, []string{name})
	return spelled[0], err
}

// SeriesParts returns the posts of a series in order, whatever their status.
func (s *Store) SeriesParts(ctx context.Context, slug string) ([]blog.Article, error) {
	ids, err := s.idsUpTo(ctx, seriesKey(slug), "+inf")
	if err != nil {
		return nil, err
	}
	articles, err := s.Articles(ctx, ids)
	return slices.DeleteFunc(articles, func(a blog.Article) bool { return seriesSlug(a) != slug }), err
}

// MoveSeries is MoveTag for a series.
func (s *Store) MoveSeries(ctx context.Context, slug, name string) error {
	return s.moveList(ctx, seriesNamesKey, "/series/", slug, name)
}

// HasPublicSeries reports whether readers can see any part of the series.
func (s *Store) HasPublicSeries(ctx context.Context, slug string) (bool, error) {
	return s.exists(ctx, seriesPublicKey(slug))
}

// MovedSeries returns the slug that a series was renamed to, or "".
func (s *Store) MovedSeries(ctx context.Context, slug string) (string, error) {
	return s.movedList(ctx, "/series/", slug)
}
