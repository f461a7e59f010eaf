package redisd

import (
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
