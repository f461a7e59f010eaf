package app

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/redink/internal/content/finder"
	"example.com/redink/internal/platform/jobs"
	"example.com/redink/store"
)

// consumers lists all that reacts to events.
func (s *Server) consumers() []store.Consumer {
	return []store.Consumer{s.Notify.JobsFor, s.Publish.JobsFor, s.Library.JobsFor, s.cards.JobsFor}
}

// jobKinds lists the jobs that this instance runs. Those of a feature that is off here wait for another instance.
func (s *Server) jobKinds() []jobs.Kind {
	kinds := slices.Concat(s.Publish.JobKinds(), s.cards.JobKinds(), s.Library.JobKinds())
	kinds = append(kinds, s.Imports.JobKind())
	kinds = append(kinds, s.Notify.JobKinds()...)
	if s.Backups.Kept > 0 {
		kinds = append(kinds, s.Backups.JobKind())
	}
	return kinds
}

// newLoops lists what each instance repeats. Settle runs them in this order, so each comes after those that give
// it work.
func (s *Server) newLoops() []jobs.Loop {
	indexer := &finder.Indexer{Store: s.Store, Index: s.index}
	often := jobs.Every(500 * time.Millisecond)
	return []jobs.Loop{
		{Name: "settings", Step: s.reloadSettings, Wait: often},
		{Name: "replicas", Step: s.Store.WatchReplicas, Wait: often},
		{Name: "schedule", Step: s.Publish.PublishDue, Wait: jobs.Every(time.Second)},
		{Name: "expire", Step: s.Comments.Expire, Wait: jobs.Every(time.Minute)},
		{Name: "unconfirmed", Step: s.Newsletter.Expire, Wait: jobs.Every(time.Hour)},
		{Name: "reads", Step: s.reads.Flush, Wait: jobs.Every(time.Second)},
		{Name: "backup", Step: s.Backups.Schedule, Wait: jobs.Every(time.Minute)},
		{Name: "uploads", Step: s.Imports.Sweep, Wait: jobs.Every(time.Minute)},
		{Name: "renderings", Step: s.Publish.QueueOutdated, Wait: jobs.Every(24 * time.Hour)},
		{Name: "files", Step: s.Library.QueueUnfinished, Wait: jobs.Every(24 * time.Hour)},
		{Name: "events", Step: s.DispatchEvents, Wait: often},
		{Name: "urgent jobs", Step: s.Queue.RunUrgent, Wait: often},
		{Name: "other jobs", Step: s.Queue.RunOthers, Wait: often},
		{Name: "mailings", Step: s.Newsletter.Advance, Wait: often},
		{Name: "newsletter", Step: s.Newsletter.Deliver, Wait: often},
		{Name: "relay", Step: s.Store.RelayChanges, Wait: s.Store.AwaitQueue},
		{Name: "index", Step: indexer.Step, Wait: indexer.Wait},
		{Name: "cache", Step: s.Cache.Sync, Wait: jobs.Every(250 * time.Millisecond)},
	}
}

// DispatchEvents turns the events in the outbox into jobs.
func (s *Server) DispatchEvents(ctx context.Context) error {
	return s.Store.DispatchEvents(ctx, s.consumers(), s.config.Now())
}

// Settle does all the background work that is due, and that which it causes. Tests call it instead of Serve.
func (s *Server) Settle(ctx context.Context) (err error) {
	for {
		for _, loop := range s.loops {
			err = errors.Join(err, loop.Step(ctx))
		}
		if err != nil {
			return err
		}
		if health, err := s.Store.Health(ctx); err != nil || health.OutboxEvents == 0 {
			return err
		}
	}
}
