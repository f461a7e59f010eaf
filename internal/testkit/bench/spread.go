package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// inTurn has wrk ask for each path of a file in turn, so that no two connections wait for the same page.
const inTurn = `local requests, at = {}, 0
function init(args)
	for path in io.lines(args[1]) do requests[#requests + 1] = wrk.format(nil, path) end
end
function request()
	at = at % #requests + 1
	return requests[at]
end`

// listPages exist in a blog of 1,000 posts.
const listPages = 100

// compareSpread loads the whole blog rather than one page: first with the page cache, which that fills, then without.
func compareSpread(ctx context.Context, b *blog, dir string) error {
	var lists []string
	for number := 2; number <= listPages; number++ {
		lists = append(lists, fmt.Sprint("/page/", number))
	}
	script := filepath.Join(dir, "turn.lua")
	if err := os.WriteFile(script, []byte(inTurn), 0o600); err != nil {
		return err
	}
	fmt.Println("\n| In turn | Requests/s | p99 | Peak MiB PSS |\n|---|--:|--:|--:|")
	for _, run := range []struct {
		name         string
		paths, flags []string
	}{
		{"Every article", b.articlePaths, nil},
		{"Every article, no cache", b.articlePaths, []string{"--cache-mb", "0"}},
		{"Every list page, no cache", lists, []string{"--cache-mb", "0"}},
	} {
		t := &target{name: run.name, url: b.url("/"), script: script, scriptInput: filepath.Join(dir, "paths")}
		if err := os.WriteFile(t.scriptInput, []byte(strings.Join(run.paths, "\n")), 0o600); err != nil {
			return err
		}
		if _, err := b.restart(ctx, run.flags...); err != nil {
			return err
		}
		peak := watchMemory(b.server.Process.Pid)
		for range *rounds {
			if err := t.measure(ctx, *duration); err != nil {
				return err
			}
		}
		fmt.Printf("| %s | %.0f | %s | %.0f |\n", t.name, t.median().perSecond, t.median().p99, peak())
	}
	fmt.Println()
	return nil
}
