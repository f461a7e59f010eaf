// Package store keeps everything in Redis: every key, script, queue and session.
package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// connection stands for go-redis's client. Every package that can see that type compiles thousands of its
// methods again, which takes seconds each time.
type connection interface {
	redis.Cmdable
	Do(ctx context.Context, args ...any) *redis.Cmd
	Close() error
}

// Store is the blog's database.
type Store struct {
	client connection
	// waiter serves blocking commands, so that they never hold a connection that a request needs.
	waiter   connection
	pinned   func() connection // reserves one of the waiter's connections
	reserved func() connection // reserves one of the client's
	writes   atomic.Int64
	trips    tripCounter
	settings atomic.Pointer[blog.Settings]
	replicas replication

	// CheckRoom, if set before the first write, refuses writes for which Redis's disk has no room.
	CheckRoom func() error
}

// Open prepares connections to the Redis at rawURL. It contacts nothing.
func Open(rawURL string) (*Store, error) {
	client, err := newClient(rawURL)
	if err != nil {
		return nil, err
	}
	waiter, err := newClient(rawURL)
	if err != nil {
		return nil, err
	}
	s := &Store{client: client, waiter: waiter, pinned: func() connection { return waiter.Conn() }}
	s.reserved = func() connection { return client.Conn() }
	client.AddHook(&s.trips)
	client.AddHook(&silenceGuard{pinger: waiter})
	client.AddHook(tlsWatch{})
	waiter.AddHook(tlsWatch{})
	return s, nil
}

// Close releases the connections, which also ends any blocking read.
func (s *Store) Close() error {
	return errors.Join(s.client.Close(), s.waiter.Close())
}

// Ping reports whether Redis answers. One that cannot write to its disk refuses PING, but still serves reads.
func (s *Store) Ping(ctx context.Context) error {
	if err := s.client.Ping(ctx).Err(); !hasAnyPrefix(err, fullReplies) {
		return translate(err)
	}
	return nil
}

// read sends the commands that queue adds in one round trip. Reads are safe to repeat, so it tries
// again after a dropped connection and after an emptied script cache, as a restart brings both; queue may run again.
func (s *Store) read(ctx context.Context, queue func(redis.Pipeliner)) error {
	commands, err := s.pipeline(ctx, queue)
	if isDroppedConnection(err) {
		commands, err = s.pipeline(ctx, queue)
	}
	if redis.HasErrorPrefix(err, "NOSCRIPT") {
		if err = s.loadScripts(ctx, commands); err == nil {
			_, err = s.pipeline(ctx, queue)
		}
	}
	return translate(err)
}

func (s *Store) pipeline(ctx context.Context, queue func(redis.Pipeliner)) ([]redis.Cmder, error) {
	pipe := s.client.Pipeline()
	queue(pipe)
	commands, err := pipe.Exec(ctx)
	return commands, firstFailure(commands, err)
}

func (s *Store) exists(ctx context.Context, key string) (bool, error) {
	var found *redis.IntCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { found = pipe.Exists(ctx, key) })
	return found.Val() == 1, err
}

// write runs a script that changes data. It never retries: after a timeout the script may have run.
func (s *Store) write(ctx context.Context, script *redis.Script, keys []string, args ...any) *redis.Cmd {
	defer s.writes.Add(1)
	return s.writeOn(ctx, s.client, script, keys, args...)
}

// writeUnseen is write for housekeeping that outdates no page, so that no visitor waits for the cache to ask.
func (s *Store) writeUnseen(ctx context.Context, script *redis.Script, keys []string, args ...any) *redis.Cmd {
	return s.writeOn(ctx, s.client, script, keys, args...)
}

func (s *Store) writeOn(
	ctx context.Context, conn redis.Scripter, script *redis.Script, keys []string, args ...any,
) *redis.Cmd {
	if err := s.checkRoom(); err != nil {
		return redis.NewCmdResult(nil, err)
	}
	result := script.Run(ctx, conn, keys, args...)
	result.SetErr(translate(result.Err()))
	return result
}

