package main

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/testkit/apptest"
)

const denyWriteExecute = "TEST_DENY_WRITE_EXECUTE"

// init does to the binary what systemd does for MemoryDenyWriteExecute.
func init() {
	const setMDWE, refuseExecGain = 65, 1
	if os.Getenv(denyWriteExecute) != "" {
		if _, _, err := syscall.RawSyscall6(syscall.SYS_PRCTL, setMDWE, refuseExecGain, 0, 0, 0, 0); err != 0 {
			panic(err)
		}
	}
}

func TestTheImageCodecsRunUnderTheSystemdUnitsRuleForMemory(t *testing.T) {
	t.Parallel()
	unit, err := os.ReadFile("../../deploy/debian/redink.service")
	require.NoError(t, err)
	m := newMachine(t)
	if regexp.MustCompile(`(?mi)^MemoryDenyWriteExecute *= *(?:yes|true|on|1)`).Match(unit) {
		m.env = []string{denyWriteExecute + "=1"}
	}
	upload, server := asAuthor(m.claim()), m.serve()
	upload.Set("Content-Type", "multipart/form-data; boundary=b")
	pictures := map[string][]byte{"a.jpg": apptest.Picture(1800, 1200)} // a small one gets no copy
	for _, name := range []string{"quarters.heic", "quarters.avif"} {
		pictures[name], err = os.ReadFile("../../internal/content/media/testdata/" + name)
		require.NoError(t, err)
	}
	for name, content := range pictures {
		status, reply := server.request(http.MethodPost, "/api/admin/media/add",
			"--b\r\nContent-Disposition: form-data; name=file; filename="+name+"\r\n\r\n"+string(content)+"\r\n--b--\r\n",
			upload)
		require.Equal(t, http.StatusOK, status, "%s: %s", name, reply)
	}
	server.eventually("make a WebP copy", func() bool {
		copies, _ := filepath.Glob(filepath.Join(m.dir, "data", "media", "*.webp"))
		return len(copies) > 0
	})
	assert.NotContains(t, server.stderr.String(), "panic")
}
