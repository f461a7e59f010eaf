package publish

import (
	"context"
	"strconv"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/platform/jobs"
)

const (
	renderJob     = "render"      // its id is the article's
	renderScanJob = "render_scan" // queues one of those for each outdated article
)

// JobKinds are the jobs that bring outdated renderings up to this version of the renderer.
func (s *Service) JobKinds() []jobs.Kind {
	kind := func(name string, run func(context.Context, jobs.Job) error) jobs.Kind {
		return jobs.Kind{
			Name: name, Priority: jobs.Low, MaxAttempts: 5, FirstBackoff: time.Minute, MaxBackoff: time.Hour, Run: run,
		}
	}
	scan := func(ctx context.Context, _ jobs.Job) error { return s.QueueOutdated(ctx) }
	return []jobs.Kind{kind(renderJob, s.runRender), kind(renderScanJob, scan)}
}

// JobsFor looks for outdated renderings after a restore.
func (s *Service) JobsFor(event blog.Event) []jobs.Job {
	if event.Type != blog.BlogRestored {
		return nil
	}
	return []jobs.Job{{Kind: renderScanJob, ID: event.ID}}
}

// QueueOutdated queues a job for each article that an earlier version of the renderer has rendered.
func (s *Service) QueueOutdated(ctx context.Context) error {
	outdated, err := s.Store.RenderedBefore(ctx, markup.Version)
	for i := 0; err == nil && i < len(outdated); i++ {
		err = s.Store.EnqueueJob(ctx, jobs.Job{Kind: renderJob, ID: strconv.FormatInt(outdated[i], 10)}, s.Now())
	}
	return err
}

func (s *Service) runRender(ctx context.Context, job jobs.Job) error {
	id, err := strconv.ParseInt(job.ID, 10, 64)
	if err != nil {
		return jobs.Permanent(err)
	}
	return s.Rerender(ctx, id)
}
