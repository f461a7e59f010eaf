package backup

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/blob"
	"example.com/redink/internal/platform/jobs"
)

const (
	jobKind  = "backup"
	interval = 24 * time.Hour
	// startDelay keeps a server that restarts again and again from spending its time on backups.
	startDelay = 10 * time.Minute
	retryDelay = time.Hour
	lockLife   = time.Minute
	// manualKept are counted apart, so that pressing the button never pushes out last week.
	manualKept = 5

	// failuresBeforeMail spares the author a mail about a failure that the next try mends.
	failuresBeforeMail = 2
)

// Keeper makes a server's backups, and rotates them in a folder or a bucket.
type Keeper struct {
	Blog
	Folder  string
	Remote  *Remote // takes the folder's place
	Kept    int     // daily backups; 0 makes none
	Started time.Time
	Now     func() time.Time
	Log     *slog.Logger
	// TellAuthor, if set, mails the author that backups are failing, and reports whether it could.
	TellAuthor func(context.Context, blog.BackupStatus) bool
	// MendCopies, if set, has the copies of pictures made again that a backup has found to be lost.
	MendCopies func(context.Context) error

	// own is this instance's last outcome, which a full disk may keep Redis from recording.
	own atomic.Pointer[blog.BackupStatus]
}

// Status tells how the backups of all instances have gone.
func (k *Keeper) Status(ctx context.Context) (blog.BackupStatus, error) {
	status, err := k.Store.BackupStatus(ctx)
	if own := k.own.Load(); own != nil && own.Tried.After(status.Tried) {
		status = *own
	}
	return status, err
}

// Overview adds this instance's files and settings to the status.
func (k *Keeper) Overview(ctx context.Context) (blog.Backups, error) {
	status, err := k.Status(ctx)
	overview := blog.Backups{BackupStatus: status, Files: FilesIn(k.Folder), Folder: k.Folder, Kept: k.Kept}
	if k.Remote != nil {
		overview.Bucket, overview.Key = k.Remote.Place, k.Remote.Key.ID
	}
	if overview.SentTo != overview.Bucket {
		overview.Sent = nil
	}
	return overview, err
}

// Inspect is Overview, checked against what the bucket holds now.
func (k *Keeper) Inspect(ctx context.Context) (blog.Backups, error) {
	overview, err := k.Overview(ctx)
	if err != nil || len(overview.Sent) == 0 {
		return overview, err
	}
	objects, err := k.Remote.list(ctx, namePrefix)
	if fault, is := errors.AsType[*blob.Fault](err); is {
		overview.Away = fault.BucketFault
		return overview, nil
	} else if err != nil {
		return overview, err
	}
	held, remembered := backupsAmong(objects), overview.Sent
	overview.Sent = slices.DeleteFunc(slices.Clone(remembered), func(sent blog.BackupFile) bool {
		return !slices.ContainsFunc(held, func(file blog.BackupFile) bool { return file.Name == sent.Name })
	})
	// A newer backup, which is yet to be recorded, may have rotated them out.
	if len(held) == 0 || held[0].Name <= remembered[0].Name {
		overview.Vanished = len(remembered) - len(overview.Sent)
	}
	return overview, nil
}

// JobKind makes the daily backup. It has one attempt, since Schedule decides when to try again.
func (k *Keeper) JobKind() jobs.Kind {
	return jobs.Kind{Name: jobKind, Priority: jobs.Normal, MaxAttempts: 1, Run: k.makeDaily}
}

// Schedule enqueues the daily backup if it is due. A failed one goes to the status, and is due again in an hour.
func (k *Keeper) Schedule(ctx context.Context) error {
	k.learnOfBucket(ctx)
	if k.Kept == 0 || k.Now().Sub(k.Started) < startDelay {
		return nil
	}
	if settings, err := k.Store.Settings(ctx); err != nil || !settings.IsClaimed() {
		return err
	}
	status, err := k.Status(ctx)
	if err != nil || !k.isDue(status) || status.Failure != "" && k.since(status.Tried) < retryDelay {
		return err
	}
	if err := k.Store.EnqueueJob(ctx, jobs.Job{Kind: jobKind, ID: "daily"}, k.Now()); err != nil && ctx.Err() == nil {
		status.Tried = k.Now().UTC()
		k.record(ctx, status, err)
	}
	return nil
}

