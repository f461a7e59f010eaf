package static_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The admin's sheets are served joined, so two of them that pick one name for different things style each other's.
func TestAClassOfTheAdminBelongsToOneSheet(t *testing.T) {
	// These are each one thing, to which a second sheet adds on purpose.
	shared := []string{"banner", "editor", "editor-dialog", "gate", "has-keyboard", "rich", "row-main", "workspace"}
	leading, owners := regexp.MustCompile(`(?m)^ *\.([\w-]+)[ ,]`), map[string]string{}
	sheets, _ := filepath.Glob("css/admin/*.css")
	require.NotEmpty(t, sheets)
	for _, sheet := range sheets {
		text, err := os.ReadFile(sheet)
		require.NoError(t, err)
		for _, match := range leading.FindAllStringSubmatch(string(text), -1) {
			if owner := owners[match[1]]; owner != "" && !slices.Contains(shared, match[1]) {
				assert.Equal(t, owner, sheet, "both style .%s", match[1])
			}
			owners[match[1]] = sheet
		}
	}
}
