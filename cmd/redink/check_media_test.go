package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/platform/blob/blobtest"
	"example.com/redink/internal/testkit/apptest"
)

func TestCheckNamesLostCopiesAndRepairMakesThemAgain(t *testing.T) {
	t.Parallel()
	m, bucket, site, ctx := newMachine(t), blobtest.Start(t), t.TempDir(), t.Context()
	m.env = append(bucket.Env(), "REDINK_MEDIA_URL="+bucket.URL("media"))
	m.claim()
	post := "---\ntitle: Tides\n---\n![Sea](sea.jpg)\n"
	require.NoError(t, os.WriteFile(filepath.Join(site, "2020-01-02-tides.md"), []byte(post), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(site, "sea.jpg"), apptest.Picture(900, 600), 0o600))
	m.run("import", site)
	store := bucket.Store("media")
	stored := func() (names []string) {
		for object, err := range store.List(ctx, "") {
			require.NoError(t, err)
			names = append(names, object.Name)
		}
		return names
	}
	server := m.serve("--listen", "127.0.0.1:0")
	server.eventually("copies", func() bool {
		_, page := server.get("/article/1-tides")
		return strings.Contains(page, "-360w.jpg")
	})
	require.Zero(t, server.stop(os.Interrupt))
	all := stored()
	copies, picture := all[:len(all)-1], all[len(all)-1]
	assert.Contains(t, m.run("check"), "No faults")

	for _, name := range copies {
		require.NoError(t, store.Remove(ctx, name))
	}
	named := m.start("", "check")
	assert.Equal(t, 1, named.wait())
	for _, name := range copies {
		assert.Contains(t, named.stdout.String(), "/media/"+picture+": its copy "+name+" is missing")
	}
	assert.Contains(t, m.run("check", "--repair"), "Faults mended")
	assert.Equal(t, all, stored())

	assert.Contains(t, m.run("check", "--media-url", ""), "No faults", "the data can be checked without the media")
	require.NoError(t, store.Remove(ctx, picture))
	assert.Contains(t, m.fail("check"), "mends all but the missing uploads")
	assert.Contains(t, m.fail("check", "--repair"), "faults that remain: 1")
	bucket.Cut()
	assert.Contains(t, m.fail("check"), "the uploads were not checked. Cannot use the bucket")
}
