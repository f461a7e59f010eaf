package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// target is one thing to measure, with its results so far.
type target struct {
	name    string
	url     string
	headers []string
	against *target
	isSlow  bool // it is still working through its queue when a run ends
	runs    []load
	beside  func(context.Context) error // goes on for as long as a run

	connections     int // 32 if it is 0
	requestsPerView int // 1 if it is 0; the rate counts views

	script, scriptInput string // for a run that asks for more than url
}

// peerList is the value of the -peer flag.
type peerList []*target

func (p *peerList) String() string { return fmt.Sprint(len(*p), " peers") }

func (p *peerList) Set(value string) error {
	name, rawURL, _ := strings.Cut(value, "=")
	parsed, err := url.Parse(rawURL)
	if err != nil || parsed.Hostname() != "localhost" && !net.ParseIP(parsed.Hostname()).IsLoopback() {
		return errors.New("want NAME=URL, with an address on loopback")
	}
	*p = append(*p, &target{name: name, url: rawURL, isSlow: true})
	return nil
}

type load struct {
	perSecond float64
	p99       time.Duration
}

var (
	rateLine    = regexp.MustCompile(`Requests/sec:\s+([\d.]+)`)
	latencyLine = regexp.MustCompile(`\s99%\s+(\S+)`)
)

// measure adds one run of wrk. A run with any failed request is an error, since errors are quick to serve.
func (t *target) measure(ctx context.Context, duration time.Duration) error {
	args := []string{
		"-t1", fmt.Sprint("-c", cmp.Or(t.connections, 32)), fmt.Sprintf("-d%.0fs", duration.Seconds()),
		"--latency", "--timeout", "30s", "-H", "Accept-Encoding: gzip",
	}
	// Only a browser's visits are counted, and counting is part of the work.
	for _, header := range append([]string{"User-Agent: Mozilla/5.0"}, t.headers...) {
		args = append(args, "-H", header)
	}
	if args = append(args, t.url); t.script != "" {
		args = append(args, "-s", t.script, "--", t.scriptInput)
	}
	running, end := context.WithCancel(ctx)
	var others errgroup.Group
	if t.beside != nil {
		others.Go(func() error { return t.beside(running) })
	}
	output, err := exec.CommandContext(ctx, "wrk", args...).CombinedOutput()
	end()
	err = errors.Join(err, others.Wait())
	report := string(output)
	rate, latency := rateLine.FindStringSubmatch(report), latencyLine.FindStringSubmatch(report)
	if err != nil || rate == nil || latency == nil || strings.Contains(report, "Non-2xx") {
		return fmt.Errorf("wrk failed on %s: %w\n%s", t.name, cmp.Or(err, strconv.ErrSyntax), report)
	}
	if t.isSlow {
		// One more request waits behind the queue, which would otherwise slow the next target.
		if _, err := fetch(ctx, t.url); err != nil {
			return err
		}
		time.Sleep(duration)
	}
	var run load
	if run.perSecond, err = strconv.ParseFloat(rate[1], 64); err != nil {
		return err
	}
	run.perSecond /= float64(cmp.Or(t.requestsPerView, 1))
	run.p99, err = time.ParseDuration(latency[1])
	t.runs = append(t.runs, run)
	return err
}

// median takes each figure's own, since the run with the middle rate may have any p99.
func (t *target) median() load {
	var rates []float64
	var slowest []time.Duration
	for _, run := range t.runs {
		rates, slowest = append(rates, run.perSecond), append(slowest, run.p99)
	}
	return load{perSecond: middleOf(rates), p99: middleOf(slowest)}
}

func middleOf[T cmp.Ordered](values []T) T {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
