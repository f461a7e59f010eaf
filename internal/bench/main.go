// Bench measures a built Redink with wrk, on loopback. docs/performance.md explains the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"time"
)

var (
	binary     = flag.String("binary", "dist/redink", "the Redink to measure")
	corpusFile = flag.String("corpus", "", "a JSON array of posts to use instead of 1,000 made-up ones")
	duration   = flag.Duration("duration", 5*time.Second, "the length of each run")
	rounds     = flag.Int("rounds", 3, "how many times each target is run; the median is reported")
)

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) (err error) {
	posts := makeCorpus(1000)
	if *corpusFile != "" {
		if posts, err = loadCorpus(*corpusFile); err != nil {
			return err
		}
	}
	dir, err := os.MkdirTemp("", "redink-bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	b, err := newBlog(ctx, *binary, dir, posts)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.stop()) }()

	session := []string{"Cookie: " + b.readerCookie}
	targets := []*target{
		{name: "Health check", url: b.url("/healthz")},
		{name: "Home", url: b.url("/")},
		{name: "Article", url: b.url(b.articlePath)},
		{name: "Home, with a session", url: b.url("/"), headers: session},
		{name: "Article, with a session", url: b.url(b.articlePath), headers: session},
		{name: "Search", url: b.url("/search?q=" + searchWord)},
	}
	// Targets take turns, so that a slow moment of the machine falls on all of them.
	for range *rounds {
		for _, t := range targets {
			if err := t.measure(ctx, *duration); err != nil {
				return err
			}
		}
	}
	fmt.Printf("| Target | Requests/s | p99 | Against %s |\n|---|--:|--:|--:|\n", targets[0].name)
	for _, t := range targets {
		result := t.median()
		fmt.Printf("| %s | %.0f | %s | %.2f |\n", t.name, result.perSecond, result.p99, result.perSecond/targets[0].median().perSecond)
	}
	return nil
}
