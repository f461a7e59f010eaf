package store

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/jobs"
)

const eventBatch = 200

var dispatchEventsScript = script("lib_job", "dispatch_events")

// Consumer says which jobs an event calls for. It must have no effect, since several instances may ask.
type Consumer func(blog.Event) []jobs.Job

// DispatchEvents empties the outbox. Each event gives way to its jobs in one step, and only once.
func (s *Store) DispatchEvents(ctx context.Context, consumers []Consumer, now time.Time) error {
	for {
		var entries *redis.XMessageSliceCmd
		err := s.read(ctx, func(pipe redis.Pipeliner) { entries = pipe.XRangeN(ctx, outboxKey, "-", "+", eventBatch) })
		if err != nil || len(entries.Val()) == 0 {
			return err
		}
		args := []any{now.UnixMilli()}
		for _, entry := range entries.Val() {
			event, owed := decodeEvent(entry), [][]string{}
			for _, consume := range consumers {
				for _, job := range consume(event) {
					owed = append(owed, []string{job.Kind, job.ID, job.Payload})
				}
			}
			args = append(args, event.ID, asJSON(owed))
		}
		if err := s.writeUnseen(ctx, dispatchEventsScript, []string{outboxKey}, args...).Err(); err != nil {
			return err
		}
	}
}

func decodeEvent(entry redis.XMessage) blog.Event {
	text := func(name string) string {
		value, _ := entry.Values[name].(string)
		return value
	}
	return blog.Event{
		ID: entry.ID, Type: blog.EventType(text("type")), SubjectID: parseID(text("id")), Imported: text("imported") == "1",
	}
}
