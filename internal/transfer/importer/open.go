package importer

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/ghost"
	"example.com/redink/internal/transfer/source"
	"example.com/redink/internal/transfer/staticsite"
	"example.com/redink/internal/transfer/wordpress"
)

// MaxBytes bounds an imported file. A zip may unpack to unpackFactor times as much.
const (
	MaxBytes     = 1 << 30
	unpackFactor = 4
)

var readers = map[string]source.Reader{
	".xml": wordpress.Read, ".wxr": wordpress.Read, ".json": ghost.Read,
	".md": staticsite.Read, ".markdown": staticsite.Read, ".html": staticsite.Read, ".htm": staticsite.Read,
}

// exportMarks tell an export, within a folder or zip, from any other file with its extension.
var exportMarks = map[string]string{".xml": "wordpress.org/export/", ".wxr": "wordpress.org/export/",
	".json": `"exported_on"`}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// opened is a source, ready to be read any number of times.
type opened struct {
	name      string
	files     fs.FS
	exports   []string // the files to read; none means that part is of a static site
	part      string   // the folder that was asked for, or "."
	toolAbove string   // see source.Input
	zone      *time.Location
	closer    io.Closer
}

func (o *opened) close() { _ = o.closer.Close() } // it was only read

func (o *opened) read(ctx context.Context, sink source.Sink) error {
	if len(o.exports) == 0 {
		return staticsite.Read(ctx, source.Input{FS: o.files, File: o.part, Zone: o.zone, ToolAbove: o.toolAbove}, sink)
	}
	for _, name := range o.exports {
		in := source.Input{FS: o.files, File: name, Zone: o.zone, HasOtherParts: len(o.exports) > 1}
		if err := readers[extension(name)](ctx, in, sink); err != nil {
			return err
		}
	}
	return nil
}

// ErrBackup refuses one of Redink's own backups, in which drafts and the trash look like any other file.
var ErrBackup = blog.Refusal("import.isBackup")

func open(name string, zone *time.Location) (*opened, error) {
	o := &opened{name: filepath.Base(name), zone: zone, part: "."}
	name, err := filepath.Abs(name)
	if err == nil {
		name, err = filepath.EvalSymlinks(name)
	}
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(name)
	switch {
	case err != nil:
	case info.IsDir():
		err = o.openTree(name)
	case extension(name) == ".zip":
		err = o.openZip(name, info.Size())
	case info.Size() > MaxBytes:
		err = o.refuse("invalid.tooLarge", "Megabytes", MaxBytes>>20)
	case readers[extension(name)] == nil:
		err = o.refuse("import.unknownKind")
	default:
		err = o.openFile(name)
	}
	if err != nil && o.closer != nil {
		o.close()
	}
	return o, err
}

func (o *opened) refuse(message string, args ...any) error {
	return &source.Problem{File: o.name, Cause: source.Say(message, args...)}
}

func (o *opened) openFile(name string) error {
	root := filepath.Dir(name)
	if _, isExport := exportMarks[extension(name)]; !isExport {
		root = staticsite.Root(root)
	}
	err := o.openPart(root, name)
	o.exports = []string{o.part}
	return err
}

func (o *opened) openTree(dir string) error {
	if err := o.openPart(dir, dir); err != nil {
		return err
	}
	if err := o.lookInside(); err != nil || len(o.exports) > 0 {
		return err
	}
	o.close()
	o.toolAbove = staticsite.ToolAbove(dir)
	return o.openPart(staticsite.Root(dir), dir)
}

// openPart uses a Root, so that no address in a post can reach a file outside that folder.
func (o *opened) openPart(dir, part string) error {
	part, err := filepath.Rel(dir, part)
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err == nil {
		o.files, o.closer, o.part = root.FS(), root, filepath.ToSlash(part)
	}
	return err
}

func (o *opened) openZip(name string, size int64) error {
	archive, err := zip.OpenReader(name)
	if err != nil {
		return o.refuse("import.badZip", "Cause", err.Error())
	}
	o.files, o.closer = archive, archive
	if startHolds(archive, backupManifest, backupMark) {
		return ErrBackup
	}
	if size > MaxBytes {
		return o.refuse("invalid.tooLarge", "Megabytes", MaxBytes>>20)
	}
	var unpacked uint64
	for _, file := range archive.File {
		if unpacked += min(file.UncompressedSize64, unpackFactor*MaxBytes+1); unpacked > unpackFactor*MaxBytes {
			return o.refuse("import.zipTooLarge", "Megabytes", unpackFactor*MaxBytes>>20)
		}
	}
	return o.lookInside()
}

// Every format of backup has this file, with this among its first words.
const backupManifest, backupMark = "manifest.json", `"redinkBackup"`

// lookInside finds the exports at the top of a folder, and inside any folder that wraps it.
func (o *opened) lookInside() error {
	for _, pattern := range []string{"*.*", "*/*.*"} {
		names, _ := fs.Glob(o.files, pattern) // fails only on a bad pattern
		for _, name := range names {
			if path.Base(name) == backupManifest && startHolds(o.files, name, backupMark) {
				return o.refuse("import.unpackedBackup")
			}
			if mark := exportMarks[extension(name)]; mark != "" && startHolds(o.files, name, mark) {
				o.exports = append(o.exports, name)
			}
		}
	}
	return nil
}

func startHolds(files fs.FS, name, mark string) bool {
	file, err := files.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 8<<10)) // what could be read is enough to judge by
	return bytes.Contains(start, []byte(mark))
}
