package importer

import (
	"archive/zip"
	"context"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/linked"
	"example.com/redink/internal/transfer/source"
	"example.com/redink/internal/transfer/staticsite"
)

// MaxBytes bounds an imported file. A zip may unpack to unpackFactor times as much.
const (
	MaxBytes     = 1 << 30
	unpackFactor = 4
)

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// opened is a source, ready to be read any number of times.
type opened struct {
	name        string
	files       fs.FS
	exports     []string // the files to read; none means that part is of a static site
	olderCopies []string
	part        string // the folder that was asked for, or "."
	toolAbove   string // see source.Input
	zone        *time.Location
	closer      io.Closer
}

func (o *opened) close() { _ = o.closer.Close() } // it was only read

func (o *opened) read(ctx context.Context, sink source.Sink) error {
	if len(o.exports) == 0 {
		return staticsite.Read(ctx, source.Input{FS: o.files, File: o.part, Zone: o.zone, ToolAbove: o.toolAbove}, sink)
	}
	for _, name := range o.exports {
		in := source.Input{FS: o.files, File: name, Zone: o.zone, HasOtherParts: len(o.exports) > 1}
		read := staticsite.Read
		if kind, isExport := kindOf(name); isExport && (o.part == "." || !linked.IsPage(name)) {
			read = kind.read
		}
		if err := read(ctx, in, sink); err != nil {
			return err
		}
	}
	for _, name := range o.olderCopies {
		sink.Skip(name, source.Say("import.olderCopy"))
	}
	return o.readMembers(sink)
}

// readMembers finds the list that "ghost backup" puts beside its export.
func (o *opened) readMembers(sink source.Sink) error {
	if o.part != "." {
		return nil
	}
	dir := path.Dir(o.exports[0])
	beside, err := fs.ReadDir(o.files, dir)
	for _, file := range slices.Backward(beside) { // they are named by their dates
		if strings.HasPrefix(file.Name(), "members-from-") && extension(file.Name()) == ".csv" {
			return sink.Subscribers(path.Join(dir, file.Name()))
		}
	}
	return err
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
	_, isExport := kindOf(filepath.Base(name))
	switch {
	case err != nil:
	case info.IsDir():
		err = o.openTree(name)
	case extension(name) == ".zip":
		err = o.openZip(name, info.Size())
	case info.Size() > MaxBytes:
		err = o.refuse("invalid.tooLarge", "Megabytes", MaxBytes>>20)
	case !isExport && !linked.IsPage(name):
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
	if linked.IsPage(name) {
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
	for _, file := range archive.File { // as some programs on Windows write them
		file.Name = strings.ReplaceAll(file.Name, `\`, "/")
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
