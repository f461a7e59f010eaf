package redisd

import (
	"os"
	"strings"
	"syscall"
	"testing"
)

func killRedisAndAwaitRestart(t *testing.T, s *Server) {
	t.Helper()
	old := pid(t, s)
	check(t, syscall.Kill(old, syscall.SIGKILL))
	eventually(t, "Redis is back with its data", func() bool { return ask(s, "GET word") == "kept" })
	if pid(t, s) == old {
		t.Fatal("Redis survived SIGKILL")
	}
}

func TestKilledRedisIsRestarted(t *testing.T) {
	s := open(t, Own, shortDir(t))
	expect(t, s, "SET word kept", "+OK")
	killRedisAndAwaitRestart(t, s)
	killRedisAndAwaitRestart(t, s)
}

func TestRedisOfAKilledOwnerIsAdopted(t *testing.T) {
	dir := shortDir(t)
	crashed := startOwner(t, dir)
	expect(t, crashed, "SET word kept", "+OK")
	orphan := pid(t, crashed)
	check(t, crashed.Process.Kill())
	_ = crashed.Wait()

	s := open(t, Own, dir)
	if got := pid(t, s); got != orphan {
		t.Fatalf("Redis is process %d, want the orphan %d", got, orphan)
	}
	killRedisAndAwaitRestart(t, s)
}

func TestStartAfterBothWereKilled(t *testing.T) {
	dir := shortDir(t)
	crashed := startOwner(t, dir)
	expect(t, crashed, "SET word kept", "+OK")
	redis := pid(t, crashed)
	check(t, crashed.Process.Kill())
	_ = crashed.Wait()
	check(t, syscall.Kill(redis, syscall.SIGKILL))

	expect(t, open(t, Own, dir), "GET word", "kept")
}

func TestRedisOutlivesCtrlCUntilClose(t *testing.T) {
	o := startOwner(t, shortDir(t))
	redis := pid(t, o)
	if group, _ := syscall.Getpgid(redis); group == o.Process.Pid {
		t.Error("Redis is in its owner's process group")
	}
	check(t, syscall.Kill(-o.Process.Pid, syscall.SIGINT))
	o.output.Scan()
	expect(t, o, "SET word late", "+OK")

	check(t, o.input.Close())
	check(t, o.Wait())
	expect(t, o, "PING", "")
}

func TestTruncatedAppendOnlyFileLosesOnlyTheTornWrite(t *testing.T) {
	dir := shortDir(t)
	s := open(t, Own, dir)
	expect(t, s, "SET word kept", "+OK")
	expect(t, s, "SET word torn", "+OK")
	check(t, s.Close())
	file := appendOnlyFile(t, dir)
	info, err := os.Stat(file)
	check(t, err)
	check(t, os.Truncate(file, info.Size()-4))

	expect(t, open(t, Own, dir), "GET word", "kept")
}

func TestStartFailureQuotesRedis(t *testing.T) {
	dir := shortDir(t)
	check(t, open(t, Own, dir).Close())
	file := appendOnlyFile(t, dir)
	check(t, os.WriteFile(file, []byte("not an append-only file\r\n"), 0o600))

	if _, err := Own(t.Context(), dir, quiet); err == nil || !strings.Contains(err.Error(), "Bad file format") {
		t.Fatalf("err = %v, want Redis's own words", err)
	}
	check(t, os.Truncate(file, 0))
	expect(t, open(t, Own, dir), "PING", "+PONG")
}
