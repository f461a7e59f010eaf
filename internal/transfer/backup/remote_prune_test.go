package backup_test

import (
	"context"
	"iter"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/platform/blob"
	"example.com/redink/internal/platform/blob/blobtest"
	"example.com/redink/internal/testkit/apptest"
)

// aging is a real bucket whose clock can be moved on: what it holds by then is listed as that much older.
type aging struct {
	blob.Store
	ages map[string]time.Duration
}

func (s aging) pass(t *testing.T, d time.Duration) {
	for _, name := range objectsIn(t, s.Store, "") {
		s.ages[name] += d
	}
}

func (s aging) List(ctx context.Context, prefix string) iter.Seq2[blob.Object, error] {
	return func(yield func(blob.Object, error) bool) {
		for object, err := range s.Store.List(ctx, prefix) {
			if object.Modified = object.Modified.Add(-s.ages[object.Name]); !yield(object, err) {
				return
			}
		}
	}
}

func TestAnAbandonedBackupHoldsItsFilesForTwoDaysAndAWholeOneForGood(t *testing.T) {
	t.Parallel()
	s3, ctx := blobtest.Start(t), t.Context()
	remote := remoteAt(t, s3)
	bucket := aging{remote.Objects, map[string]time.Duration{}}
	b := apptest.New(t, sendingTo(remote, 7))
	backUpNow := func() string {
		b.Clock.Advance(time.Minute)
		require.NoError(t, b.Backups.MakeNow(ctx))
		return ok(b.Backups.Status(ctx)).Failure
	}
	b.Post("Rain", "x")
	kept := addFile(t, b, 0, 100)
	require.Empty(t, backUpNow())
	oldest := ok(remote.Backups(ctx))[0].Name

	abandoned := addFile(t, b, 1, 100)
	remote.Objects = interrupted{bucket, func(step string) {
		if strings.HasSuffix(step, ".zip") {
			s3.Cut()
		}
	}}
	require.NotEmpty(t, backUpNow())
	s3.Resume()
	remote.Objects = bucket
	require.NoError(t, b.Media.Remove(ctx, kept))
	require.NoError(t, b.Media.Remove(ctx, abandoned))

	bucket.pass(t, 47*time.Hour)
	require.Empty(t, backUpNow())
	assert.Len(t, objectsIn(t, bucket, "files/"), 2, "it may still be running")
	assert.Len(t, objectsIn(t, bucket, "redink-"), 2*2+1)

	bucket.pass(t, 2*time.Hour)
	require.Empty(t, backUpNow())
	assert.Len(t, objectsIn(t, bucket, "files/"), 1)
	assert.Len(t, objectsIn(t, bucket, "redink-"), 3*2, "three archives and their claims")
	assert.Contains(t, contentsOf(t, bringBack(t, remote, oldest)), "file "+kept)
}

func TestThePruningMarkOfAKilledServerHoldsBackupsUpForFifteenMinutes(t *testing.T) {
	t.Parallel()
	s3, ctx := blobtest.Start(t), t.Context()
	remote := remoteAt(t, s3)
	bucket := aging{remote.Objects, map[string]time.Duration{}}
	remote.Objects = interrupted{bucket, func(step string) {
		if strings.HasPrefix(step, "remove redink-pruning-") {
			s3.Cut()
		}
	}}
	b := apptest.New(t, sendingTo(remote, 7))
	require.NoError(t, b.Backups.MakeNow(ctx))
	s3.Resume()
	remote.Objects = bucket
	require.Len(t, objectsIn(t, bucket, "redink-pruning-"), 1)

	bucket.pass(t, 10*time.Minute)
	require.NoError(t, b.Backups.MakeNow(ctx))
	assert.Contains(t, ok(b.Backups.Status(ctx)).Failure, "try again in 15 minutes")
	assert.Len(t, ok(remote.Backups(ctx)), 1)

	bucket.pass(t, 6*time.Minute)
	require.NoError(t, b.Backups.MakeNow(ctx))
	assert.Empty(t, ok(b.Backups.Status(ctx)).Failure)
	assert.Len(t, ok(remote.Backups(ctx)), 2)
	assert.Empty(t, objectsIn(t, bucket, "redink-pruning-"))
}