// learnOfBucket has a blog that has been restored know the backups that it came from. It is tried again after a
// failure, which the next backup reports.
func (k *Keeper) learnOfBucket(ctx context.Context) {
	isUnknown := func() bool {
		status, err := k.Status(ctx)
		return err == nil && status.Tried.IsZero() && status.SentTo == ""
	}
	if k.Remote == nil || !isUnknown() {
		return
	}
	files, err := k.Remote.Backups(ctx)
	if err != nil || len(files) == 0 {
		return
	}
	release, err := k.lock(ctx)
	defer release()
	if latest := files[0].Made; err == nil && isUnknown() {
		k.save(ctx, blog.BackupStatus{Succeeded: latest, LastSent: latest, SentTo: k.Remote.Place, Sent: files})
	}
}

// isDue does not let a bucket that has just been set up wait a day for its first backup.
func (k *Keeper) isDue(status blog.BackupStatus) bool {
	return k.since(status.LastDaily) >= interval || k.Remote != nil && len(status.Sent) == 0
}

// since is never negative, or a clock that was once far ahead would stop backups until that date.
func (k *Keeper) since(t time.Time) time.Duration { return k.Now().Sub(t).Abs() }

func (k *Keeper) makeDaily(ctx context.Context, _ jobs.Job) error {
	status, err := k.run(ctx, false)
	switch {
	case errors.Is(err, blog.ErrBackupRunning):
		return nil // it is still due at the next Schedule
	case err == nil && status.Failure != "":
		return errors.New(status.Failure)
	}
	return err
}

// MakeNow makes a backup at the author's request. If it fails, the status says why.
func (k *Keeper) MakeNow(ctx context.Context) error {
	_, err := k.run(ctx, true)
	return err
}

// run returns the status of the backup that it tried, if it tried one.
func (k *Keeper) run(ctx context.Context, isManual bool) (blog.BackupStatus, error) {
	release, failure := k.lock(ctx)
	if errors.Is(failure, blog.ErrBackupRunning) {
		return blog.BackupStatus{}, failure
	}
	defer release()
	// Another instance may have finished just before the job was enqueued.
	status, err := k.Status(ctx)
	if err != nil || !isManual && !k.isDue(status) {
		return blog.BackupStatus{}, err
	}
	status.Tried = k.Now().UTC()
	if failure == nil {
		failure = k.write(ctx, &status, isManual)
	}
	if ctx.Err() != nil {
		return blog.BackupStatus{}, ctx.Err()
	}
	return k.record(ctx, status, failure), nil
}

func (k *Keeper) record(ctx context.Context, status blog.BackupStatus, failure error) blog.BackupStatus {
	status.BucketFault = blog.BucketFault{}
	if fault, is := errors.AsType[*blob.Fault](failure); is {
		failure, status.BucketFault = fault, fault.BucketFault
	}
	if failure == nil {
		status.Failure, status.Failures, status.IsAuthorTold = "", 0, false
	} else {
		k.Log.Error("the backup failed", "error", failure)
		status.Failure = cmp.Or(blog.Explain(failure).Cause, failure).Error()
		status.Failures++
	}
	k.save(ctx, status) // first, since the mail is written from it
	if status.Failures >= failuresBeforeMail && !status.IsAuthorTold && k.TellAuthor != nil && k.TellAuthor(ctx, status) {
		status.IsAuthorTold = true
		k.save(ctx, status)
	}
	return status
}

func (k *Keeper) save(ctx context.Context, status blog.BackupStatus) {
	k.own.Store(&status)
	if err := k.Store.SaveBackupStatus(ctx, status); err != nil {
		k.Log.Warn("cannot record the backup's outcome", "error", err)
	}
}

// lock is short and renewed, so that a crash does not hold up the next backup.
func (k *Keeper) lock(ctx context.Context) (release func(), err error) {
	holder := rand.Text()
	if err := k.Store.HoldBackupLock(ctx, holder, lockLife); err != nil {
		return func() {}, err
	}
	done := make(chan struct{})
	var renewing sync.WaitGroup
	renewing.Go(func() {
		for {
			// If either fails, the lock expires, and at worst a day gets two backups.
			select {
			case <-time.After(lockLife / 4):
				_ = k.Store.HoldBackupLock(ctx, holder, lockLife)
			case <-done:
				_ = k.Store.HoldBackupLock(context.WithoutCancel(ctx), holder, 0)
				return
			}
		}
	})
	return func() {
		close(done)
		renewing.Wait()
	}, nil
}
