package store

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var surroundingsScript = readScript("surroundings")

// tagsForRelated bounds the work for an article with very many tags.
const tagsForRelated = 6

// Surroundings finds the posts before and after one by date, and those that share the most tags with it.
func (s *Store) Surroundings(ctx context.Context, article blog.Article) (blog.Surroundings, error) {
	var around blog.Surroundings
	if article.IsPage {
		return around, nil
	}
	keys := []string{byDateKey}
	for _, tag := range article.Tags[:min(len(article.Tags), tagsForRelated)] {
		keys = append(keys, taggedPublicKey(blog.TagSlug(tag)))
	}
	var reply *redis.Cmd
	if err := s.read(ctx,
		func(pipe redis.Pipeliner) { reply = surroundingsScript.EvalSha(ctx, pipe, keys, article.ID) }); err != nil {
		return around, err
	}
	hashes, _ := reply.Slice()
	for i, hash := range hashes {
		switch other := decodeArticle(fieldsOf(hash)); {
		case !other.IsPublic():
		case i == 0:
			around.Older = other
		case i == 1:
			around.Newer = other
		default:
			around.Related = append(around.Related, other)
		}
	}
	return around, nil
}

// Dated is a published post's place in time.
type Dated struct {
	ID   int64
	Time time.Time
}

// Timeline lists every published post, newest first.
func (s *Store) Timeline(ctx context.Context) ([]Dated, error) {
	var scored *redis.ZSliceCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { scored = pipe.ZRevRangeWithScores(ctx, byDateKey, 0, -1) })
	timeline := make([]Dated, len(scored.Val()))
	for i, entry := range scored.Val() {
		timeline[i].ID = parseID(entry.Member.(string))
		// Like any malformed field, it reads as zero.
		timeline[i].Time, _ = time.Parse(scoreLayout, strconv.FormatFloat(entry.Score, 'f', 0, 64))
	}
	slices.SortFunc(timeline, func(a, b Dated) int { return cmp.Or(b.Time.Compare(a.Time), cmp.Compare(b.ID, a.ID)) })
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
