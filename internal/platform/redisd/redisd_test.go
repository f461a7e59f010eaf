package redisd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func TestRedisIsPrivateAndDurable(t *testing.T) {
	dir := shortDir(t)
	check(t, os.Mkdir(filepath.Join(dir, "redis"), 0o755))
	s := open(t, Own, dir)
	for _, want := range []string{"tcp_port:0", "aof_enabled:1", "maxmemory_policy:noeviction"} {
		if !strings.Contains(ask(s, "INFO"), want) {
			t.Errorf("INFO lacks %s", want)
		}
	}
	info, err := os.Stat(s.dir)
	check(t, err)
	if mode := info.Mode().Perm(); mode != 0o700 {
		t.Errorf("the folder's mode is %o, want 700", mode)
	}
}

func TestAnyFolderKeepsItsData(t *testing.T) {
	for name, folder := range map[string]string{
		"plain":       "data",
		"punctuation": `my "blog" 100% #1?`,
		"Japanese":    "私の ブログ",
		"long":        strings.Repeat("長い名前/", 20),
	} {
		t.Run(name, func(t *testing.T) {
			root := shortDir(t)
			t.Chdir(root)
			s := open(t, Own, folder)
			expect(t, s, "SET word kept", "+OK")
			check(t, s.Close())
			if _, err := os.Lstat(s.socket.path); !errors.Is(err, os.ErrNotExist) {
				t.Errorf("%s is left behind", s.socket.path)
			}
			expect(t, open(t, Borrow, filepath.Join(root, folder)), "GET word", "kept")
		})
	}
}

func TestSecondOwnerIsRefused(t *testing.T) {
	dir := shortDir(t)
	first := open(t, Own, dir)
	if _, err := Own(t.Context(), dir, quiet); !errors.Is(err, ErrLocked) || !strings.Contains(err.Error(), dir) {
		t.Fatalf("err = %v, want ErrLocked naming the folder", err)
	}
	expect(t, first, "PING", "+PONG")
}

func TestLastUserStopsRedis(t *testing.T) {
	for _, ownerLeavesFirst := range []bool{false, true} {
		dir := shortDir(t)
		first, last := open(t, Borrow, dir), open(t, Own, dir)
		if ownerLeavesFirst {
			first, last = last, first
		}
		check(t, first.Close())
		expect(t, last, "PING", "+PONG")
		check(t, last.Close())
		expect(t, last, "PING", "")
		if n := starts(t, dir); n != 1 {
			t.Errorf("Redis started %d times, want once", n)
		}
	}
}

func TestConcurrentBorrowersLoseNoWrite(t *testing.T) {
	const borrowers, rounds = 6, 5
	dir := filepath.Join(shortDir(t), strings.Repeat("long", 30))
	var group sync.WaitGroup
	for range borrowers {
		group.Go(func() {
			for range rounds {
				s, err := Borrow(t.Context(), dir, quiet)
				if err != nil {
					t.Error(err)
					return
				}
				ask(s, "INCR count")
				if err := s.Close(); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	running, err := tryLock(filepath.Join(dir, "redis", runningLockName), exclusive)
	if err != nil {
		t.Errorf("Redis outlived its borrowers: %v", err)
	}
	running.release()
	expect(t, open(t, Borrow, dir), "GET count", fmt.Sprint(borrowers*rounds))
}

// slowRedis puts a redis-server on the PATH that listens late and loads slowly.
func slowRedis(t *testing.T, dir string) {
	t.Helper()
	s := open(t, Borrow, dir)
	expect(t, s, `EVAL "for i = 1, 3000 do redis.call('SET', i, i) end return 1" 0`, ":1")
	check(t, s.Close())

	executable, err := Executable()
	check(t, err)
	bin := t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\nsleep 0.2\nexec '%s' \"$@\" --key-load-delay 100\n", executable)
	check(t, os.WriteFile(filepath.Join(bin, "redis-server"), []byte(script), 0o700))
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
}

func TestRedisThatIsStillStartingIsAwaited(t *testing.T) {
	dir := shortDir(t)
	slowRedis(t, dir)
	crashed, err := newServer(dir, quiet)
	check(t, err)
	_, err = crashed.start()
	check(t, err)

	expect(t, open(t, Own, dir), "DBSIZE", ":3000")
	if n := starts(t, dir); n != 2 {
		t.Errorf("Redis started %d times, want once to fill it and once more", n)
	}
}

func TestCancelledStartLeavesNothingRunning(t *testing.T) {
	dir := shortDir(t)
	slowRedis(t, dir)
	ctx, cancel := context.WithTimeout(t.Context(), 10*pollInterval)
	defer cancel()
	if _, err := Own(ctx, dir, quiet); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("err = %v, want the context's", err)
	}
	running, err := tryLock(filepath.Join(dir, "redis", runningLockName), exclusive)
	check(t, err)
	running.release()
	expect(t, open(t, Own, dir), "DBSIZE", ":3000")
}

func TestMissingRedisNamesThePackage(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := Own(t.Context(), shortDir(t), quiet); err == nil ||
		!strings.Contains(err.Error(), "package redis-server") {
		t.Fatalf("err = %v, want the package's name", err)
	}
}
