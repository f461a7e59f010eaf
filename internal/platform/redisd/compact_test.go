package redisd

import (
	"fmt"
	"strings"
	"testing"
)

func TestALongLogIsFoldedOnlyInALull(t *testing.T) {
	t.Parallel()
	dir := shortDir(t)
	s, ctx := open(t, Borrow, dir), t.Context()
	logBytes := func() int64 {
		info := ask(s, "INFO persistence")
		return infoNumber(info, "aof_current_size") - infoNumber(info, "aof_base_size")
	}
	isRewriting := func() bool { return strings.Contains(ask(s, "INFO persistence"), "aof_rewrite_in_progress:1") }
	text := strings.Repeat("x", 50_000)

	expect(t, s, "SET first "+text, "+OK")
	size := s.compactIfQuiet(ctx, s.compactIfQuiet(ctx, 0))
	if isRewriting() || logBytes() < int64(len(text)) {
		t.Fatal("a short log was folded")
	}

	for i := range 12 {
		expect(t, s, fmt.Sprint("SET ", i, " ", text), "+OK")
	}
	if size = s.compactIfQuiet(ctx, size); isRewriting() || logBytes() < shortLogBytes {
		t.Fatal("the log was folded while much was being written")
	}

	s.compactIfQuiet(ctx, size)
	eventually(t, "the log is folded", func() bool { return logBytes() == 0 })
	check(t, s.Close())
	again := open(t, Borrow, dir)
	expect(t, again, "DBSIZE", ":13")
	expect(t, again, "GET 11", text)
}
