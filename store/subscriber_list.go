package store

import (
	"context"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

func subscriberIndex(status blog.SubscriberStatus) string {
	if status == "" {
		return allSubscribersKey
	}
	return subscribersByStatus(string(status))
}

// EachSubscriber visits those of a status, or all, in batches and from the latest.
func (s *Store) EachSubscriber(
	ctx context.Context, status blog.SubscriberStatus, visit func([]blog.Subscriber) error,
) error {
	for below := "+inf"; ; {
		var ids *redis.StringSliceCmd
		err := s.read(ctx, func(pipe redis.Pipeliner) {
			ids = pipe.ZRevRangeByScore(ctx, subscriberIndex(status), &redis.ZRangeBy{Min: "0", Max: below, Count: scanBatch})
		})
		if err != nil || len(ids.Val()) == 0 {
			return err
		}
		batch, err := readHashes(ctx, s, parseIDs(ids.Val()), subscriberKey, decodeSubscriber)
		if err == nil {
			err = visit(batch)
		}
		if err != nil {
			return err
		}
		below = "(" + ids.Val()[len(ids.Val())-1]
	}
}

// Subscribers returns a page of the list, from the latest.
func (s *Store) Subscribers(
	ctx context.Context, filter blog.SubscriberFilter, paging blog.Paging,
) (page blog.Page[blog.Subscriber], err error) {
	page.Paging = paging
	if strings.TrimSpace(filter.Query) == "" {
		ids, err := s.pageOfIDs(ctx, subscriberIndex(filter.Status), paging)
		if page.Total = ids.Total; err == nil {
			page.Items, err = readHashes(ctx, s, ids.Items, subscriberKey, decodeSubscriber)
		}
		return page, err
	}
	err = s.EachSubscriber(ctx, filter.Status, func(batch []blog.Subscriber) error {
		for _, subscriber := range batch {
			if !filter.Matches(subscriber) {
				continue
			}
			if page.Total++; page.Total > paging.Offset() && len(page.Items) < paging.Size {
				page.Items = append(page.Items, subscriber)
			}
		}
		return nil
	})
	return page, err
}

// Audience counts the list.
func (s *Store) Audience(ctx context.Context) (blog.Audience, error) {
	counts, weekly := map[blog.SubscriberStatus]*redis.IntCmd{}, &redis.IntCmd{}
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		for _, status := range blog.SubscriberStatuses {
			counts[status] = pipe.ZCard(ctx, subscriberIndex(status))
		}
		weekly = pipe.ZCard(ctx, subscribersByFrequency(string(blog.Weekly)))
	})
	audience := blog.Audience{ByStatus: map[blog.SubscriberStatus]int{}, Weekly: int(weekly.Val())}
	for status, count := range counts {
		audience.ByStatus[status] = int(count.Val())
	}
	return audience, err
}

// Growth counts the active at the end of each of the last months, in UTC. The present one is last.
func (s *Store) Growth(ctx context.Context, months int, now time.Time) ([]blog.Headcount, error) {
	var changes *redis.MapStringStringCmd
	var active *redis.IntCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		changes, active = pipe.HGetAll(ctx, growthKey), pipe.ZCard(ctx, subscriberIndex(blog.Active))
	})
	growth, count := make([]blog.Headcount, months), active.Val()
	for back := range months {
		month := time.Date(now.UTC().Year(), now.UTC().Month()-time.Month(back), 1, 0, 0, 0, 0, time.UTC)
		growth[months-1-back] = blog.Headcount{Month: month, Active: max(0, count)}
		count -= fields(changes.Val()).number(month.Format("2006-01"))
	}
	return growth, err
}
