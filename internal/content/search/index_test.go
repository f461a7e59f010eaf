package search

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func expectStamps(t *testing.T, x *Index, want map[int64]string) {
	t.Helper()
	stamps, err := x.Stamps()
	must(t, err)
	count, err := x.Count()
	must(t, err)
	if !maps.Equal(stamps, want) || count != len(want) {
		t.Errorf("%d documents with stamps %v, want %v", count, stamps, want)
	}
}

func TestChangesSurviveReopening(t *testing.T) {
	dir := t.TempDir()
	x := openAt(t, dir, post(1, "first", ""), post(2, "second", ""), private(post(3, "third", "")))
	must(t, x.Apply([]Document{{ID: 1, Stamp: "new", Title: "edited", Public: true}}, []int64{2, 99}))
	must(t, x.Close())
	if err := x.Apply(samples, nil); err == nil {
		t.Error("a closed index took a change")
	}
	x = openAt(t, dir)
	expectStamps(t, x, map[int64]string{1: "new", 3: "v3"})
	expect(t, x, "edited", 1)
	expect(t, x, "first")
	expect(t, x, "second")
}

func TestDamagedIndexStartsEmpty(t *testing.T) {
	damages := map[string]func([]byte) []byte{
		"missing":   nil,
		"empty":     func([]byte) []byte { return nil },
		"truncated": func(b []byte) []byte { return b[:len(b)/2] },
		"garbage":   func(b []byte) []byte { return bytes.Repeat([]byte{0xA5}, len(b)) },
		"one bit":   func(b []byte) []byte { b[len("analyzer ")] ^= 1; return b }, // in the seal, the version
	}
	for _, pattern := range []string{"data/*.zap", "data/root.bolt", sealFile} {
		for name, damage := range damages {
			t.Run(filepath.Base(pattern)+" "+name, func(t *testing.T) {
				dir := t.TempDir()
				must(t, openAt(t, dir, samples...).Close())
				paths, err := filepath.Glob(filepath.Join(dir, pattern))
				must(t, err)
				content, err := os.ReadFile(paths[0])
				must(t, err)
				must(t, os.Remove(paths[0]))
				if damage != nil {
					must(t, os.WriteFile(paths[0], damage(content), 0o600))
				}
				x := openAt(t, dir, post(50, "fresh", ""))
				expectStamps(t, x, map[int64]string{50: "v50"})
				expect(t, x, "fresh", 50)
			})
		}
	}
}

func TestResetRecoversFromALostFolder(t *testing.T) {
	dir := t.TempDir()
	x := openAt(t, dir, samples...)
	must(t, os.RemoveAll(filepath.Join(dir, dataFolder)))
	if err := x.Apply(samples, nil); err == nil {
		t.Error("a change that could not be saved gave no error")
	}
	must(t, x.Reset())
	must(t, x.Apply(samples, nil))
	expect(t, x, "lua", 7)
}

func TestIndexInUseIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	x := openAt(t, dir, samples...)
	if _, err := Open(dir, quiet); !errors.Is(err, ErrInUse) {
		t.Fatalf("got %v", err)
	}
	must(t, x.Close())
	expect(t, openAt(t, dir), "lua", 7)
}

func TestResetBesideSearches(t *testing.T) {
	x := openAt(t, t.TempDir(), samples...)
	done := make(chan struct{})
	var readers sync.WaitGroup
	defer readers.Wait()
	defer close(done)
	for _, text := range []string{"並行", "pionters", "redis.c"} {
		readers.Go(func() {
			for {
				select {
				case <-done:
					return
				default:
				}
				if _, err := x.Search(t.Context(), Query{Text: text, Limit: 10}); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	for range 5 {
		must(t, x.Apply(samples, nil))
		must(t, x.Reset())
	}
	expectStamps(t, x, nil)
}
