package store

import (
	"context"
	"crypto/rand"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/jobs"
)

// FailedJobsKept bounds the failures of each kind. The oldest go first.
const FailedJobsKept = 100

// A full Redis takes no new job, but those that it holds go on: finishing them makes room.
var (
	enqueueJobScript = script("lib_job", "job_enqueue")
	leaseJobScript   = evenIfFull(script("lib_job", "job_lease"))
	updateJobScript  = evenIfFull(script("lib_job", "job_update"))
	retryJobScript   = script("lib_job", "job_retry")
	discardJobScript = script("lib_job", "job_discard")
)

func (f fields) milliseconds(name string) time.Time {
	if f[name] == "" {
		return time.Time{}
	}
	return time.UnixMilli(f.number(name)).UTC()
}

func decodeJob(f fields, due time.Time) jobs.Job {
	return jobs.Job{
		Kind: f["kind"], ID: f["id"], Payload: f["payload"], Queued: f.milliseconds("queued"), Due: due,
		Attempts: int(f.number("attempts")), Error: f["error"], Lease: f["lease"],
	}
}

// EnqueueJob is part of jobs.Storage.
func (s *Store) EnqueueJob(ctx context.Context, job jobs.Job, now time.Time) error {
	return s.write(ctx, enqueueJobScript, nil, job.Kind, job.ID, job.Payload, now.UnixMilli()).Err()
}

// LeaseJob is part of jobs.Storage.
func (s *Store) LeaseJob(ctx context.Context, kinds []string, now, until time.Time) (*jobs.Job, error) {
	due := make([]*redis.IntCmd, len(kinds))
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		for i, kind := range kinds {
			due[i] = pipe.ZCount(ctx, dueJobsKey(kind), "-inf", decimal(now.UnixMilli()))
		}
	})
	for i := 0; err == nil && i < len(kinds); i++ {
		if due[i].Val() == 0 {
			continue
		}
		reply := s.writeUnseen(ctx, leaseJobScript, nil, kinds[i], now.UnixMilli(), until.UnixMilli(), rand.Text())
		if job := decodeJob(fieldsOf(reply.Val()), until); job.Lease != "" {
			return &job, nil
		}
		err = reply.Err()
	}
	return nil, err
}

// UpdateJob is part of jobs.Storage.
func (s *Store) UpdateJob(ctx context.Context, job jobs.Job, state jobs.State) (bool, error) {
	return s.writeUnseen(ctx, updateJobScript, nil, job.Kind, job.ID, job.Lease, string(state), job.Due.UnixMilli(),
		job.Attempts, blog.CleanLine(job.Error), FailedJobsKept).Bool()
}

// ErrNoJob is for a job that has ended or was discarded, perhaps in another tab.
var ErrNoJob = &blog.Error{Kind: blog.Missing, Message: "jobs.gone"}

func requireJob(reply *redis.Cmd) error {
	wasThere, err := reply.Bool()
	if err == nil && !wasThere {
		return ErrNoJob
	}
	return err
}

// RetryJob makes a failed or postponed job due now.
func (s *Store) RetryJob(ctx context.Context, kind, id string, now time.Time) error {
	return requireJob(s.write(ctx, retryJobScript, nil, kind, id, now.UnixMilli()))
}

// DiscardJob forgets a failed job.
func (s *Store) DiscardJob(ctx context.Context, kind, id string) error {
	return requireJob(s.write(ctx, discardJobScript, nil, kind, id))
}

// JobOverview counts the jobs of each kind, and lists all that have failed, newest first.
func (s *Store) JobOverview(ctx context.Context) (counts []blog.JobCount, failed []jobs.Job, err error) {
	counts, err = s.JobCounts(ctx)
	for i := 0; err == nil && i < len(counts); i++ {
		var ofKind []jobs.Job
		ofKind, err = s.FailedJobs(ctx, counts[i].Kind)
		failed = append(failed, ofKind...)
	}
	slices.SortStableFunc(failed, func(a, b jobs.Job) int { return b.Due.Compare(a.Due) })
	return counts, failed, err
}

// JobCounts counts the jobs of each kind that has any, whether or not this binary knows it.
func (s *Store) JobCounts(ctx context.Context) (counts []blog.JobCount, err error) {
	var stored *redis.StringSliceCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { stored = pipe.SMembers(ctx, jobKindsKey) }); err != nil {
		return nil, err
	}
	kinds := slices.Sorted(slices.Values(stored.Val()))
	waiting, failed := make([]*redis.IntCmd, len(kinds)), make([]*redis.IntCmd, len(kinds))
	err = s.read(ctx, func(pipe redis.Pipeliner) {
		for i, kind := range kinds {
			waiting[i], failed[i] = pipe.ZCard(ctx, dueJobsKey(kind)), pipe.ZCard(ctx, failedJobsKey(kind))
		}
	})
	for i, kind := range kinds {
		if waiting[i].Val()+failed[i].Val() > 0 {
			counts = append(counts, blog.JobCount{Kind: kind, Waiting: waiting[i].Val(), Failed: failed[i].Val()})
		}
	}
	return counts, err
}

// WaitingJobs lists the first jobs of a kind, those that are running included.
func (s *Store) WaitingJobs(ctx context.Context, kind string, most int) ([]jobs.Job, error) {
	return s.listJobs(ctx, kind, redis.ZRangeArgs{Key: dueJobsKey(kind), Start: 0, Stop: most - 1})
}

// FailedJobs lists the failures of a kind, newest first.
func (s *Store) FailedJobs(ctx context.Context, kind string) ([]jobs.Job, error) {
	return s.listJobs(ctx, kind, redis.ZRangeArgs{Key: failedJobsKey(kind), Start: 0, Stop: -1, Rev: true})
}

func (s *Store) listJobs(ctx context.Context, kind string, span redis.ZRangeArgs) (list []jobs.Job, err error) {
	var index *redis.ZSliceCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { index = pipe.ZRangeArgsWithScores(ctx, span) }); err != nil {
		return nil, err
	}
	hashes := make([]*redis.MapStringStringCmd, len(index.Val()))
	err = s.read(ctx, func(pipe redis.Pipeliner) {
		for i, entry := range index.Val() {
			hashes[i] = pipe.HGetAll(ctx, jobKey(kind, entry.Member.(string)))
		}
	})
	for i, hash := range hashes {
		if len(hash.Val()) > 0 {
			list = append(list, decodeJob(hash.Val(), time.UnixMilli(int64(index.Val()[i].Score)).UTC()))
		}
	}
	return list, err
}
