package main

import (
	"runtime"
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestVersionTellsTheBuild(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	assert.Regexp(t, `^redink \S+ \(go.*`+runtime.GOOS+"/"+runtime.GOARCH, m.run("version"))
	assert.NoDirExists(t, m.dir+"/data")

	installed := &debug.BuildInfo{
		Main:     debug.Module{Version: "v1.2.3"},
		Settings: []debug.BuildSetting{{Key: "vcs.revision", Value: "0123456789abcdef"}},
	}
	assert.Regexp(t, `^redink v1\.2\.3 \(.*, commit 0123456789ab\)$`, describeBuild("", installed))
	assert.Regexp(t, `^redink 2\.0\.0 `, describeBuild("2.0.0", installed))
}
