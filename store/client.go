package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

// Short timeouts make an outage a prompt 503 rather than a hanging page.
const (
	dialTimeout  = time.Second
	replyTimeout = 2 * time.Second
	// noRetries stops go-redis from running a write twice after a timeout.
	noRetries = -1
)

// bufferBytes holds most replies. go-redis would keep up to eight times as much, twice for each connection.
const bufferBytes = 16 << 10

// errBadURL says nothing of the URL itself, which may hold a password.
var errBadURL = errors.New("the Redis URL is not valid: use redis://, rediss:// or unix://, " +
	"or redis://host:26379?master_name=NAME&addr=host2:26379 for Sentinel")

func newClient(rawURL string) (*redis.Client, error) {
	parsed, err := url.Parse(rawURL)
	// A fragment is the rest of a password with a bare #, whose start would be dialled and logged as a port.
	if err != nil || parsed.Fragment != "" {
		return nil, errBadURL
	}
	secure := takeTLSOptions(parsed)
	if secure != (tlsOptions{}) {
		rawURL = parsed.String()
	}
	if query := parsed.Query(); query.Has("master_name") || query.Has("addr") {
		return newSentinelClient(rawURL, secure)
	}
	options, err := redis.ParseURL(rawURL)
	if err != nil {
		return nil, errBadURL
	}
	if err := secure.applyTo(options.TLSConfig); err != nil {
		return nil, err
	}
	options.Protocol, options.MaxRetries, options.DialerRetries, options.DisableIdentity = 2, noRetries, 1, true
	options.DialTimeout = cmp.Or(options.DialTimeout, dialTimeout)
	options.ReadTimeout = cmp.Or(options.ReadTimeout, replyTimeout)
	options.PoolTimeout = cmp.Or(options.PoolTimeout, replyTimeout)
	options.ReadBufferSize, options.WriteBufferSize = bufferBytes, bufferBytes
	options.PipelineReadBufferSize, options.PipelineWriteBufferSize = bufferBytes, bufferBytes
	options.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	return redis.NewClient(options), nil
}

func newSentinelClient(rawURL string, secure tlsOptions) (*redis.Client, error) {
	options, err := redis.ParseFailoverURL(rawURL)
	if err != nil || options.MasterName == "" {
		return nil, errBadURL
	}
	if err := secure.applyTo(options.TLSConfig); err != nil {
		return nil, err
	}
	options.Protocol, options.MaxRetries, options.DialerRetries, options.DisableIdentity = 2, noRetries, 1, true
	options.DialTimeout = cmp.Or(options.DialTimeout, dialTimeout)
	options.ReadTimeout = cmp.Or(options.ReadTimeout, replyTimeout)
	options.PoolTimeout = cmp.Or(options.PoolTimeout, replyTimeout)
	options.ReadBufferSize, options.WriteBufferSize = bufferBytes, bufferBytes
	options.PipelineReadBufferSize, options.PipelineWriteBufferSize = bufferBytes, bufferBytes
	return redis.NewFailoverClient(options), nil
}

// RouteLogs sends the Redis client's own messages, for the whole process, to log at debug level.
// Failures that matter also come back as errors.
func RouteLogs(log *slog.Logger) { redis.SetLogger(clientLog{log}) }

type clientLog struct{ log *slog.Logger }

func (l clientLog) Printf(ctx context.Context, format string, args ...any) {
	l.log.DebugContext(ctx, fmt.Sprintf(format, args...))
}

// Durability tells whether the server is set up to keep data.
type Durability struct {
	AppendOnly     bool
	EvictionPolicy string
}

// Evicts reports whether Redis may drop keys when it is full.
func (d Durability) Evicts() bool { return d.EvictionPolicy != "noeviction" }

// Durability asks through INFO, since hosted servers often forbid CONFIG.
func (s *Store) Durability(ctx context.Context) (Durability, error) {
	info, err := s.client.InfoMap(ctx).Result()
	if err != nil {
		return Durability{}, translate(err)
	}
	return Durability{
		AppendOnly:     info["Persistence"]["aof_enabled"] == "1",
		EvictionPolicy: strings.TrimSpace(info["Memory"]["maxmemory_policy"]),
	}, nil
}

// RoundTrips is how many times the store has waited for Redis, blocking reads aside.
func (s *Store) RoundTrips() int64 { return s.trips.Load() }

type tripCounter struct{ atomic.Int64 }

func (*tripCounter) DialHook(next redis.DialHook) redis.DialHook { return next }

func (t *tripCounter) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		t.Add(1)
		return next(ctx, command)
	}
}

func (t *tripCounter) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, commands []redis.Cmder) error {
		t.Add(1)
		return next(ctx, commands)
	}
}
