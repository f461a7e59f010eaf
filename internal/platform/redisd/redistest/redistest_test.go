package redistest

import (
	"context"
	"net/url"
	"strings"
	"testing"
	"time"

	"example.com/redink/internal/platform/redisd"
)

func TestDataSurvivesStopAndRestart(t *testing.T) {
	for _, appendOnly := range []string{"yes", "no"} {
		s := Start(t, "--appendonly", appendOnly)
		s.ask("SET word kept")
		s.Stop()
		if reply := s.ask("PING"); reply != "" {
			t.Fatalf("a stopped server answered %q", reply)
		}
		s.Restart()
		if got := s.ask("GET word"); got != "kept" {
			t.Errorf("appendonly %s: word = %q, want kept", appendOnly, got)
		}
	}
}

func TestPausedServerIsSilentUntilResumed(t *testing.T) {
	s := Start(t)
	s.Pause()
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if reply, err := redisd.Ask(ctx, s.network, s.address, "PING"); err == nil {
		t.Errorf("a paused server answered %q", reply)
	}
	s.Resume()
	if reply := s.ask("PING"); reply != "+PONG" {
		t.Errorf("a resumed server answered %q", reply)
	}
}

func TestSentinelGroupFailsOver(t *testing.T) {
	g := StartSentinel(t, 1, 3)
	address, err := url.Parse(g.URL())
	if err != nil {
		t.Fatal(err)
	}
	if query := address.Query(); query.Get("master_name") != MasterName || len(query["addr"]) != 2 {
		t.Errorf("URL = %s, want the master's name and two further Sentinels", address)
	}

	replica := g.Replicas[0]
	g.Primary.ask("SET word kept")
	replica.waitUntil("replicate", func() bool { return replica.ask("GET word") == "kept" })
	g.Primary.Kill()
	replica.waitUntil("take over", func() bool { return strings.Contains(replica.ask("INFO replication"), "role:master") })
}
