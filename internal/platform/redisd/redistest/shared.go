package redistest

import (
	"context"
	"regexp"
	"testing"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/testkit/pool"
)

var shared = pool.Pool[*Server]{Reset: (*Server).reset, Stop: (*Server).remove}

// Shared is Start for a test that needs no options. It gets an empty server to itself, which others have used.
func Shared(t testing.TB) *Server {
	t.Helper()
	s := shared.Lend(t, func() *Server {
		s := prepareServer(t, socketConfig)
		s.startOnSocket()
		return s
	})
	s.t = t
	return s
}

// lastingChange finds, among the commands that a server has run, one that FLUSHALL does not undo.
var lastingChange = regexp.MustCompile(`cmdstat_(config|acl|replicaof|slaveof|debug|client\|pause|client:)`)

func (s *Server) reset() bool {
	if s.wasDisturbed || !s.running() {
		return false
	}
	ctx, client := context.Background(), redis.NewClient(&redis.Options{
		Network: s.network, Addr: s.address, DisableIdentity: true, Protocol: 2, MaxRetries: -1,
	})
	defer client.Close()
	commands, err := client.Info(ctx, "commandstats").Result()
	return err == nil && !lastingChange.MatchString(commands) && client.FlushAll(ctx).Err() == nil
}
