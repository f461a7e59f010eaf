// Bench measures a built Redink with wrk, on loopback. docs/reference/performance.md explains the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"strings"
	"time"
)

var (
	binary      = flag.String("binary", "dist/redink", "the Redink to measure")
	corpusFile  = flag.String("corpus", "", "a JSON array of posts to use instead of 1,000 made-up ones")
	duration    = flag.Duration("duration", 5*time.Second, "the length of each run")
	rounds      = flag.Int("rounds", 3, "how many times each target is run; the median is reported")
	largePosts  = flag.Int("large", 10_000, "the size of the large blog")
	baseline    = flag.String("baseline", "", "an earlier Redink, against which starts, saves and backups are timed")
	wantedParts = flag.String("parts", "serving,small,large", "which parts to run")
	bareAddress = flag.String("bare", "", "the benchmark starts itself with this, to be the bare handlers")
	peers       peerList
)

func main() {
	flag.Var(&peers, "peer", "a running blog on loopback to measure too, as NAME=URL; may be repeated")
	flag.Parse()
	if *bareAddress != "" {
		log.Fatal(serveBare(*bareAddress, flag.Arg(0)))
	}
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
	parts := map[string]func() error{
		"serving": func() error { return measureServing(ctx, dir, posts) },
		"small":   func() error { return fitSmallServer(ctx, dir) },
		"large":   func() error { return measureLarge(ctx, dir) },
	}
	for name := range strings.SplitSeq(*wantedParts, ",") {
		if parts[name] == nil {
			return fmt.Errorf("there is no part called %q", name)
		}
		if err := parts[name](); err != nil {
			return err
		}
	}
	return nil
}

func measureServing(ctx context.Context, dir string, posts []post) error {
	return withBaseline(ctx, dir, posts, func(blogs []*blog) error {
		b := blogs[0]
		if err := compareChores(ctx, blogs, starting); err != nil {
			return err
		}
		const settling = 5 * time.Second
		time.Sleep(settling)
		for i, each := range blogs {
			whose := []string{"Redis included", "the baseline"}[i]
			fmt.Printf("Idle after a start, %s: %s\n", whose, memoryOf(fmt.Sprint(each.server.Process.Pid)))
		}
		if err := errors.Join(compareChores(ctx, blogs, saving(posts)), crawl(ctx, b)); err != nil {
			return err
		}
		for _, other := range blogs[1:] {
			if err := other.stop(); err != nil {
				return err
			}
		}
		if _, err := b.restart(ctx); err != nil {
			return err
		}
		fmt.Println()
		return compareRates(ctx, b, dir, posts)
	})
}

func measureLarge(ctx context.Context, dir string) error {
	posts := makeCorpus(*largePosts)
	return withBaseline(ctx, dir, posts, func(blogs []*blog) error {
		if err := errors.Join(crawl(ctx, blogs[0]), compareCrowded(ctx, blogs[0], posts)); err != nil {
			return err
		}
		return compareChores(ctx, blogs, upkeep(len(posts))...)
	})
}
