package staticsite

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

var (
	// toolFile matches what a notebook or a generator leaves in its folder. Their rules of what is public are not read.
	toolFile = regexp.MustCompile(`(?i)^(?:\.(?:obsidian|logseq|foam|zk|vuepress|vitepress|eleventyignore)|logseq|` +
		`(?:pelicanconf|publishconf)\.py|(?:mkdocs|dendron|_quarto|_bookdown|nanoc)\.ya?ml|book\.toml|` +
		`(?:\.eleventy|gatsby-config|_config|.+\.11tydata)\.[cm]?[jt]s|.+\.11tydata\.json|.+\.lektorproject|` +
		`(?:eleventy|astro|next|nuxt|svelte|quartz|docusaurus|gridsome|bridgetown)\.config\.\w+)$`)
	// projectFiles show that some program built the folder. Far above it, they may belong to anything.
	projectFiles = foreign.Set("package.json deno.json conf.py config.rb site.hs")
)

// ToolAbove names a file that an unknown tool has left in a folder above one on disk, if there is one.
func ToolAbove(dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		children, _ := os.ReadDir(filepath.Dir(dir)) // a folder that cannot be listed shows nothing
		for _, child := range children {
			if toolFile.MatchString(child.Name()) {
				return filepath.Join(filepath.Dir(dir), child.Name())
			}
		}
	}
	return ""
}

// isToolFile also knows Eleventy's data for a folder, which has the folder's name.
func isToolFile(file string) bool {
	name := path.Base(file)
	return toolFile.MatchString(name) || projectFiles[name] || name == path.Base(path.Dir(file))+".json"
}

// warnOfGuesses tells of a folder whose files look like posts, although no generator that is known here built it.
// Dated posts with no trace of another tool are taken at their word, and so is a file that was asked for by name.
func (w *walker) warnOfGuesses() {
	if info, err := fs.Stat(w.in.FS, w.in.File); err == nil && !info.IsDir() {
		return
	}
	var guesses []*entry
	for _, s := range w.sites {
		for _, e := range s.entries {
			if !s.isConfigured && !e.isExported() && e.post.Status == blog.Published {
				guesses = append(guesses, e)
			}
		}
	}
	isPost := func(e *entry) bool { return e.inPosts() || !e.post.Published.IsZero() }
	if tool := w.toolOver(guesses); tool != "" {
		w.sink.Warn(source.Say("staticsite.otherTool", "Name", tool))
	} else if len(guesses) > 0 && !slices.ContainsFunc(guesses, isPost) {
		w.sink.Warn(source.Say("staticsite.noSite"))
	}
}

// toolOver names a tool's file that lies beside or above one of the entries.
func (w *walker) toolOver(entries []*entry) string {
	for _, e := range entries {
		for dir := e.file; dir != "."; {
			if dir = path.Dir(dir); w.tools[dir] != "" {
				return w.tools[dir]
			}
		}
	}
	if len(entries) == 0 {
		return ""
	}
	return w.in.ToolAbove
}
