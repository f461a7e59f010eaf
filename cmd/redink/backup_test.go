package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBackingUpAndRestoringWhileServing(t *testing.T) {
	t.Parallel()
	old, next := newMachine(t), newMachine(t)
	token := old.claim()
	old.serve("serve").publish(token, "Tides")
	file := filepath.Join(old.dir, "blog.zip")
	assert.Contains(t, old.run("backup", "blog.zip"), "Articles: 1.")
	assert.Contains(t, old.fail("backup", "."), "is not a file")
	assert.Contains(t, old.fail("restore", file), "already has articles")
	assert.Contains(t, old.fail("serve", "--backups-kept=-1"), "0 or more")

	require.NoError(t, os.WriteFile(filepath.Join(next.dir, "notes.zip"), []byte("notes"), 0o600))
	assert.Contains(t, next.fail("restore", "notes.zip"), "damaged")
	assert.NoDirExists(t, filepath.Join(next.dir, "data"))
	next.claim()
	server := next.serve("serve")
	assert.Contains(t, next.run("restore", file), "have replaced")
	server.awaitSearch("Tides")
	assert.Contains(t, next.run("check"), "No faults")
}
