package importer

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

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
var exportMarks = map[string]string{".xml": "wordpress.org/export/", ".wxr": "wordpress.org/export/", ".json": `"exported_on"`}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// opened is a source, ready to be read any number of times.
type opened struct {
	name    string
	files   fs.FS
	exports []string // the files to read; none means that the whole is a static site
	zone    *time.Location
	closer  io.Closer
}

func (o *opened) close() { _ = o.closer.Close() } // it was only read

func (o *opened) read(ctx context.Context, sink source.Sink) error {
	if len(o.exports) == 0 {
		return staticsite.Read(ctx, source.Input{FS: o.files, File: ".", Zone: o.zone}, sink)
	}
	for _, name := range o.exports {
		if err := readers[extension(name)](ctx, source.Input{FS: o.files, File: name, Zone: o.zone}, sink); err != nil {
			return err
		}
	}
	return nil
}

func open(name string, zone *time.Location) (*opened, error) {
	o := &opened{name: filepath.Base(name), zone: zone}
	refuse := func(message string, args ...any) error {
		return &source.Problem{File: o.name, Cause: source.Say(message, args...)}
	}
	name, err := filepath.EvalSymlinks(name)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		err = o.openFolder(name)
	case info.Size() > MaxBytes:
		return nil, refuse("invalid.tooLarge", "Megabytes", MaxBytes>>20)
	case extension(name) == ".zip":
		if err := o.openZip(name); errors.Is(err, errTooLarge) {
			return nil, refuse("import.zipTooLarge", "Megabytes", unpackFactor*MaxBytes>>20)
		} else if err != nil {
			return nil, refuse("import.badZip", "Cause", err.Error())
		}
	case readers[extension(name)] == nil:
		return nil, refuse("import.unknownKind")
	default:
		o.exports = []string{filepath.Base(name)}
		return o, o.openFolder(filepath.Dir(name))
	}
	if err == nil {
		o.exports = findExports(o.files)
	}
	return o, err
}

// openFolder uses a Root, so that no address in a post can reach a file outside the folder.
func (o *opened) openFolder(dir string) error {
	root, err := os.OpenRoot(dir)
	if err == nil {
		o.files, o.closer = root.FS(), root
	}
	return err
}

var errTooLarge = errors.New("unpacks past the limit")

func (o *opened) openZip(name string) error {
	archive, err := zip.OpenReader(name)
	if err != nil {
		return err
	}
	o.files, o.closer = archive, archive
	var size uint64
	for _, file := range archive.File {
		if size += min(file.UncompressedSize64, unpackFactor*MaxBytes+1); size > unpackFactor*MaxBytes {
			o.close()
			return errTooLarge
		}
	}
	return nil
}

// findExports looks at the top of a folder, and inside any folder that wraps it.
func findExports(files fs.FS) (exports []string) {
	for _, pattern := range []string{"*.*", "*/*.*"} {
		names, _ := fs.Glob(files, pattern) // fails only on a bad pattern
		for _, name := range names {
			if mark := exportMarks[extension(name)]; mark != "" && startHolds(files, name, mark) {
				exports = append(exports, name)
			}
		}
	}
	return exports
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
