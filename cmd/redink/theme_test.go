package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAThemeIsMadeCheckedInstalledUsedAndRemoved(t *testing.T) {
	t.Parallel()
	m, folder := newMachine(t), filepath.Join(t.TempDir(), "High Tide")
	m.run("theme", "new", folder)
	assert.Contains(t, m.fail("theme", "new", folder), "not empty")
	assert.Contains(t, m.run("theme", "check", folder), "high-tide 0.1 has no faults")

	m.claim()
	server := m.serve()
	m.run("theme", "install", folder)
	m.run("theme", "use", "high-tide")
	assert.Contains(t, m.run("theme", "list"), "gallery\t1\tbuilt-in\nhigh-tide\t0.1\tinstalled\tin use")
	server.eventually("the theme shows", func() bool {
		_, page := server.get("/")
		return strings.Contains(page, `data-theme="high-tide"`)
	})
	assert.Contains(t, m.fail("theme", "remove", "high-tide"), "in use")
	assert.Contains(t, m.fail("theme", "use", "low-tide"), "no theme called low-tide")

	require.NoError(t, os.WriteFile(filepath.Join(folder, "menu.js"), nil, 0o600))
	for _, command := range []string{"check", "install"} {
		assert.Contains(t, m.fail("theme", command, folder), "menu.js: A theme holds")
	}
	m.run("theme", "use", "ink")
	m.run("theme", "remove", "high-tide")
	assert.NotContains(t, m.run("theme", "list"), "high-tide")
}
