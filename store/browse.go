package store

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var surroundingsScript = readScript("lib_group", "lib_mention", "surroundings")

// These keep an article's page as light in a long series, or with many tags or backlinks, as any other.
const (
	tagsForRelated  = 6
	partsListed     = 9
	backlinksListed = 5
)

// Surroundings finds where a reader may go on to: the posts before and after in the article's series, or else by date,
// its translations, the articles that link to it, and those that share the most tags with it.
func (s *Store) Surroundings(ctx context.Context, reading Reading, blogLanguage string) (blog.Surroundings, error) {
	article := reading.Article
	args := []any{article.ID, "", partsListed, backlinksListed + 1}
	if slug := seriesSlug(article); slug != "" {
		args[1] = seriesPublicKey(slug)
	}
	for i := 0; !article.IsPage && i < min(len(article.Tags), tagsForRelated); i++ {
		args = append(args, taggedPublicKey(blog.TagSlug(article.Tags[i])))
	}
	language := indexesByLanguage(reading.languages, blogLanguage)[blog.LanguageKey(article.Language(blogLanguage))]
	var reply *redis.Cmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { reply = surroundingsScript.EvalSha(ctx, pipe, language, args...) })
	if err != nil {
		return blog.Surroundings{}, err
	}
	found, _ := reply.Slice()
	around := decodeSurroundings(found)
	around.Versions = blog.Versions(around.Versions, blogLanguage)
	if !slices.Contains(blog.IDsOf(around.Versions...), article.ID) {
		around.Versions = nil // another has its language
	}
	return around, nil
}

func decodeSurroundings(found []any) blog.Surroundings {
	number := func(i int) int { return int(found[0].([]any)[i].(int64)) }
	sole := func(list any) (none blog.Article) {
		if public := decodePublicMentions(list); len(public) > 0 {
			return public[0]
		}
		return none
	}
	backlinks := decodePublicMentions(found[5])
	around := blog.Surroundings{
		Series: blog.SeriesPlace{
			No: number(0), Total: number(1), FirstNear: number(2), Near: decodePublicMentions(found[3]),
		},
		Versions: decodePublicMentions(found[4]), Related: decodePublicMentions(found[6]),
		Backlinks: backlinks[:min(len(backlinks), backlinksListed)], HasMoreBacklinks: len(backlinks) > backlinksListed,
	}
	if around.Series.Total > 1 {
		around.Series.Previous, around.Series.Next = sole(found[1]), sole(found[2])
	} else {
		around.Older, around.Newer = sole(found[1]), sole(found[2])
	}
	return around
}

// Dated is a published post's place in time.
type Dated struct {
	ID   int64
	Time time.Time
}

// Timeline lists every published post, newest first, with each group of translations once.
func (s *Store) Timeline(ctx context.Context) ([]Dated, error) {
	all, err := s.ranked(ctx, byDateKey)
	if err != nil {
		return nil, err
	}
	ids, err := s.OncePerGroup(ctx, idsOf(all))
	timeline := make([]Dated, 0, len(ids))
	for _, entry := range all {
		if len(timeline) < len(ids) && entry.id == ids[len(timeline)] {
			// Like any malformed field, it reads as zero.
			issued, _ := time.Parse(scoreLayout, strconv.FormatFloat(entry.score, 'f', 0, 64))
			timeline = append(timeline, Dated{entry.id, issued})
		}
	}
	return timeline, err
}

// EachPublic visits every published page and post, oldest first, holding only a batch at a time.
func (s *Store) EachPublic(ctx context.Context, visit func(blog.Article)) error {
	ids, err := s.idsUpTo(ctx, articlesByStatusKey(blog.Published), "+inf")
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(ids, 500) {
		articles, err := s.Articles(ctx, batch)
		if err != nil {
			return err
		}
		for _, article := range articles {
			if article.IsPublic() {
				visit(article)
			}
		}
	}
	return nil
}

// Absence is the error for an article that readers cannot see: gone if it was published and then purged.
func (s *Store) Absence(ctx context.Context, id int64) error {
	var gone *redis.BoolCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { gone = pipe.SIsMember(ctx, goneKey, id) }); err != nil {
		return err
	}
	if gone.Val() {
		return blog.ErrGone
	}
	return blog.ErrMissing
}
