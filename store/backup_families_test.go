package store

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
)

var keyInSource = regexp.MustCompile("[\"'`]([a-z]+:(?:[a-zA-Z_-]+:?)*)[\"'`%*]")

// notKeys look like the start of a key, but name struct tags, fields and letters.
var notKeys = []string{"json:", "email:", "address:", "reset:", "flood:", "confirm:", "reply:"}

func unclassedIn(source string) (found []string) {
	for _, match := range keyInSource.FindAllStringSubmatch(source, -1) {
		start := match[1]
		isKnown := IsClassed(start) || slices.Contains(notKeys, start)
		for _, family := range families {
			for _, pattern := range family.patterns {
				rest, startsSo := strings.CutPrefix(pattern, start)
				isKnown = isKnown || startsSo && (strings.HasSuffix(start, ":") || strings.HasPrefix(rest, "*"))
			}
		}
		if !isKnown {
			found = append(found, start)
		}
	}
	return found
}

func TestEveryKeyInTheSourceIsClassedForBackups(t *testing.T) {
	t.Parallel()
	require.Equal(t, []string{"poll:", "article:poll:", "site:polls"}, unclassedIn(`"poll:" + id, 'article:poll:' .. id, "site:polls", "article:like:"`))
	code, _ := filepath.Glob("*.go")
	scripts, _ := filepath.Glob("lua/*.lua")
	require.NotEmpty(t, scripts)
	for _, name := range slices.Concat(code, scripts) {
		source, err := os.ReadFile(name)
		require.NoError(t, err)
		if !strings.HasSuffix(name, "_test.go") {
			assert.Empty(t, unclassedIn(string(source)), "%s names keys that backup_families.go must class", name)
		}
	}
}

func TestEachFamilyHasOneFateAndDerivedOnesCanBeRebuilt(t *testing.T) {
	t.Parallel()
	for _, family := range families {
		assert.NotEmpty(t, family.reason)
		for _, pattern := range family.patterns {
			key := strings.NewReplacer("#", "1", "*", "x", "@", blog.Digest()).Replace(pattern)
			assert.Equal(t, family.fate, fateOf(key), pattern)
			if family.fate == derived && key != waitingArticlesKey {
				assert.NotEmpty(t, indexType(key), "a check does not rebuild %s", pattern)
			}
		}
	}
}