// transact applies unconditional writes as one atomic step, unless the layout has changed.
func (s *Store) transact(ctx context.Context, queue func(redis.Pipeliner)) error {
	if err := s.checkRoom(); err != nil {
		return err
	}
	conn := s.reserved()
	defer conn.Close()
	check := conn.Pipeline()
	check.Do(ctx, "watch", schemaVersionKey)
	layout := check.Get(ctx, schemaVersionKey)
	if err := firstFailure(check.Exec(ctx)); err != nil {
		return translate(err)
	}
	pipe := conn.TxPipeline()
	queue(pipe)
	if layout.Val() != "" && layout.Val() != decimal(SchemaVersion) {
		return cmp.Or(translate(conn.Do(ctx, "unwatch").Err()), error(ErrUpgraded))
	}
	pipe.Exists(ctx, schemaVersionKey) // an empty transaction is not sent, which would leave the key watched
	defer s.writes.Add(1)
	err := firstFailure(pipe.Exec(ctx))
	if errors.Is(err, redis.TxFailedErr) {
		return ErrUpgraded
	}
	return translate(err)
}

func (s *Store) checkRoom() error {
	if s.CheckRoom != nil {
		if err := s.CheckRoom(); err != nil {
			return blog.StorageFull(err)
		}
	}
	return nil
}

// firstFailure looks past redis.Nil, which would hide the errors of later commands.
func firstFailure(commands []redis.Cmder, err error) error {
	for _, command := range commands {
		if err := command.Err(); err != nil && !errors.Is(err, redis.Nil) {
			return err
		}
	}
	if errors.Is(err, redis.Nil) {
		return nil
	}
	return err
}

func isReply(err error) bool {
	_, ok := errors.AsType[redis.Error](err)
	return ok
}

func isDroppedConnection(err error) bool {
	return err != nil && !isTimeout(err) && !isReply(err) && !errors.Is(err, redis.ErrPoolTimeout)
}

// ErrUpgraded refuses every write once the stored layout is not the one that this binary knows.
var ErrUpgraded = &blog.Error{
	Kind: blog.Unavailable, Message: "error.upgraded",
	Cause: errors.New("a newer Redink has upgraded the data: upgrade this instance too"),
}

// refusals are the error replies with which scripts turn a change down.
var refusals = map[string]error{
	"LAYOUT":  ErrUpgraded,
	"MISSING": blog.ErrMissing,
	"STALE":   blog.ErrStale,
	"CLOSED":  blog.ErrCommentsClosed,
	"ORPHAN":  blog.ErrNoParent,
	"CROWDED": blog.ErrQueueFull,
	"CLAIMED": blog.ErrClaimed,
	"WORN":    blog.Refusal("themes.inUse"),
}

var (
	awayReplies = []string{"LOADING", "READONLY", "MASTERDOWN", "BUSY ", "NOREPLICAS", "UNBLOCKED",
		"max number of clients"}
	fullReplies = []string{"OOM", "MISCONF"}
)

// translate turns a failure of Redis into an error kind.
func translate(err error) error {
	if err == nil {
		return nil
	}
	for prefix, refusal := range refusals {
		if redis.HasErrorPrefix(err, prefix) {
			return refusal
		}
	}
	switch {
	case hasAnyPrefix(err, fullReplies):
		return blog.StorageFull(err)
	case !isReply(err) || hasAnyPrefix(err, awayReplies):
		return &blog.Error{Kind: blog.Unavailable, Message: "error.unavailable", Cause: err}
	}
	return fmt.Errorf("redis: %w", err)
}

func hasAnyPrefix(err error, prefixes []string) bool {
	// Redis 6 wraps what a command in a script replied: "Error running script (…): @user_script:1: -OOM command…".
	isWrapped := redis.HasErrorPrefix(err, "Error running script")
	for _, prefix := range prefixes {
		if redis.HasErrorPrefix(err, prefix) || isWrapped && strings.Contains(err.Error(), ": -"+prefix) {
			return true
		}
	}
	return false
}
