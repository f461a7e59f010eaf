package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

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

// compareRates loads single pages, each beside nginx and two bare handlers that serve the same bytes.
func compareRates(ctx context.Context, b *blog, dir string, posts []post) (err error) {
	files, err := startNginx(ctx, dir, map[string]string{"home": b.url("/"), "article": b.url(b.articlePath)})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, files.stop()) }()
	bare, stopBare, err := startBare(ctx, dir)
	if err != nil {
		return err
	}
	defer stopBare()
	reader := []string{"Cookie: " + b.readerCookie}
	readerWithScripts := []string{reader[0] + "; redink_scripts=1"}
	view := filepath.Join(dir, "view.lua")
	if err := os.WriteFile(view, []byte(pageThenFragment), 0o600); err != nil {
		return err
	}
	busy := func(ctx context.Context) error { return b.keepBusy(ctx, posts[0].HTML) }
	var targets []*target
	var static *target
	for _, page := range [][2]string{{"home", "/"}, {"article", b.articlePath}} {
		name, url := page[0], b.url(page[1])
		static = &target{name: "nginx, " + name, url: files.url(name)}
		session := &target{name: "Redink, " + name + " with a session", url: url, headers: readerWithScripts}
		if name == "article" {
			session.script, session.scriptInput, session.requestsPerView = view, b.personalPath, 2
		}
		group := []*target{
			static, {name: "Bare net/http", url: bare + "/http/" + name}, {name: "Bare Echo", url: bare + "/echo/" + name},
			{name: "Redink, " + name, url: url}, {name: "The same among likes, comments and autosaves", url: url, beside: busy},
			session, {name: "The same without scripts", url: url, headers: reader},
		}
		for _, t := range group[1:] {
			t.against = static
		}
		targets = append(targets, group...)
	}
	search, err := inTurnOver(dir, "Search, with another query each time", b.url("/"), searchPaths(posts))
	if err != nil {
		return err
	}
	search.against = static
	peak := watchMemory(b.server.Process.Pid)
	if err := measureInTurns(ctx, append(append(targets, search), peers...)); err != nil {
		return err
	}
	fmt.Printf("Peak memory under that load, Redis included: %s\n\n", peak())
	return compareSpread(ctx, b, dir, files)
}

// searchPaths has each word of some posts once, common and rare ones alike.
func searchPaths(posts []post) (paths []string) {
	isAsked := map[string]bool{}
	for _, p := range posts[:min(len(posts), 200)] {
		for word := range strings.FieldsSeq(p.HTML) {
			if !isAsked[word] && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == "" {
				paths, isAsked[word] = append(paths, "/search?q="+word), true
			}
		}
	}
	return paths
}

// measureInTurns prints a table. Targets take turns, so that a slow moment of the machine falls on all of them.
func measureInTurns(ctx context.Context, targets []*target) error {
	for range *rounds {
		for _, t := range targets {
			if err := t.measure(ctx, *duration); err != nil {
				return err
			}
		}
	}
	fmt.Println("| Target | Requests/s | p99 | Rate against nginx | p99 against nginx |\n|---|--:|--:|--:|--:|")
	for _, t := range targets {
		own, ratios := t.median(), " | "
		if t.against != nil {
			theirs := t.against.median()
			ratios = fmt.Sprintf("%.3f | %.1f", own.perSecond/theirs.perSecond, float64(own.p99)/float64(theirs.p99))
		}
		fmt.Printf("| %s | %.0f | %s | %s |\n", t.name, own.perSecond, own.p99, ratios)
	}
	fmt.Println()
	return nil
}
