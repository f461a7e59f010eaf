package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

const crowdSize = 64

// compareCrowded times a cached page by itself, and then while a crowd searches for a word that most posts have.
func compareCrowded(ctx context.Context, b *blog, posts []post) error {
	quiet, err := timePage(ctx, b.url("/"))
	if err != nil {
		return err
	}
	search := &target{name: "searches", url: b.url("/search?q=" + url.QueryEscape(commonestWord(posts[0].HTML))),
		connections: crowdSize}
	var searching errgroup.Group
	searching.Go(func() error { return search.measure(ctx, *duration) })
	crowded, err := timePage(ctx, b.url("/"))
	if err := errors.Join(err, searching.Wait()); err != nil {
		return err
	}
	fmt.Printf("A cached page at %d articles, median and p99: %s alone, %s beside %d searches at once (%.0f a second)\n",
		len(posts), quiet, crowded, crowdSize, search.median().perSecond)
	return nil
}

// timePage asks for a page a hundred times a second at most, for the length of a run.
func timePage(ctx context.Context, rawURL string) (medianAndP99 [2]time.Duration, err error) {
	var times []time.Duration
	for end := time.Now().Add(*duration); time.Now().Before(end); time.Sleep(10 * time.Millisecond) {
		began := time.Now()
		if _, err := fetch(ctx, rawURL); err != nil {
			return medianAndP99, err
		}
		times = append(times, time.Since(began).Round(10*time.Microsecond))
	}
	slices.Sort(times)
	return [2]time.Duration{times[len(times)/2], times[len(times)*99/100]}, nil
}

func commonestWord(text string) (commonest string) {
	counts := map[string]int{}
	for word := range strings.FieldsSeq(text) {
		if counts[word]++; counts[word] > counts[commonest] {
			commonest = word
		}
	}
	return commonest
}
