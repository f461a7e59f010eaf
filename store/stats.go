package store

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var addReadsScript = script("add_reads")

// Tally is what reads are counted under: a moment, and an article's id or a referring host.
type Tally[T comparable] struct {
	At time.Time
	Of T
}

// ReadBatch is the reads that an instance has gathered.
type ReadBatch struct {
	Sender    string
	No        int64 // grows with each of the sender's batches, from 1
	Articles  map[Tally[int64]]int64
	Referrers map[Tally[string]]int64
}

// AddReads adds to the articles' read counts and to the statistics. A batch that is sent again counts once.
func (s *Store) AddReads(ctx context.Context, batch ReadBatch) error {
	settings, err := s.Settings(ctx)
	if err != nil {
		return err
	}
	args := []any{batch.No, blog.StatsDays * 24 * 60 * 60, blog.MaxReferrers, blog.OtherReferrers}
	for tally, count := range batch.Articles {
		args = append(args, "article", tally.At.In(settings.Zone).Format(time.DateOnly), tally.Of, count)
	}
	for tally, count := range batch.Referrers {
		args = append(args, "referrer", tally.At.In(settings.Zone).Format(time.DateOnly), tally.Of, count)
	}
	return s.writeUnseen(ctx, addReadsScript, []string{requestKey("reads", batch.Sender)}, args...).Err()
}

// How many rows the dashboard's lists have.
const (
	rankedRows     = 8
	recentComments = 5
)

// daysAhead is how far one zone's date can be ahead of another's. After the blog's zone has moved west,
// the latest reads lie under a date that is still to come, and count as today's.
const daysAhead = 2

// Dashboard reports on a number of days that end with now's, in now's time zone.
func (s *Store) Dashboard(ctx context.Context, now time.Time, days int) (blog.Dashboard, error) {
	// Stepping through dates in UTC is safe from a zone's missing midnights.
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
	keys := func(dayKey func(string) string, days int) (keys []string) {
		for ago := days - 1; ago >= -daysAhead; ago-- {
			keys = append(keys, dayKey(today.AddDate(0, 0, -ago).Format(time.DateOnly)))
		}
		return keys
	}
	var (
		totals              *redis.SliceCmd
		articles, referrers *redis.ZSliceCmd
		published, drafts   *redis.IntCmd
		waiting             *redis.IntCmd
	)
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		totals = pipe.MGet(ctx, keys(dayReadsKey, 2*days)...)
		articles = pipe.ZUnionWithScores(ctx, redis.ZStore{Keys: keys(dayArticlesKey, days)})
		referrers = pipe.ZUnionWithScores(ctx, redis.ZStore{Keys: keys(dayReferrersKey, days)})
		published = pipe.ZCard(ctx, articlesByStatusKey(blog.Published))
		drafts = pipe.ZCard(ctx, articlesByStatusKey(blog.Draft))
		waiting = pipe.ZCard(ctx, commentsByStatusKey(blog.Pending))
	})
	if err != nil {
		return blog.Dashboard{}, err
	}
	board := blog.Dashboard{Published: int(published.Val()), Drafts: int(drafts.Val()), Waiting: int(waiting.Val()),
		Referrers: []blog.ReferrerReads{}}
	for i, total := range totals.Val() {
		text, _ := total.(string)
		reads := parseID(text)
		if i < days {
			board.ReadsBefore += reads
			continue
		}
		if len(board.Days) < days {
			board.Days = append(board.Days, blog.DayReads{Date: today.AddDate(0, 0, i+1-2*days)})
		}
		board.Reads += reads
		board.Days[len(board.Days)-1].Reads += reads
	}
	for _, row := range highest(referrers.Val(), rankedRows) {
		board.Referrers = append(board.Referrers, blog.ReferrerReads{Host: row.Member.(string), Reads: int64(row.Score)})
	}
	if board.TopArticles, err = s.topArticles(ctx, articles.Val()); err != nil {
		return board, err
	}
	board.RecentComments, board.Comments, err = s.latestComments(ctx)
	return board, err
}

func highest(rows []redis.Z, most int) []redis.Z {
	slices.SortFunc(rows, func(a, b redis.Z) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), strings.Compare(a.Member.(string), b.Member.(string)))
	})
	return rows[:min(most, len(rows))]
}

func (s *Store) topArticles(ctx context.Context, rows []redis.Z) ([]blog.ArticleReads, error) {
	var ids []int64
	reads := map[int64]int64{}
	for _, row := range highest(rows, 4*rankedRows) { // some may have been deleted since
		id := parseID(row.Member.(string))
		ids, reads[id] = append(ids, id), int64(row.Score)
	}
	articles, err := s.Articles(ctx, ids)
	var top []blog.ArticleReads
	for _, article := range articles {
		if article.Status != blog.Trashed && len(top) < rankedRows {
			top = append(top, blog.ArticleReads{Article: article, Reads: reads[article.ID]})
		}
	}
	return top, err
}

func (s *Store) latestComments(ctx context.Context) (latest []blog.ArticleComment, total int, err error) {
	page, err := s.CommentsWithStatus(ctx, blog.Approved, blog.Paging{No: 1, Size: recentComments})
	if err != nil {
		return nil, 0, err
	}
	var ids []int64
	for _, comment := range page.Items {
		ids = append(ids, comment.ArticleID)
	}
	articles, err := s.Articles(ctx, ids)
	for _, comment := range page.Items {
		if i := slices.IndexFunc(articles, func(a blog.Article) bool { return a.ID == comment.ArticleID }); i >= 0 {
			latest = append(latest, blog.ArticleComment{Comment: comment, Article: articles[i]})
		}
	}
	return latest, page.Total, err
}
