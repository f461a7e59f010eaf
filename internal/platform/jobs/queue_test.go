package jobs_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/jobs"
	"example.com/redink/store"
	"example.com/redink/store/storetest"
)

type fixture struct {
	*storetest.DB
	t       *testing.T
	elapsed atomic.Int64
}

func start(t *testing.T) *fixture {
	t.Parallel()
	return &fixture{DB: storetest.New(t), t: t}
}

func (f *fixture) now() time.Time        { return f.Time.Add(time.Duration(f.elapsed.Load())) }
func (f *fixture) pass(by time.Duration) { f.elapsed.Add(int64(by)) }

// instance is a queue with its own connections.
func (f *fixture) instance(kinds ...jobs.Kind) *jobs.Queue {
	opened, err := store.Open(f.Server.URL())
	require.NoError(f.t, err)
	f.t.Cleanup(func() { _ = opened.Close() })
	return &jobs.Queue{
		Storage: opened, Kinds: kinds, Now: f.now, Log: slog.New(slog.DiscardHandler), RenewEvery: 5 * time.Millisecond,
	}
}

func (f *fixture) enqueue(kind string, ids ...string) {
	for _, id := range ids {
		require.NoError(f.t, f.EnqueueJob(f.t.Context(), jobs.Job{Kind: kind, ID: id, Payload: "雨 " + id}, f.now()))
	}
}

func (f *fixture) run(q *jobs.Queue) { assert.NoError(f.t, q.RunOthers(f.t.Context())) }

func (f *fixture) waiting() []jobs.Job {
	list, err := f.WaitingJobs(f.t.Context(), "work", 10)
	assert.NoError(f.t, err)
	return list
}

func (f *fixture) failed() []jobs.Job {
	list, err := f.FailedJobs(f.t.Context(), "work")
	require.NoError(f.t, err)
	return list
}

func work(run func(context.Context, jobs.Job) error) jobs.Kind {
	return jobs.Kind{Name: "work", MaxAttempts: 4, FirstBackoff: time.Minute, MaxBackoff: 3 * time.Minute, Run: run}
}

// begin starts a job that runs until its context ends. The function returned waits for the worker.
func (f *fixture) begin(ctx context.Context) (wait func()) {
	began := make(chan struct{})
	q := f.instance(work(func(ctx context.Context, _ jobs.Job) error {
		close(began)
		<-ctx.Done()
		return ctx.Err()
	}))
	f.enqueue("work", "a")
	var worker sync.WaitGroup
	worker.Go(func() { assert.NoError(f.t, q.RunOthers(ctx)) })
	<-began
	return worker.Wait
}

func TestJobsRunOnceByPriorityAndAreReadable(t *testing.T) {
	f := start(t)
	var ran []string
	kind := func(name string, priority jobs.Priority) jobs.Kind {
		return jobs.Kind{Name: name, Priority: priority, MaxAttempts: 1, Run: func(_ context.Context, job jobs.Job) error {
			ran = append(ran, job.Kind+" "+job.Payload)
			return nil
		}}
	}
	q := f.instance(kind("low", jobs.Low), kind("urgent", jobs.Urgent), kind("normal", jobs.Normal))
	f.enqueue("low", "z")
	f.pass(time.Second)
	f.enqueue("low", "a", "z")
	f.enqueue("normal", "b")
	f.enqueue("urgent", "c")
	assert.Equal(t, map[string]string{
		"kind": "low", "id": "z", "payload": "雨 z", "attempts": "0", "queued": fmt.Sprint(f.Time.UnixMilli()),
	}, f.Raw.HGetAll(t.Context(), "job:data:low:z").Val())

	f.run(q)
	assert.Equal(t, []string{"normal 雨 b", "low 雨 z", "low 雨 a"}, ran)
	require.NoError(t, q.RunUrgent(t.Context()))
	assert.Equal(t, []string{"urgent 雨 c"}, ran[3:])
	assert.Equal(t, []string{"job:kinds"}, f.Raw.Keys(t.Context(), "job:*").Val())
}

func TestAnUnknownKindWaitsAndNothingIsWrittenMeanwhile(t *testing.T) {
	f := start(t)
	f.enqueue("work", "a")
	scriptsRun := func() string {
		return f.Raw.InfoMap(t.Context(), "commandstats").Item("Commandstats", "cmdstat_evalsha")
	}
	before := scriptsRun()
	require.NotEmpty(t, before)
	older := &jobs.Queue{Storage: f.Store, Kinds: []jobs.Kind{{Name: "other"}}, Now: f.now}
	f.pass(1000 * time.Hour)
	f.run(older)
	assert.Equal(t, before, scriptsRun())
	counts, err := f.JobCounts(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []blog.JobCount{{Kind: "work", Waiting: 1}}, counts)

	attempt := 0
	f.run(f.instance(work(func(_ context.Context, job jobs.Job) error { attempt = job.Attempts; return nil })))
	assert.Equal(t, 1, attempt)
}

