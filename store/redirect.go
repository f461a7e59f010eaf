package store

import (
	"context"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// MaxMisses is how many addresses that were not found are remembered.
const MaxMisses = 500

// Redirect leads an old address, in the form of blog.OldPath, to a path within the blog.
type Redirect struct{ From, To string }

// Miss is an address that readers asked for and did not find.
type Miss struct {
	Path  string
	Count int
}

// Redirects returns them all, in the order of their old addresses.
func (s *Store) Redirects(ctx context.Context) ([]Redirect, error) {
	targets, err := s.redirectTargets(ctx)
	redirects := make([]Redirect, 0, len(targets))
	for from, to := range targets {
		redirects = append(redirects, Redirect{From: from, To: to})
	}
	slices.SortFunc(redirects, func(a, b Redirect) int { return strings.Compare(a.From, b.From) })
	return redirects, err
}

func (s *Store) redirectTargets(ctx context.Context) (map[string]string, error) {
	var all *redis.MapStringStringCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { all = pipe.HGetAll(ctx, redirectsKey) })
	return all.Val(), err
}

// SaveRedirect adds a redirect, or changes the one whose old address is was. It refuses a loop,
// and an old address that another redirect has.
func (s *Store) SaveRedirect(ctx context.Context, was string, redirect Redirect) error {
	targets, err := s.redirectTargets(ctx)
	if err != nil {
		return err
	}
	delete(targets, was)
	if targets[redirect.From] != "" {
		return blog.InvalidField("from", "redirects.taken")
	}
	for step := blog.OldPath(redirect.To); step != ""; {
		if step == redirect.From {
			return blog.InvalidField("to", "redirects.loop")
		}
		next := targets[step]
		delete(targets, step) // so that the walk ends whatever is stored
		step = blog.OldPath(next)
	}
	return s.transact(ctx, func(pipe redis.Pipeliner) {
		pipe.HDel(ctx, redirectsKey, was)
		pipe.HSet(ctx, redirectsKey, redirect.From, redirect.To)
		pipe.ZRem(ctx, missesKey, redirect.From)
	})
}

// ForgetURL deletes an old address's redirect and its count of misses.
func (s *Store) ForgetURL(ctx context.Context, from string) error {
	return s.transact(ctx, func(pipe redis.Pipeliner) {
		pipe.HDel(ctx, redirectsKey, from)
		pipe.ZRem(ctx, missesKey, from)
	})
}

// AddMisses adds to the counts, and keeps the highest.
func (s *Store) AddMisses(ctx context.Context, counts map[string]int) error {
	return s.transact(ctx, func(pipe redis.Pipeliner) {
		for path, count := range counts {
			pipe.ZIncrBy(ctx, missesKey, float64(count), path)
		}
		pipe.ZRemRangeByRank(ctx, missesKey, 0, -MaxMisses-1)
	})
}

// Misses returns the addresses that were missed at least so often and have no redirect, most missed first.
func (s *Store) Misses(ctx context.Context, atLeast int) ([]Miss, error) {
	targets, err := s.redirectTargets(ctx)
	if err != nil {
		return nil, err
	}
	var counted *redis.ZSliceCmd
	err = s.read(ctx, func(pipe redis.Pipeliner) { counted = pipe.ZRevRangeWithScores(ctx, missesKey, 0, -1) })
	var misses []Miss
	for _, entry := range counted.Val() {
		if path, _ := entry.Member.(string); int(entry.Score) >= atLeast && targets[path] == "" {
			misses = append(misses, Miss{Path: path, Count: int(entry.Score)})
		}
	}
	return misses, err
}
