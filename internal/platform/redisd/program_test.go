package redisd

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	redis60 = "Redis server v=6.0.16 sha=00000000:0"
	redis62 = "Redis server v=6.2.6 sha=00000000:0"
	redis70 = "Redis server v=7.0.15 sha=00000000:0"
	valkey7 = "Server v=7.2.5 sha=00000000:0"
	valkey9 = "Valkey server v=9.1.0 sha=00000000:0"
)

// install leaves on the PATH only programs that tell these versions, and otherwise fail with the complaint.
func install(t *testing.T, redis, valkey, complaint string) {
	bin := t.TempDir()
	for name, version := range map[string]string{"redis-server": redis, "valkey-server": valkey} {
		if version != "" {
			script := "#!/bin/sh\n[ $1 = --version ] && echo '" + version + "' && exit\necho '" + complaint + "'\nexit 1\n"
			require.NoError(t, os.WriteFile(filepath.Join(bin, name), []byte(script), 0o700))
		}
	}
	t.Setenv("PATH", bin)
}

func TestAFolderNamesTheServerThatWroteIt(t *testing.T) {
	executable, err := Executable()
	require.NoError(t, err)
	version, err := exec.Command(executable, "--version").Output()
	require.NoError(t, err)
	writer := writerOf(filepath.Join(newHistory(t).dir, "redis"))
	assert.True(t, writer.isKnown())
	assert.Equal(t, findRelease(versionLine, version), writer)
}

func TestRedis6IsNotGivenItsFileOnceALaterServerHasMovedIt(t *testing.T) {
	dir := shortDir(t)
	manifest := filepath.Join(dir, "redis", manifestPath)
	require.NoError(t, os.MkdirAll(filepath.Dir(manifest), 0o700))
	require.NoError(t, os.WriteFile(manifest, []byte("file appendonly.aof seq 1 type b\n"), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(manifest), singleFileName), nil, 0o600))
	install(t, redis62, "", "")
	_, err := Own(t.Context(), dir, quiet)
	assert.ErrorContains(t, err, "install Redis 7.0 or later")
}

func TestTheServerIsChosenToSuitTheFolder(t *testing.T) {
	byValkey, byRedis := release{isValkey: true, major: 9, minor: 1}, release{major: 7}
	for _, c := range []struct {
		redis, valkey string
		writer        release
		want, refusal string
	}{
		{redis70, valkey9, release{}, "redis-server", ""},
		{redis70, valkey9, byRedis, "redis-server", ""},
		{redis70, valkey9, byValkey, "valkey-server", ""},
		{valkey9, "", byValkey, "redis-server", ""},
		{"", valkey7, byRedis, "valkey-server", ""},
		{redis60, valkey7, release{}, "valkey-server", ""},
		{redis62, valkey9, byRedis, "valkey-server", ""},
		{redis62, "", release{major: 6, minor: 2}, "redis-server", ""},
		{redis62, "", byRedis, "", "written by Redis 7.0"},
		{redis60, "", release{}, "", "is Redis 6.0, and Redink needs Redis 6.2 or later"},
	} {
		install(t, c.redis, c.valkey, "")
		chosen, err := chooseProgram(c.writer)
		if c.refusal != "" {
			assert.ErrorContains(t, err, c.refusal, c)
		} else if assert.NoError(t, err, c) {
			assert.Equal(t, c.want, filepath.Base(chosen.path), c)
		}
	}
}

func TestDataOfAnotherServerIsNotCalledDamaged(t *testing.T) {
	dir := shortDir(t)
	require.NoError(t, os.Mkdir(filepath.Join(dir, "redis"), 0o700))
	snapshot := []byte("VALKEY080\xfa\x0avalkey-ver\x059.1.0")
	require.NoError(t, os.WriteFile(filepath.Join(dir, "redis", singleFileName), snapshot, 0o600))
	install(t, redis70, "", "Bad file format reading the append only file")
	_, err := Own(t.Context(), dir, quiet)
	require.ErrorContains(t, err, "install Valkey 9.1 or later")
	assert.NotErrorIs(t, err, ErrDamaged)
}

func TestAnyOtherFailureToStartQuotesRedis(t *testing.T) {
	install(t, redis70, "", "Out of file descriptors")
	_, err := Own(t.Context(), shortDir(t), quiet)
	require.ErrorContains(t, err, "Out of file descriptors")
	assert.NotErrorIs(t, err, ErrDamaged)
}
