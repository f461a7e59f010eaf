package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/platform/redisd"
	"example.com/redink/internal/platform/redisd/redistest"
)

func TestDamagedDataLeadsToTheLatestBackup(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "REDINK_BACKUP_DIR=Mio's backups")
	m.claim()
	require.NoError(t, os.Mkdir(filepath.Join(m.dir, "Mio's backups"), 0o700))
	m.run("backup", "Mio's backups/redink-20260314-040000.zip")
	paths, _ := filepath.Glob(filepath.Join(m.dir, "data/redis/appendonlydir/*.incr.aof"))
	file, err := os.OpenFile(append(paths, filepath.Join(m.dir, "data/redis/appendonly.aof"))[0], os.O_WRONLY, 0)
	require.NoError(t, err)
	_, err = file.WriteAt(make([]byte, 100), 100)
	require.NoError(t, err)
	require.NoError(t, file.Close())

	complaint := m.fail("check")
	assert.Contains(t, complaint, "2026-03-14 04:00")
	assert.Equal(t, complaint, m.fail("serve", "--listen", "127.0.0.1:0"))
	self, err := os.Executable()
	require.NoError(t, err)
	steps := strings.Join(regexp.MustCompile(`(?m)^    .*\n`).FindAllString(complaint, -1), "")
	shell := exec.Command("sh", "-ec", `redink() { `+asBinary+`=1 "$0" "$@"; }; `+steps, self)
	said, err := shell.CombinedOutput()
	require.NoError(t, err, string(said))
	assert.Contains(t, m.run("token", "list"), "test")
}

func TestEveryCommandSaysToRunAnInterruptedRestoreAgain(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t)
	ask := func(command string) {
		reply, err := redisd.Ask(t.Context(), "unix", strings.TrimPrefix(redis.URL(), "unix://"), command)
		require.NoError(t, err)
		require.Equal(t, "+OK", reply)
	}
	m := newMachine(t, "REDINK_REDIS="+redis.URL())
	file, err := filepath.Abs("../../internal/transfer/backup/testdata/format-1.zip")
	require.NoError(t, err)
	assert.Contains(t, m.fail("restore", file, "--media-dir", filepath.Join(file, "media")), "run it again")

	const advice = "run redink restore again"
	for _, command := range []string{"check", "check --repair", "backup b.zip", "export site", "token list"} {
		assert.Contains(t, m.fail(strings.Fields(command)...), advice, command)
	}
	owner := m.start(password, "owner", "--name", "A", "--email", email, "--password-stdin").expect(exitFailed)
	assert.Contains(t, owner.stderr.String(), advice)
	ask("SET cart:7 tea")
	server := m.serve()
	assert.Contains(t, server.stderr.String(), advice)
	assert.Contains(t, server.stderr.String(), "examples=cart:7")

	m.run("restore", file)
	server.awaitSearch("petrichor")
	assert.Zero(t, server.stop(syscall.SIGTERM))
	assert.Empty(t, server.stdout.String(), "no set-up link")
	assert.Contains(t, m.run("check"), "No faults")
}
