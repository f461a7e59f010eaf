// Bench measures a built Redink with wrk, on loopback. docs/reference/performance.md explains the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"time"
)

var (
	binary     = flag.String("binary", "dist/redink", "the Redink to measure")
	corpusFile = flag.String("corpus", "", "a JSON array of posts to use instead of 1,000 made-up ones")
	duration   = flag.Duration("duration", 5*time.Second, "the length of each run")
	rounds     = flag.Int("rounds", 3, "how many times each target is run; the median is reported")
	crawlPosts = flag.Int("crawl", 10_000, "the size of the second blog that is crawled; 0 leaves it out")
	peers      peerList
)

func main() {
	flag.Var(&peers, "peer", "a running blog on loopback to measure too, as NAME=URL; may be repeated")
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
	b, err := newBlog(ctx, *binary, filepath.Join(dir, "blog"), posts)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.stop()) }()
	if err := timeStarts(ctx, b); err != nil {
		return err
	}
	if err := compareRates(ctx, b, dir); err != nil {
		return err
	}
	if err := compareSpread(ctx, b, dir); err != nil || *crawlPosts == 0 {
		return err
	}
	return compareCrawls(ctx, dir)
}

func timeStarts(ctx context.Context, b *blog) error {
	var starts []time.Duration
	for range *rounds {
		took, err := b.restart(ctx)
		if err != nil {
			return err
		}
		starts = append(starts, took.Round(time.Millisecond))
	}
	fmt.Printf("Start to first page: %s, the median of %s\n\n",
		slices.Sorted(slices.Values(starts))[len(starts)/2], starts)
	return nil
}

// pageThenFragment is a script for wrk that asks for both halves of a view in turn.
const pageThenFragment = `local requests, at = {}, 0
function init(args)
	requests[1] = wrk.format()
	wrk.headers["HX-Request"] = "true"
	requests[2] = wrk.format(nil, args[1])
end
function request()
	at = at % 2 + 1
	return requests[at]
end`

func compareRates(ctx context.Context, b *blog, dir string) (err error) {
	files, err := startNginx(ctx, dir, map[string]string{"home": b.url("/"), "article": b.url(b.articlePath)})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, files.stop()) }()
	reader := []string{"Cookie: " + b.readerCookie}
	readerWithScripts := []string{reader[0] + "; redink_scripts=1"}
	view := filepath.Join(dir, "view.lua")
	if err := os.WriteFile(view, []byte(pageThenFragment), 0o600); err != nil {
		return err
	}
	staticHome := &target{name: "nginx, home", url: files.url("home")}
	staticArticle := &target{name: "nginx, article", url: files.url("article")}
	targets := append([]*target{
		staticHome,
		{name: "Redink, home", url: b.url("/"), against: staticHome},
		staticArticle,
		{name: "Redink, article", url: b.url(b.articlePath), against: staticArticle},
		{
			name: "Redink, article with a session: page and fragment", url: b.url(b.articlePath), against: staticArticle,
			headers: readerWithScripts, script: view, scriptInput: b.personalPath, requestsPerView: 2,
		},
		{name: "Redink, the same without scripts", url: b.url(b.articlePath), headers: reader, against: staticArticle},
		{name: "Redink, home with a session", url: b.url("/"), headers: readerWithScripts, against: staticHome},
		{name: "Redink, the same without scripts", url: b.url("/"), headers: reader, against: staticHome},
		{name: "Redink, search", url: b.url("/search?q=" + searchWord)},
	}, peers...)

	peak := watchMemory(b.server.Process.Pid)
	// Targets take turns, so that a slow moment of the machine falls on all of them.
	for range *rounds {
		for _, t := range targets {
			if err := t.measure(ctx, *duration); err != nil {
				return err
			}
		}
	}
	fmt.Println("| Target | Requests/s | p99 | Of nginx |\n|---|--:|--:|--:|")
	for _, t := range targets {
		ratio := ""
		if t.against != nil {
			ratio = fmt.Sprintf("%.2f", t.median().perSecond/t.against.median().perSecond)
		}
		fmt.Printf("| %s | %.0f | %s | %s |\n", t.name, t.median().perSecond, t.median().p99, ratio)
	}
	fmt.Printf("\nPeak memory under load, Redis included: %.0f MiB PSS\n", peak())
	return nil
}
