package library

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/jobs"
)

const (
	finishJob = "file"      // its id is the file's name
	scanJob   = "file_scan" // queues one of those for each file that is unfinished or has lost a copy
)

// JobKinds are the jobs that give a picture the copies that it lacks, and a recording from an earlier release its
// length.
func (s *Service) JobKinds() []jobs.Kind {
	kind := func(name string, run func(context.Context, jobs.Job) error) jobs.Kind {
		return jobs.Kind{
			Name: name, Priority: jobs.Lowest, MaxAttempts: 3, FirstBackoff: time.Minute, MaxBackoff: time.Hour, Run: run,
		}
	}
	scan := func(ctx context.Context, _ jobs.Job) error {
		return errors.Join(s.QueueUnfinished(ctx), s.QueueLostCopies(ctx))
	}
	return []jobs.Kind{kind(finishJob, s.finish), kind(scanJob, scan)}
}

// JobsFor looks for unfinished files and lost copies after a restore.
func (s *Service) JobsFor(event blog.Event) []jobs.Job {
	if event.Type != blog.BlogRestored {
		return nil
	}
	return []jobs.Job{{Kind: scanJob, ID: event.ID}}
}

// QueueUnfinished queues a job for each file that has not had one.
func (s *Service) QueueUnfinished(ctx context.Context) error {
	names, err := s.Store.AllMediaNames(ctx)
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(names, scanBatch) {
		files, err := s.Store.MediaFiles(ctx, batch)
		for i := 0; err == nil && i < len(batch); i++ {
			err = s.queue(ctx, files[batch[i]])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) queue(ctx context.Context, file blog.Media) error {
	if file.IsFinished || file.Name == "" {
		return nil
	}
	return s.queueFinishing(ctx, file.Name)
}

func (s *Service) queueFinishing(ctx context.Context, name string) error {
	return s.Store.EnqueueJob(ctx, jobs.Job{Kind: finishJob, ID: name}, s.Now())
}

func (s *Service) finish(ctx context.Context, job jobs.Job) error {
	files, err := s.Store.MediaFiles(ctx, []string{job.ID})
	file, exists := files[job.ID]
	if err != nil || !exists {
		return err
	}
	stored := s.Files()
	if err := stored.RemakeCopies(ctx, file); err != nil {
		return err
	}
	if !file.IsFinished {
		if file.Seconds, err = stored.Duration(ctx, file); err != nil {
			return err
		}
		if file.Widths, err = stored.AddCopies(ctx, file); err != nil {
			return err
		}
		if file.HasWebP, err = stored.AddWebP(ctx, file); err != nil {
			return err
		}
		if err = s.Store.FinishMedia(ctx, file); blog.IsKind(err, blog.Missing) { // deleted meanwhile
			return stored.Remove(ctx, file.Name)
		} else if err != nil {
			return err
		}
	}
	if !file.HasWebP && len(file.Widths) == 0 {
		return nil
	}
	uses, err := s.Store.MediaUses(ctx, []string{file.Name})
	for _, id := range uses[file.Name] {
		err = errors.Join(err, s.Rerender(ctx, id))
	}
	return err
}
