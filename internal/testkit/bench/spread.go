package main

import (
	"context"
	"errors"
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

// inTurnOver is a target that asks for each of the paths in turn.
func inTurnOver(dir, name, url string, paths []string) (*target, error) {
	t := &target{name: name, url: url, script: filepath.Join(dir, "turn.lua"), scriptInput: filepath.Join(dir, name)}
	return t, errors.Join(os.WriteFile(t.script, []byte(inTurn), 0o600),
		os.WriteFile(t.scriptInput, []byte(strings.Join(paths, "\n")), 0o600))
}

// listPages exist in a blog of 1,000 posts.
const listPages = 100

// compareSpread loads the whole blog rather than one page: first with the page cache, which that fills, then without.
func compareSpread(ctx context.Context, b *blog, dir string, files *nginx) error {
	var listPaths []string
	for number := 2; number <= listPages; number++ {
		listPaths = append(listPaths, fmt.Sprint("/page/", number))
	}
	for _, flags := range [][]string{nil, {"--cache-mb", "0"}} {
		if _, err := b.restart(ctx, flags...); err != nil {
			return err
		}
		static := &target{name: "nginx, article", url: files.url("article")}
		articles, err := inTurnOver(dir, fmt.Sprint("Every article in turn ", flags), b.url("/"), b.articlePaths)
		lists, failure := inTurnOver(dir, fmt.Sprint("Every list page in turn ", flags), b.url("/"), listPaths)
		if err := errors.Join(err, failure); err != nil {
			return err
		}
		articles.against, lists.against = static, static
		targets := []*target{static, articles}
		if flags != nil {
			targets = append(targets, lists)
		}
		peak := watchMemory(b.server.Process.Pid)
		if err := measureInTurns(ctx, targets); err != nil {
			return err
		}
		fmt.Printf("Peak memory under that load: %s\n\n", peak())
	}
	return nil
}
