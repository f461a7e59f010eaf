package main

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/platform/redisd/redistest"
)

// serveOnSmallDisk serves a copy of the data from a file system of its own, which shows only through the server's
// process.
func (m *machine) serveOnSmallDisk() (server *process, disk string) {
	const mount = "mkdir -p data small && mount -t tmpfs -o size=24m tmpfs small"
	probe := exec.Command("unshare", "-Urm", "sh", "-c", mount)
	probe.Dir = m.dir
	if refusal, err := probe.CombinedOutput(); err != nil {
		m.t.Skipf("this system lets no user mount a small disk: %v %s", err, refusal)
	}
	m.wrapper = []string{"unshare", "-Urm", "sh", "-c", mount + ` && cp -a data/. small && exec "$@"`, "sh"}
	server = m.serve("--data", "small")
	m.wrapper = nil
	return server, fmt.Sprintf("/proc/%d/cwd/small", server.cmd.Process.Pid)
}

func fill(t *testing.T, disk string) (filler string) {
	filler = filepath.Join(disk, "filler")
	require.ErrorIs(t, os.WriteFile(filler, make([]byte, 24<<20), 0o600), syscall.ENOSPC)
	return filler
}

func TestAFullDiskRefusesWritesAndDamagesNothing(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	token := m.claim()
	server, disk := m.serveOnSmallDisk()
	server.publish(token, "Albatross")
	server.awaitSearch("albatross")

	filler := fill(t, disk)
	upload := asAuthor(token)
	upload.Set("Content-Type", "multipart/form-data; boundary=b")
	const file = "--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a.pdf\"\r\n\r\n%PDF-1.4\n\r\n--b--\r\n"
	status, reply := server.request(http.MethodPost, "/api/admin/media/add", file, upload)
	assert.Equal(t, http.StatusServiceUnavailable, status)
	assert.Contains(t, reply, "storage is full")
	_, reply = server.request(http.MethodPost, "/api/admin/article/add", `{"content":"Refused"}`, asAuthor(token))
	assert.Contains(t, reply, "storage is full")
	for _, path := range []string{"/", "/article/1-albatross", "/search?q=albatross", "/readyz"} {
		status, _ = server.get(path)
		assert.Equal(t, http.StatusOK, status, path)
	}

	require.NoError(t, os.Remove(filler))
	server.publish(token, "Barnacle")
	server.awaitSearch("barnacle")
	status, reply = server.request(http.MethodPost, "/api/admin/media/add", file, upload)
	assert.Equal(t, http.StatusOK, status, reply)
	assert.NotContains(t, server.stderr.String(), "Redis has stopped")
	m.run("check", "--data", disk)
}

func TestAnIndexOnAFullDiskCatchesUpOnceThereIsRoom(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "REDINK_REDIS="+redistest.Start(t).URL())
	token := m.claim()
	server, disk := m.serveOnSmallDisk()
	server.publish(token, "Albatross")
	server.awaitSearch("albatross")
	filler := fill(t, disk)
	server.publish(token, "Barnacle")
	server.await(&server.stderr, "(no space left)")
	status, _ := server.get("/article/2-barnacle")
	assert.Equal(t, http.StatusOK, status)

	require.NoError(t, os.Remove(filler))
	server.awaitSearch("albatross")
	server.awaitSearch("barnacle")
}
