package store

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

const (
	// replicaSeenKey outlives a failover, so that a primary left alone knows that it should have a replica.
	replicaSeenLife = 7 * 24 * time.Hour
	// A replica reports every second. One that is silent for longer than this counts as gone.
	mostSilentSeconds = 3
	confirmRound      = 250 * time.Millisecond
	confirmPatience   = 6 * time.Second
)

var (
	expectFieldsScript = script("expect_fields")

	errNotPrimary  = errors.New("this Redis is no longer the primary")
	errReplicaLags = errors.New("no replica has confirmed the change in time")
)

// replication is what this instance last learned of the primary's replicas.
type replication struct {
	isExpected atomic.Bool
	live       atomic.Int64
	history    atomic.Value // the replication id, which a promotion or a restart changes
	hasForked  atomic.Bool  // set when it does, until the cache has been told
}

// LacksReplica reports whether Redis has had a replica lately and has none now.
func (s *Store) LacksReplica() bool {
	return s.replicas.isExpected.Load() && s.replicas.live.Load() == 0
}

// WatchReplicas learns whether writes have a replica to wait for.
func (s *Store) WatchReplicas(ctx context.Context) error {
	var seen *redis.DurationCmd
	info := redis.NewInfoCmd(ctx, "info", "replication")
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		info = redis.NewInfoCmd(ctx, "info", "replication")
		_ = pipe.Process(ctx, info) // only queues
		seen = pipe.TTL(ctx, replicaSeenKey)
	})
	if isReply(info.Err()) && !blog.IsKind(err, blog.Unavailable) {
		return nil // a hosted Redis may forbid INFO, and then sees to its replicas itself
	} else if err != nil {
		return err
	}
	section := info.Val()["Replication"]
	if before := s.replicas.history.Swap(section["master_replid"]); before != nil && before != section["master_replid"] {
		s.replicas.hasForked.Store(true)
	}
	live := liveReplicas(section)
	s.replicas.live.Store(live)
	s.replicas.isExpected.Store(live > 0 || seen.Val() > 0)
	if live > 0 && seen.Val() < replicaSeenLife-time.Hour {
		// A full Redis must not stop a start. The next call tries again.
		_ = s.transact(ctx, func(pipe redis.Pipeliner) { pipe.Set(ctx, replicaSeenKey, 1, replicaSeenLife) })
	}
	return nil
}

// liveReplicas reads lines such as slave0:ip=10.0.0.2,port=6379,state=online,offset=14,lag=0.
func liveReplicas(section map[string]string) (live int64) {
	for i := range parseID(section["connected_slaves"]) {
		line := section["slave"+decimal(i)]
		_, lag, _ := strings.Cut(line, ",lag=")
		lag, _, _ = strings.Cut(strings.TrimSpace(lag), ",")
		if strings.Contains(line, "state=online") && parseID(lag) <= mostSilentSeconds {
			live++
		}
	}
	return live
}

// writeReplicated is write for what people wrote: where there is a replica, it succeeds only once that has the change.
func (s *Store) writeReplicated(ctx context.Context, script *redis.Script, keys []string, args ...any) *redis.Cmd {
	return s.replicate(ctx, func() { s.writes.Add(1) }, script, keys, args)
}

// writeReplicatedUnseen is writeReplicated for a change that outdates no page.
func (s *Store) writeReplicatedUnseen(
	ctx context.Context, script *redis.Script, keys []string, args ...any,
) *redis.Cmd {
	return s.replicate(ctx, func() {}, script, keys, args)
}

func (s *Store) replicate(
	ctx context.Context, onWritten func(), script *redis.Script, keys []string, args []any,
) *redis.Cmd {
	if !s.replicas.isExpected.Load() {
		defer onWritten()
		return s.writeUnseen(ctx, script, keys, args...)
	}
	// One connection, so that the server that confirms is the one that took the write.
	conn := s.pinned()
	defer conn.Close()
	result := s.writeOn(ctx, conn, script, keys, args...)
	onWritten()
	if result.Err() == nil {
		if err := s.awaitReplica(ctx, conn); err != nil {
			result.SetErr(&blog.Error{Kind: blog.Unavailable, Message: "health.unconfirmed", Cause: err})
		}
	}
	return result
}

// awaitReplica returns once a replica has all that the primary has, or there is none to wait for.
func (s *Store) awaitReplica(ctx context.Context, conn connection) error {
	for deadline := time.Now().Add(confirmPatience); time.Now().Before(deadline); {
		info, err := conn.InfoMap(ctx, "replication").Result()
		if err != nil {
			return err
		}
		if strings.TrimSpace(info["Replication"]["role"]) != "master" {
			return errNotPrimary
		}
		live := liveReplicas(info["Replication"])
		if s.replicas.live.Store(live); live == 0 {
			return nil
		}
		// WAIT covers only up to this connection's last write, and a repeated request has made none.
		// Unlike SET, EXPIRE works in a full Redis.
		isMarked, err := conn.Expire(ctx, replicaSeenKey, replicaSeenLife).Result()
		if err == nil && !isMarked {
			err = conn.Set(ctx, replicaSeenKey, 1, replicaSeenLife).Err()
		}
		if err != nil {
			return err
		}
		if confirmed, err := conn.Do(ctx, "wait", 1, confirmRound.Milliseconds()).Int(); err != nil || confirmed > 0 {
			return err
		}
	}
	return errReplicaLags
}

// ConfirmArticle stands in for a save that changes nothing, whose first attempt may not have reached a replica.
// It fails as stale if the article is no longer as it was read.
func (s *Store) ConfirmArticle(ctx context.Context, edited EditedArticle) error {
	keys := []string{articleKey(edited.Live.ID), editsKey(edited.Live.ID)}
	return s.confirm(ctx, keys, "version", edited.Live.Version, "draftVersion", edited.EditsVersion)
}

// ConfirmComment is ConfirmArticle for a comment's text.
func (s *Store) ConfirmComment(ctx context.Context, comment blog.Comment) error {
	return s.confirm(ctx, []string{commentKey(comment.ID)}, "content", comment.Content)
}

func (s *Store) confirm(ctx context.Context, keys []string, fieldsAndValues ...any) error {
	if !s.replicas.isExpected.Load() {
		return nil
	}
	return s.writeReplicated(ctx, expectFieldsScript, keys, fieldsAndValues...).Err()
}