func TestAFailureBacksOffThenFailsAndCanBeRetried(t *testing.T) {
	f := start(t)
	q := f.instance(work(func(_ context.Context, job jobs.Job) error { panic(job.Payload) }))
	f.enqueue("work", "a")
	var pauses []time.Duration
	for f.run(q); len(f.waiting()) > 0; f.run(q) {
		pause := f.waiting()[0].Due.Sub(f.now())
		pauses = append(pauses, pause)
		f.pass(pause)
	}
	assert.Equal(t, []time.Duration{time.Minute, 2 * time.Minute, 3 * time.Minute}, pauses)
	assert.Equal(t, []jobs.Job{{
		Kind: "work", ID: "a", Payload: "雨 a", Queued: f.Time, Due: f.now(), Attempts: 4, Error: "panic: 雨 a",
	}}, f.failed())

	require.NoError(t, f.RetryJob(t.Context(), "work", "a", f.now()))
	require.Error(t, f.DiscardJob(t.Context(), "work", "a"), "it has not failed, so it stays")
	assert.Empty(t, f.failed())
	assert.Equal(t, []jobs.Job{{Kind: "work", ID: "a", Payload: "雨 a", Queued: f.now(), Due: f.now()}}, f.waiting())
}

func TestAPermanentFailureIsNotRetriedAndTheListIsBounded(t *testing.T) {
	f := start(t)
	q := f.instance(work(func(context.Context, jobs.Job) error { return jobs.Permanent(errors.New("no")) }))
	for i := range store.FailedJobsKept + 2 {
		f.enqueue("work", fmt.Sprint(i))
		f.run(q)
		f.pass(time.Second)
	}
	failed := f.failed()
	require.Len(t, failed, store.FailedJobsKept)
	assert.Equal(t, "2", failed[len(failed)-1].ID)
	require.NoError(t, f.DiscardJob(t.Context(), "work", "2"))
	assert.Len(t, f.Raw.Keys(t.Context(), "job:data:*").Val(), store.FailedJobsKept-1)
}

func TestTwoInstancesRunEachJobOnce(t *testing.T) {
	f := start(t)
	var runs [200]atomic.Int32
	for i := range runs {
		f.enqueue("work", fmt.Sprint(i))
	}
	kind := work(func(_ context.Context, job jobs.Job) error {
		var i int
		_, err := fmt.Sscan(job.ID, &i)
		runs[i].Add(1)
		return err
	})
	var both sync.WaitGroup
	for _, q := range []*jobs.Queue{f.instance(kind), f.instance(kind)} {
		both.Go(func() { f.run(q) })
	}
	both.Wait()
	for i := range runs {
		assert.EqualValues(t, 1, runs[i].Load(), i)
	}
}

func TestALeaseIsRenewedAndACleanStopReleasesIt(t *testing.T) {
	f := start(t)
	ctx, stop := context.WithCancel(t.Context())
	wait := f.begin(ctx)
	var attempts []int
	other := f.instance(work(func(_ context.Context, job jobs.Job) error {
		attempts = append(attempts, job.Attempts)
		return nil
	}))
	for range 3 {
		f.pass(jobs.LeaseLife - time.Second)
		isRenewed := func() bool { return f.waiting()[0].Due.Equal(f.now().Add(jobs.LeaseLife)) }
		require.Eventually(t, isRenewed, 20*time.Second, time.Millisecond)
		require.NoError(t, f.RetryJob(t.Context(), "work", "a", f.now()))
		f.run(other)
	}
	assert.Empty(t, attempts)
	stop()
	wait()
	f.run(other)
	assert.Equal(t, []int{1}, attempts, "at once, and the stop cost no attempt")
}

func TestALostLeaseCancelsTheJobAndLeavesItsSuccessorAlone(t *testing.T) {
	f := start(t)
	wait := f.begin(t.Context())
	later := f.now().Add(time.Hour)
	successor, err := f.LeaseJob(t.Context(), []string{"work"}, later, later.Add(jobs.LeaseLife))
	require.NoError(t, err)
	wait()
	assert.Equal(t, []jobs.Job{*successor}, f.waiting())
}

func TestAJobThatCannotRenewStopsWhenItsLeaseEnds(t *testing.T) {
	f := start(t)
	q := f.instance(work(func(ctx context.Context, _ jobs.Job) error {
		f.Do(t, "SET", "schema:version", "99")
		for ctx.Err() == nil {
			f.pass(time.Second)
			time.Sleep(time.Millisecond)
		}
		return ctx.Err()
	}))
	f.enqueue("work", "a")
	assert.ErrorIs(t, q.RunOthers(t.Context()), store.ErrUpgraded)
	assert.False(t, f.now().Before(f.waiting()[0].Due))
}

func TestAJobThatKillsItsProcessIsGivenUp(t *testing.T) {
	f := start(t)
	f.enqueue("work", "a")
	q := f.instance(work(func(context.Context, jobs.Job) error { return errors.New("it ran") }))
	for range 4 {
		job, err := f.LeaseJob(t.Context(), []string{"work"}, f.now(), f.now().Add(jobs.LeaseLife))
		require.NoError(t, err)
		require.NotNil(t, job)
		f.run(q)
		f.pass(jobs.LeaseLife)
	}
	f.run(q)
	require.Len(t, f.failed(), 1)
	assert.Equal(t, 4, f.failed()[0].Attempts)
	assert.Contains(t, f.failed()[0].Error, "process stopped")
}

func TestAFullRedisTakesNoJobButFinishesThoseItHas(t *testing.T) {
	f := start(t)
	f.enqueue("work", "a")
	f.Do(t, "CONFIG", "SET", "maxmemory", "1")
	q := f.instance(work(func(context.Context, jobs.Job) error { return nil }))
	_ = storetest.RequireKind(t, blog.Unavailable, q.Enqueue(t.Context(), jobs.Job{Kind: "work", ID: "b"}))
	f.run(q)
	assert.Empty(t, f.waiting())
}
