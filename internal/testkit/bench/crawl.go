package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"
)

// compareCrawls times a crawler's first visit to every article of a small blog and of a large one.
func compareCrawls(ctx context.Context, dir string) error {
	var costs []time.Duration
	for _, size := range []int{1000, *crawlPosts} {
		cost, err := crawl(ctx, filepath.Join(dir, fmt.Sprint("crawl-", len(costs))), makeCorpus(size))
		if err != nil {
			return err
		}
		costs = append(costs, cost)
		fmt.Printf("Crawl of %d articles: %s a page\n", size, cost.Round(time.Microsecond))
	}
	fmt.Printf("Large against small: %.2f\n", float64(costs[1])/float64(costs[0]))
	return nil
}

func crawl(ctx context.Context, dir string, posts []post) (perPage time.Duration, err error) {
	b, err := newBlog(ctx, *binary, dir, posts)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, b.stop()) }()
	began := time.Now()
	for _, path := range b.articlePaths {
		if _, err := fetch(ctx, b.url(path)); err != nil {
			return 0, err
		}
	}
	perPage = time.Since(began) / time.Duration(len(posts))
	return perPage, compareCrowded(ctx, b, posts)
}
