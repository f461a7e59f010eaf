package app_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// floors places each family of packages. A package imports only its own family and lower floors.
var floors = map[string]int{
	"cmd/redink":        7,
	"internal/app":      6,
	"handlers":          5,
	"internal/transfer": 4,

	"internal/content/publish": 3, "internal/content/library": 3, "internal/content/finder": 3,
	"internal/audience/auth": 3, "internal/audience/comment": 3, "internal/audience/notify": 3,
	"internal/audience/stats": 3, "internal/content/linkcard": 3, "internal/content/appearance": 3,
	"internal/content/social": 3, "internal/content/letter": 3, "internal/audience/newsletter": 3, "views": 3,

	"store": 2, "internal/content/markup": 2, "internal/content/search": 2, "internal/content/feed": 2,
	"internal/content/media": 2, "internal/content/theme": 2,

	"internal/platform": 1,
	"internal/blog":     0, "static": 0, "docs": 0,
}

// keepers names the one family that may know a library.
var keepers = map[string]string{
	"github.com/redis/go-redis":          "store",
	"github.com/labstack/echo":           "handlers",
	"github.com/microcosm-cc/bluemonday": "internal/content/markup",
}

func familyOf(pkg string) string {
	for ; pkg != "."; pkg = path.Dir(pkg) {
		if _, placed := floors[pkg]; placed {
			return pkg
		}
	}
	return ""
}

func isTestSupport(pkg string) bool {
	return strings.HasSuffix(pkg, "test") || strings.HasPrefix(pkg, "internal/testkit/")
}

func mayImport(pkg, imported string) bool {
	from := familyOf(pkg)
	for library, keeper := range keepers {
		if strings.HasPrefix(imported, library) {
			return from == keeper
		}
	}
	inner, ours := strings.CutPrefix(imported, "example.com/redink/")
	if !ours {
		return true
	}
	to := familyOf(inner)
	if isTestSupport(inner) || from == "views" && to == "store" {
		return false
	}
	if inner == "views/admin" && (pkg == "handlers/web" || pkg == "handlers/api") {
		return false
	}
	return to == from || floors[to] < floors[from]
}

func TestImportsRespectTheFloors(t *testing.T) {
	t.Parallel()
	root, seen := os.DirFS("../.."), map[string]bool{}
	require.NoError(t, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		pkg := path.Dir(name)
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." &&
			(entry.Name()[0] == '.' || entry.Name() == "testdata" || entry.Name() == "node_modules"):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || isTestSupport(pkg):
			return nil
		}
		seen[pkg] = true
		assert.NotEmpty(t, familyOf(pkg), "%s has no floor", pkg)
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.ImportsOnly)
		require.NoError(t, err)
		for _, spec := range file.Imports {
			assert.True(t, mayImport(pkg, strings.Trim(spec.Path.Value, `"`)), "%s must not import %s", name, spec.Path.Value)
		}
		return nil
	}))
	assert.True(t, seen["store"], "the walk missed the source")
}

func TestTheFloorsRefuseEachKindOfBreach(t *testing.T) {
	t.Parallel()
	for pkg, imported := range map[string]string{
		"views/site": "example.com/redink/store", "store": "example.com/redink/internal/content/markup",
		"internal/blog": "example.com/redink/handlers/web", "handlers/api": "github.com/redis/go-redis/v9",
		"internal/app": "github.com/labstack/echo/v4", "cmd/redink": "example.com/redink/store/storetest",
		"handlers/web":             "example.com/redink/views/admin",
		"internal/content/publish": "example.com/redink/internal/audience/notify",
	} {
		assert.False(t, mayImport(pkg, imported), "%s importing %s", pkg, imported)
	}
}

func TestInternalListsFewFolders(t *testing.T) {
	t.Parallel()
	folders, err := os.ReadDir("..")
	require.NoError(t, err)
	assert.LessOrEqual(t, len(folders), 8)
}
