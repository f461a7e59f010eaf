package blob_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/platform/blob"
	"example.com/redink/internal/platform/blob/blobtest"
)

func noise(size int64) io.Reader { return io.LimitReader(rand.NewChaCha8([32]byte{}), size) }

func names(t *testing.T, store blob.Store, prefix string) (found []string) {
	t.Helper()
	for object, err := range store.List(t.Context(), prefix) {
		require.NoError(t, err)
		found = append(found, object.Name)
	}
	return found
}

func inBoth(t *testing.T, test func(*testing.T, blob.Store)) {
	t.Parallel()
	t.Run("folder", func(t *testing.T) { test(t, blob.Folder(filepath.Join(t.TempDir(), "new"))) })
	t.Run("bucket", func(t *testing.T) { test(t, blobtest.Start(t).Store("media")) })
}

func TestAStoreKeepsListsAndRemoves(t *testing.T) {
	inBoth(t, func(t *testing.T, store blob.Store) {
		ctx, all := t.Context(), []string{".hidden/a", "a/b/猫 +1.txt", "ab", "empty"}
		assert.Empty(t, names(t, store, ""))
		for _, name := range all {
			content := strings.TrimPrefix(name, "empty")
			require.NoError(t, store.Put(ctx, name, strings.NewReader(content), -1, ""))
			file, err := store.Open(ctx, name)
			require.NoError(t, err)
			require.NoError(t, iotest.TestReader(file, []byte(content)))
			require.NoError(t, file.Close())
		}
		assert.ElementsMatch(t, all, names(t, store, ""))
		assert.ElementsMatch(t, all[1:3], names(t, store, "a"))
		assert.Equal(t, all[1:2], names(t, store, "a/b/猫"))
		assert.Equal(t, all[:1], names(t, store, ".hidden/"))
		require.NoError(t, store.Remove(ctx, "ab"))
		require.NoError(t, store.Remove(ctx, "ab"))
		_, err := store.Open(ctx, "ab")
		require.ErrorIs(t, err, fs.ErrNotExist)
		require.ErrorIs(t, store.Put(ctx, "../out", noise(1), 1, ""), fs.ErrInvalid)
	})
}

func TestContentThatBreaksOffIsNotStored(t *testing.T) {
	inBoth(t, func(t *testing.T, store blob.Store) {
		for _, size := range []int64{10, 9 << 20} {
			broken := io.MultiReader(noise(size), iotest.ErrReader(io.ErrUnexpectedEOF))
			require.ErrorIs(t, store.Put(t.Context(), "a", broken, -1, ""), io.ErrUnexpectedEOF)
		}
		require.ErrorContains(t, store.Put(t.Context(), "a", noise(10), 11, ""), "should have")
		require.ErrorContains(t, store.Put(t.Context(), "a", noise(10), 9, ""), "should have")
		assert.Empty(t, names(t, store, ""))
	})
}

// It is not parallel, since it counts the process's allocations.
func TestALargeFileStreamsAndOutlivesABreak(t *testing.T) {
	const size = 32 << 20 // ends with a whole part
	server, ctx := blobtest.Start(t), t.Context()
	store := server.Store("")
	server.CutAfter(12 << 20)
	require.ErrorIs(t, store.Put(ctx, "film", noise(size), size, "video/mp4"), blob.ErrBucket)
	server.Resume()
	assert.Empty(t, names(t, store, ""))

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	require.NoError(t, store.Put(ctx, "film", noise(size), -1, "video/mp4"))
	runtime.ReadMemStats(&after)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(size/2))

	want, _ := io.ReadAll(noise(size))
	file, err := store.Open(ctx, "film")
	require.NoError(t, err)
	defer file.Close()
	piece := make([]byte, 100)
	_, err = file.ReadAt(piece, 20<<20)
	require.NoError(t, err)
	assert.Equal(t, want[20<<20:][:100], piece)
	server.CutAfter(1 << 20)
	head, err := io.ReadAll(file)
	require.ErrorIs(t, err, blob.ErrBucket)
	server.Resume()
	rest, err := io.ReadAll(file)
	require.NoError(t, err)
	assert.True(t, bytes.Equal(want, append(head, rest...)))
}

func TestAListGoesPastAThousandNames(t *testing.T) {
	t.Parallel()
	server := blobtest.Start(t)
	store := server.Store("media")
	require.NoError(t, server.Store("media-2").Put(t.Context(), "neighbour", noise(0), 0, ""))
	for i := range 1005 {
		require.NoError(t, store.Put(t.Context(), fmt.Sprint(i), noise(0), 0, ""))
	}
	assert.Len(t, names(t, store, ""), 1005)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last error
	for _, last = range store.List(ctx, "") {
		cancel()
	}
	assert.ErrorIs(t, last, context.Canceled, "a list that was cut short must not pass for a whole one")
}

func TestAMistypedAddressIsExplainedWithoutItsSecret(t *testing.T) {
	const local = "endpoint=http://127.0.0.1:1"
	t.Setenv("AWS_ACCESS_KEY_ID", "id")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "hush")
	for address, cause := range map[string]string{
		"https://127.0.0.1/blog":          "looks like s3://",
		"s3://id:hush@blog?" + local:      "AWS_SECRET_ACCESS_KEY",
		"s3://id:hush/x@blog?" + local:    "looks like s3://",
		"s3://b?" + local:                 "bucket's name",
		"s3://blog/a/../b?" + local:       "prefix",
		"s3://blog?" + local + "/blog":    "without the bucket's name",
		"s3://blog?secret=hush&" + local:  `not "secret"`,
		"s3://blog?style=dns&" + local:    "path or host",
		"s3://blog?timeout=soon&" + local: "30s",
	} {
		_, err := blob.OpenBucket(address)
		require.ErrorContains(t, err, cause, address)
		assert.NotContains(t, err.Error(), "hush")
	}
	bucket, err := blob.OpenBucket(" s3://blog/media/?" + local + "/\n")
	require.NoError(t, err)
	assert.Equal(t, "s3://blog/media", bucket.String())

	t.Setenv("AWS_SECRET_ACCESS_KEY", "")
	_, err = blob.OpenBucket("s3://blog?" + local)
	assert.ErrorContains(t, err, "needs its keys")
}
