package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

// release is set by scripts/package. Other builds go by what the Go tool recorded.
var release string

type versionCommand struct{}

func (versionCommand) Run() error {
	info, _ := debug.ReadBuildInfo()
	fmt.Println(describeBuild(release, cmp.Or(info, &debug.BuildInfo{})))
	return nil
}

func describeBuild(release string, info *debug.BuildInfo) string {
	facts := []string{runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			facts = append(facts, fmt.Sprintf("commit %.12s", setting.Value))
		}
	}
	return fmt.Sprintf("redink %s (%s)", cmp.Or(release, strings.Trim(info.Main.Version, "()"), "devel"),
		strings.Join(facts, ", "))
}
