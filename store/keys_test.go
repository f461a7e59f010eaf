package store

import (
	"fmt"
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
var notKeys = []string{"json:", "email:", "address:", "reset:", "flood:", "confirm:", "reply:", "challenge:"}

func undeclaredIn(source string) (found []string) {
	for _, match := range keyInSource.FindAllStringSubmatch(source, -1) {
		start := match[1]
		isKnown := TypeOf(start) != "" || slices.Contains(notKeys, start)
		for _, f := range families {
			isKnown = isKnown || f.prefix == start || strings.HasSuffix(start, ":") && strings.HasPrefix(f.prefix, start)
		}
		if !isKnown {
			found = append(found, start)
		}
	}
	return found
}

func TestEveryKeyInTheSourceIsDeclared(t *testing.T) {
	t.Parallel()
	require.Equal(t, []string{"poll:", "article:poll:", "site:polls"},
		undeclaredIn(`"poll:" + id, 'article:poll:' .. id, "site:polls", "article:like:"`))
	code, _ := filepath.Glob("*.go")
	scripts, _ := filepath.Glob("lua/*.lua")
	require.NotEmpty(t, scripts)
	for _, name := range slices.Concat(code, scripts) {
		source, err := os.ReadFile(name)
		require.NoError(t, err)
		if !strings.HasSuffix(name, "_test.go") {
			assert.Empty(t, undeclaredIn(string(source)), "%s names keys that keys.go must declare", name)
		}
	}
}

func TestNoKeyBelongsToTwoFamilies(t *testing.T) {
	t.Parallel()
	placeholder := regexp.MustCompile(`\{\w+\}`)
	for _, f := range families {
		key := placeholder.ReplaceAllString(strings.ReplaceAll(f.pattern, "{digest}", blog.Digest()), "7")
		var owners []string
		for _, other := range families {
			if other.has(key) {
				owners = append(owners, other.pattern)
			}
		}
		assert.Equal(t, []string{f.pattern}, owners)
	}
}

func TestTheDataModelPageListsEachFamily(t *testing.T) {
	t.Parallel()
	policies := map[backupPolicy]string{
		backedUp: "saved", rebuilt: "rebuilt", discarded: "discarded", retired: "retired", local: "local",
	}
	var declared []string
	for _, f := range families {
		redisType := strings.Replace(f.redisType, sortedSetType, "sorted set", 1)
		declared = append(declared, fmt.Sprintf("| `%s` | %s | %s |", f.pattern, redisType, policies[f.backup]))
	}
	page, err := os.ReadFile("../docs/reference/data-model.md")
	require.NoError(t, err)
	row := regexp.MustCompile("(?m)^\\| `[^`]+` \\| [a-z ]+ \\| [a-z]+ \\|")
	assert.ElementsMatch(t, declared, row.FindAllString(string(page), -1))
	assert.Contains(t, string(page), fmt.Sprintf("The layout's version, which is `%d`", SchemaVersion))
}
