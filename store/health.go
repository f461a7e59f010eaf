package store

import (
	"context"
	"strings"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// Health describes Redis and its queues.
func (s *Store) Health(ctx context.Context) (blog.RedisHealth, error) {
	var queued, articles, events *redis.IntCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		queued, articles = pipe.LLen(ctx, queueKey), pipe.ZCard(ctx, allArticlesKey)
		events = pipe.XLen(ctx, outboxKey)
	})
	if err != nil {
		return blog.RedisHealth{}, err
	}
	counts, err := s.JobCounts(ctx)
	health := blog.RedisHealth{
		IsUp: true, Articles: articles.Val(), QueuedChanges: queued.Val(),
		OutboxEvents: events.Val(), Jobs: counts,
		Replicas: s.replicas.live.Load(), LacksReplica: s.LacksReplica(), IsFull: s.checkRoom() != nil,
	}
	for _, count := range counts {
		switch count.Kind {
		case CommentMailJob:
			health.QueuedEvents = count.Waiting
		case MailJob:
			health.WaitingMail, health.FailedMail = count.Waiting, count.Failed
		}
	}
	// A hosted Redis may forbid INFO, which leaves the rest unknown.
	info := fields{}
	for _, section := range s.client.InfoMap(ctx).Val() {
		for name, value := range section {
			info[name] = strings.TrimSpace(value)
		}
	}
	health.Version, health.UsedBytes, health.MostBytes = info["redis_version"], info.number("used_memory"),
		info.number("maxmemory")
	health.IsAppendOnly, health.Evicts = info["aof_enabled"] == "1", info["maxmemory_policy"] != "noeviction"
	health.IsFull = health.IsFull || info["aof_last_write_status"] == "err" || health.MostBytes > 0 &&
		health.UsedBytes >= health.MostBytes
	return health, err
}
