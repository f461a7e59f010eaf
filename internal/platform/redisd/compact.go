package redisd

import (
	"context"
	"strconv"
	"strings"
	"time"
)

// A start replays the append-only log several times more slowly than it loads a snapshot of the same data. Redis folds
// the log into its snapshot only once that has grown by half, which suits an import but leaves a long log for months.
const (
	lullInterval = 5 * time.Second
	// firstLook leaves a start to its own work, such as rebuilding the search index.
	firstLook = 20 * time.Second
	// lullBytes is what counting reads and an author's autosaves write meanwhile.
	lullBytes = 64 << 10
	// A log is worth folding from this size, and from this share of the snapshot, which is written anew each time.
	shortLogBytes, shortLogShare = 512 << 10, 32
)

// compactInLulls has Redis fold a long log into its snapshot whenever little is being written.
func (s *Server) compactInLulls(ctx context.Context) {
	for size, wait := int64(0), firstLook; pause(ctx, wait) == nil; wait = lullInterval {
		size = s.compactIfQuiet(ctx, size)
	}
}

// compactIfQuiet is given the size of Redis's files at the last look, and returns that at this one.
func (s *Server) compactIfQuiet(ctx context.Context, lastSize int64) (size int64) {
	info, _ := s.socket.ask(ctx, "INFO persistence") // the watcher sees to a Redis that is away
	size, snapshot := infoNumber(info, "aof_current_size"), infoNumber(info, "aof_base_size")
	isLong := size-snapshot > max(shortLogBytes, snapshot/shortLogShare)
	// After a failure, as on a full disk, Redis's own rule and its pauses decide when to try again.
	hasFailed := !strings.Contains(info, "aof_last_bgrewrite_status:ok")
	if isLong && size-lastSize < lullBytes && !hasFailed && s.hasRoomFor(size) {
		_, _ = s.socket.ask(ctx, "BGREWRITEAOF") // the log stays as it is unless that succeeds
	}
	return size
}

func infoNumber(info, name string) int64 {
	_, rest, _ := strings.Cut(info, "\n"+name+":")
	text, _, _ := strings.Cut(rest, "\r")
	number, _ := strconv.ParseInt(text, 10, 64)
	return number
}
