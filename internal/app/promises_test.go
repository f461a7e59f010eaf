package app_test

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	citedTest    = regexp.MustCompile("`((?:Test|Fuzz)\\w+)`")
	declaredTest = regexp.MustCompile(`(?m)^func ((?:Test|Fuzz)\w+)\(`)
)

func TestEveryTestThatTheSecurityPageCitesExists(t *testing.T) {
	t.Parallel()
	root, declared := os.DirFS("../.."), map[string]bool{}
	require.NoError(t, fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(root, name)
		for _, match := range declaredTest.FindAllSubmatch(source, -1) {
			declared[string(match[1])] = true
		}
		return err
	}))
	page, err := fs.ReadFile(root, "docs/reference/security.md")
	require.NoError(t, err)
	cited := citedTest.FindAllStringSubmatch(string(page), -1)
	require.NotEmpty(t, cited)
	for _, match := range cited {
		assert.True(t, declared[match[1]], "there is no %s", match[1])
	}
}
