package importer

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/ghost"
	"example.com/redink/internal/transfer/medium"
	"example.com/redink/internal/transfer/movabletype"
	"example.com/redink/internal/transfer/source"
	"example.com/redink/internal/transfer/substack"
	"example.com/redink/internal/transfer/wordpress"
)

// exportKind is a file that another blog writes for moving out.
type exportKind struct {
	name *regexp.Regexp
	mark *regexp.Regexp // near its start, which tells it from any other file with such a name
	read source.Reader
}

var exportKinds = []exportKind{
	{regexp.MustCompile(`(?i)\.(?:xml|wxr)$`), regexp.MustCompile(`wordpress\.org/export/`), wordpress.Read},
	{regexp.MustCompile(`(?i)\.json$`), regexp.MustCompile(`"exported_on"`), ghost.Read},
	{regexp.MustCompile(`(?i)\.(?:txt|log)$`), movabletype.Mark, movabletype.Read},
	{regexp.MustCompile(`(?i)(?:^|/)posts\.csv$`), regexp.MustCompile(`(?i)post.id`), substack.Read},
	{regexp.MustCompile(`(?i)(?:^|/)posts/[^/]+\.html$`), medium.Mark, medium.Read},
}

func kindOf(name string) (exportKind, bool) {
	at := slices.IndexFunc(exportKinds, func(kind exportKind) bool { return kind.name.MatchString(name) })
	return exportKinds[max(at, 0)], at >= 0
}

// Every format of backup has this file, with this among its first words.
const backupManifest = "manifest.json"

var backupMark = regexp.MustCompile(`"redinkBackup"`)

// mostWrappers is how many folders deep an export is sought.
const mostWrappers = 4

var (
	// siteSigns show that a folder is a static site, whose own files may well include an old export.
	siteSigns = regexp.MustCompile(`^(?:_config\.ya?ml|(?:hugo|config)\.(?:toml|ya?ml)|_posts)$`)
	unsought  = foreign.Set("node_modules __MACOSX themes")
)

// lookInside finds the exports in a folder. Past the folders at its top, it goes deeper only while it has found none.
func (o *opened) lookInside() error {
	level := []string{"."}
	for depth := 0; depth <= mostWrappers && (depth < 2 || len(o.exports) == 0); depth++ {
		var below []string
		for _, dir := range level {
			children, _ := fs.ReadDir(o.files, dir) // reading a site reports a folder that cannot be listed
			isSite := slices.ContainsFunc(children, func(child fs.DirEntry) bool { return siteSigns.MatchString(child.Name()) })
			for _, child := range children {
				switch name := path.Join(dir, child.Name()); {
				case child.Name()[0] == '.':
				case child.IsDir() && !isSite && !unsought[child.Name()]:
					below = append(below, name)
				case child.Name() == backupManifest && startHolds(o.files, name, backupMark):
					return o.refuse("import.unpackedBackup")
				default:
					o.consider(name)
				}
			}
		}
		level = below
	}
	o.dropOlderCopies()
	return nil
}

func (o *opened) consider(name string) {
	kind, isKnown := kindOf(name)
	isBesideList := func(export string) bool { return path.Join(path.Dir(export), "posts") == path.Dir(name) }
	if isKnown && !slices.ContainsFunc(o.exports, isBesideList) && startHolds(o.files, name, kind.mark) {
		o.exports = append(o.exports, name)
	}
}

var exportTime = regexp.MustCompile(`"exported_on"\s*:\s*"?(\d+)`)

// dropOlderCopies keeps the latest of the exports in Ghost's data folder. The others are backups that Ghost made
// before its upgrades, and hold posts that have since been changed or deleted.
func (o *opened) dropOlderCopies() {
	var copies []string
	for _, name := range o.exports {
		if path.Base(path.Dir(name)) == "data" && extension(name) == ".json" {
			copies = append(copies, name)
		}
	}
	madeAt := func(name string) string { return string(exportTime.Find(startOf(o.files, name))) }
	slices.SortStableFunc(copies, func(a, b string) int { return strings.Compare(madeAt(b), madeAt(a)) })
	o.olderCopies = copies[min(1, len(copies)):]
	o.exports = slices.DeleteFunc(o.exports, func(name string) bool { return slices.Contains(o.olderCopies, name) })
}

func startHolds(files fs.FS, name string, mark *regexp.Regexp) bool {
	return mark.Match(startOf(files, name))
}

func startOf(files fs.FS, name string) []byte {
	file, err := files.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(foreign.NewStream(file), 8<<10)) // what could be read is enough to judge by
	return bytes.TrimSpace(start)
}
