package admin

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheEditorIsGivenEachMessageThatItsScriptNames(t *testing.T) {
	t.Parallel()
	top, _ := filepath.Glob("../../editor/src/*.?s")
	nested, _ := filepath.Glob("../../editor/src/*/*.?s")
	require.NotEmpty(t, nested)
	named := regexp.MustCompile(`\bt\("([\w.]+)"`)
	for _, file := range append(top, nested...) {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, match := range named.FindAllStringSubmatch(string(source), -1) {
			assert.Contains(t, scriptMessages, "editor."+match[1], file)
		}
	}
}
