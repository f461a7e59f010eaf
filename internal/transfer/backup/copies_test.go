package backup_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/platform/blob/blobtest"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/transfer/backup"
)

func TestABackupNoticesALostCopyAndBothBlogsMakeItAgain(t *testing.T) {
	t.Parallel()
	ctx, remote := t.Context(), remoteAt(t, blobtest.Start(t))
	b := apptest.New(t, sendingTo(remote, 2))
	picture := b.Upload("a.jpg", apptest.Picture(900, 600))
	b.Settle()
	lost := picture.CopyName(picture.Widths[0])
	require.NoError(t, b.Media.Remove(ctx, lost))
	path := backUp(t, b)
	archive := ok(backup.Open(ctx, path))
	defer archive.Close()
	assert.Equal(t, []string{lost}, archive.MissingCopies)
	assert.Empty(t, archive.MissingMedia)

	empty := apptest.Unclaimed(t)
	require.NoError(t, restore(t, empty, path))
	empty.Settle()
	assert.Contains(t, objectsIn(t, empty.Media, ""), lost)

	require.NoError(t, b.Backups.MakeNow(ctx))
	b.Settle()
	assert.Contains(t, objectsIn(t, b.Media, ""), lost)
}
