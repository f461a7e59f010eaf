package staticsite

import (
	"os"
	"path/filepath"
)

// Root returns the top folder of the site that a folder on disk is a part of, or else the folder itself.
// Whether a post was public may depend on the configuration there, or on the name of a folder between.
func Root(dir string) string {
	root := dir
	for inner := dir; inner != filepath.Dir(inner); inner = filepath.Dir(inner) {
		outer := filepath.Dir(inner)
		files, name := os.DirFS(outer), filepath.Base(inner)
		hasConfig := findConfig(files, ".", "_config") != ""
		switch {
		case name == "content" && findConfig(files, ".", hugoConfigs...) != "",
			hasConfig && (root != dir || name == "source"):
			return outer
		case name == "_posts" || name == "_drafts":
			if root = outer; hasConfig {
				return root
			}
		}
	}
	return root
}
