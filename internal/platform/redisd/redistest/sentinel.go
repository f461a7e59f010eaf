package redistest

import (
	"fmt"
	"net"
	"strings"
	"testing"
)

// MasterName is what a group's Sentinels call their primary.
const MasterName = "blog"

// Group is a primary, its replicas and the Sentinels that watch them, on loopback ports.
type Group struct {
	Primary   *Server // the first primary; a failover does not change this field
	Replicas  []*Server
	Sentinels []*Server

	certificate string // the file of a secure group
}

// StartSentinel returns once the replicas are in sync and every Sentinel knows
// all the others. A majority fails over after two seconds of silence.
func StartSentinel(t testing.TB, replicas, sentinels int) *Group {
	t.Helper()
	return new(Group).start(t, replicas, sentinels)
}

func (g *Group) start(t testing.TB, replicas, sentinels int) *Group {
	t.Helper()
	if sentinels < 1 {
		t.Fatal("a group needs at least one Sentinel")
	}
	const config = dataConfig + "repl-diskless-sync-delay 0\n"
	g.Primary = g.startOnLoopback(t, config)
	primary := strings.Replace(g.Primary.address, ":", " ", 1)

	for range replicas {
		g.Replicas = append(g.Replicas, g.startOnLoopback(t, config+"replicaof "+primary+"\n"))
	}
	for _, replica := range g.Replicas {
		replica.waitUntil("sync", func() bool {
			return strings.Contains(replica.ask("INFO replication"), "master_link_status:up")
		})
	}

	watch := fmt.Sprintf("sentinel monitor %[1]s %[2]s %[3]d\n"+
		"sentinel down-after-milliseconds %[1]s 2000\n"+
		"sentinel failover-timeout %[1]s 5000\n", MasterName, primary, sentinels/2+1)
	for range sentinels {
		g.Sentinels = append(g.Sentinels, g.startOnLoopback(t, watch, "--sentinel"))
	}
	complete := fmt.Sprintf("slaves=%d,sentinels=%d", replicas, sentinels)
	for _, sentinel := range g.Sentinels {
		sentinel.waitUntil("find its group", func() bool {
			return strings.Contains(sentinel.ask("INFO sentinel"), complete)
		})
	}
	return g
}

// URL names every Sentinel: redis://host:port?master_name=blog&addr=host:port.
func (g *Group) URL() string {
	parts := []string{g.Sentinels[0].URL() + "?master_name=" + MasterName}
	for _, sentinel := range g.Sentinels[1:] {
		parts = append(parts, "addr="+sentinel.address)
	}
	if g.certificate != "" {
		parts[0] = strings.Replace(parts[0], "redis://", "rediss://:"+sentinelPassword+"@", 1)
		parts = append(parts, "password="+dataPassword, g.tlsQuery())
	}
	return strings.Join(parts, "&")
}

func (g *Group) startOnLoopback(t testing.TB, config string, args ...string) *Server {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := listener.Addr().(*net.TCPAddr)
	s := newServer(t, fmt.Sprintf("bind 127.0.0.1\nport %d\n%s", address.Port, config), args...)
	s.network, s.address = "tcp", address.String()
	if g.certificate != "" {
		s.secureWith(g.certificate, address.Port)
	}
	_ = listener.Close()
	s.start()
	return s
}
