package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// newestCommands came with Redis 6.2.
var newestCommands = []string{"BLMOVE", "GETDEL", "SMISMEMBER", "ZMSCORE"}

var (
	errCluster = errors.New("this server is part of a Redis Cluster, which Redink does not support: " +
		"use a single Redis or a Sentinel group, or turn off cluster mode at your provider")
	errSentinel = errors.New("this server is a Sentinel: add ?master_name=NAME to the Redis URL")

	errNoScripts = errors.New("this Redis user may not run Lua scripts, with which Redink makes every change: " +
		"add +@scripting to its ACL")

	clusterReplies = []string{"CROSSSLOT", "CLUSTERDOWN", "MOVED", "SELECT is not allowed in cluster mode"}
)

// checkServer refuses a server that cannot hold a blog. It goes by what the server does, since a hosted one
// may forbid INFO or give the version of another product.
func (s *Store) checkServer(ctx context.Context) error {
	pipe := s.client.Pipeline()
	twoSlots := pipe.Exists(ctx, schemaVersionKey, settingsKey)
	var probes []*redis.Cmd
	for _, name := range newestCommands {
		probes = append(probes, pipe.Do(ctx, name)) // without arguments, only the kind of complaint tells
	}
	scripting := pipe.Eval(ctx, "return 1", nil)
	_, _ = pipe.Exec(ctx) // each command holds its own error
	if hasAnyPrefix(twoSlots.Err(), clusterReplies) {
		return errCluster
	}
	if err := translate(twoSlots.Err()); blog.IsKind(err, blog.Unavailable) {
		return err
	}
	if hasAnyPrefix(scripting.Err(), []string{"NOPERM"}) {
		return errNoScripts
	}
	missing := slices.IndexFunc(probes, func(c *redis.Cmd) bool {
		return redis.HasErrorPrefix(c.Err(), "unknown command")
	})
	if missing < 0 {
		return nil
	}
	info := s.client.InfoMap(ctx, "server").Val()["Server"]
	if strings.TrimSpace(info["redis_mode"]+info["server_mode"]) == "sentinel" {
		return errSentinel
	}
	server := strings.TrimSpace("Redis " + info["redis_version"])
	return fmt.Errorf("this %s lacks the command %s: Redink needs Redis 6.2 or later, or Valkey",
		server, newestCommands[missing])
}
