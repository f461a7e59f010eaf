package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// chore is something that is timed in this build and in the baseline.
type chore struct {
	name  string
	times int
	run   func(ctx context.Context, b *blog) (time.Duration, error)
}

// compareChores lets the blogs take turns, and prints each one's median. The first is this build.
func compareChores(ctx context.Context, blogs []*blog, chores ...chore) error {
	for _, c := range chores {
		took := make([][]time.Duration, len(blogs))
		for range c.times {
			for i, b := range blogs {
				once, err := c.run(ctx, b)
				if err != nil {
					return fmt.Errorf("%s: %w", c.name, err)
				}
				took[i] = append(took[i], once)
			}
		}
		median := func(i int) time.Duration { return middleOf(took[i]) }
		fmt.Printf("%s: %s", c.name, median(0).Round(100*time.Microsecond))
		if len(blogs) > 1 {
			ratio := float64(median(0)) / float64(median(1))
			fmt.Printf(", %.2f of the baseline's %s", ratio, median(1).Round(100*time.Microsecond))
		}
		fmt.Println()
	}
	return nil
}

func timed(work func() error) (time.Duration, error) {
	began := time.Now()
	err := work()
	return time.Since(began), err
}

var starting = chore{"Start to first page", 7, func(ctx context.Context, b *blog) (time.Duration, error) {
	return b.restart(ctx)
}}

// saving edits one paragraph of a draft of 100 KB, a third of which is code that differs from block to block.
func saving(posts []post) chore {
	var text strings.Builder
	for i := 0; text.Len() < 100<<10; i++ {
		prose, _, _ := strings.Cut(posts[i].HTML, "<h2>")
		code := strings.Repeat(fmt.Sprintf("if err := run(ctx, %d); err != nil {\n\treturn err\n}\n", i), 8)
		text.WriteString(prose + `<pre><code class="language-go">` + code + "</code></pre>")
	}
	drafts := map[*blog]int64{}
	return chore{"Saving 100 KB with code", 21, func(ctx context.Context, b *blog) (time.Duration, error) {
		path, saved := fmt.Sprintf("/api/admin/article/%d/edit", drafts[b]), struct{ ID int64 }{}
		if drafts[b] == 0 {
			path = "/api/admin/article/add"
		}
		input := map[string]string{"title": "Long", "content": fmt.Sprint("<p>", time.Now(), "</p>", text.String())}
		took, err := timed(func() error {
			_, err := b.call(ctx, path, input, b.token, &saved)
			return err
		})
		drafts[b] = saved.ID
		time.Sleep(200 * time.Millisecond) // for the indexing that follows, which is no part of the next save
		return took, err
	}}
}

// upkeep backs a blog up, restores that into another folder, and has that one's server build its search index.
func upkeep(posts int) []chore {
	restored := func(b *blog) *blog { return &blog{binary: b.binary, dir: b.dir + "-restored", address: b.address} }
	return []chore{
		{fmt.Sprint("Backup of ", posts, " posts"), 1, func(ctx context.Context, b *blog) (time.Duration, error) {
			took, err := timed(b.command(ctx, "backup", b.dir+".zip").Run)
			return took, errors.Join(err, b.stop())
		}},
		{"Restore", 1, func(ctx context.Context, b *blog) (time.Duration, error) {
			return timed(restored(b).command(ctx, "restore", b.dir+".zip").Run)
		}},
		{"Index rebuild", 1, func(ctx context.Context, b *blog) (time.Duration, error) {
			b = restored(b)
			if err := os.RemoveAll(filepath.Join(b.dir, "index")); err != nil {
				return 0, err
			}
			took, err := timed(func() error { return errors.Join(b.start(ctx), b.awaitIndex(ctx, posts)) })
			return took, errors.Join(err, b.stop())
		}},
	}
}

// withBaseline runs use on a blog of this build and, if there is a baseline, on one of that with the same posts.
func withBaseline(ctx context.Context, dir string, posts []post, use func(blogs []*blog) error) (err error) {
	var blogs []*blog
	defer func() {
		for _, b := range blogs {
			err = errors.Join(err, b.stop())
		}
	}()
	for _, program := range slices.DeleteFunc([]string{*binary, *baseline}, func(path string) bool { return path == "" }) {
		b, err := newBlog(ctx, program, filepath.Join(dir, fmt.Sprint("blog-", len(posts), "-", len(blogs))), posts)
		if err != nil {
			return err
		}
		blogs = append(blogs, b)
	}
	return use(blogs)
}
