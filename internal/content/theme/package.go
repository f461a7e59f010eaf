// Package theme reads and checks themes, and works out the look that a theme and the author's choices give.
package theme

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"example.com/redink/internal/blog"
)

// The limits of one theme. The size holds for its zip, and for its files together.
const (
	MaxBytes = 20 << 20
	MaxFiles = 500
)

// The two files that every theme has.
const (
	ManifestFile = "theme.json"
	StyleFile    = "theme.css"
)

// Package is a theme with its files.
type Package struct {
	blog.Theme
	Files map[string][]byte
}

// Fault is something wrong with one file of a theme.
type Fault struct {
	File    string
	Message string // a key of the message catalogue
	Args    []any
}

// Faults refuse a theme.
type Faults []Fault

func (f Faults) Error() string { return f[0].File + ": " + f[0].Message }

func (f *Faults) add(file, message string, args ...any) { *f = append(*f, Fault{file, message, args}) }

// Lines words each fault after its file.
func (f Faults) Lines(translate func(key string, args ...any) string) (lines []string) {
	for _, fault := range f {
		lines = append(lines, blog.CleanLine(fault.File+": "+translate(fault.Message, fault.Args...)))
	}
	return lines
}

// entry is a file that has been listed, and not yet read.
type entry struct {
	name string
	mode fs.FileMode
	open func() (io.ReadCloser, error)
}

// Read reads a folder or a zip. It fails with Faults if that is no sound theme.
func Read(location string) (*Package, error) {
	file, err := os.Open(location)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return ReadFolder(os.DirFS(location), info.Name())
	}
	return ReadZip(file, info.Size(), info.Name())
}

// ReadFolder is Read for a folder, which its faults call by the name.
func ReadFolder(folder fs.FS, name string) (*Package, error) {
	var entries []entry
	err := fs.WalkDir(folder, ".", func(inner string, found fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case len(entries) > MaxFiles:
			return fs.SkipAll
		case found.IsDir() && isClutter(inner):
			return fs.SkipDir
		case !found.IsDir() && !isClutter(inner):
			entries = append(entries, entry{inner, found.Type(), func() (io.ReadCloser, error) { return folder.Open(inner) }})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return unpack(entries, name)
}

// ReadZip is Read for a zip, which its faults call by the name.
func ReadZip(content io.ReaderAt, size int64, name string) (*Package, error) {
	if size > MaxBytes {
		return nil, tooLarge(name)
	}
	archive, err := zip.NewReader(content, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, Faults{{File: name, Message: "themeFault.notZip"}}
	}
	var entries []entry
	for _, file := range archive.File {
		// Windows writes backslashes.
		inner := strings.TrimPrefix(strings.ReplaceAll(file.Name, `\`, "/"), "./")
		if inner != "" && (escapes(inner) || !strings.HasSuffix(inner, "/") && !isClutter(inner)) {
			entries = append(entries, entry{inner, file.Mode(), file.Open})
		}
	}
	return unpack(entries, name)
}

func tooLarge(name string) Faults {
	return Faults{{name, "themeFault.tooLarge", []any{"Megabytes", MaxBytes >> 20}}}
}

func escapes(name string) bool {
	return !fs.ValidPath(strings.TrimSuffix(name, "/")) || strings.Contains(name, ":")
}

// isClutter tells what systems and tools leave in a folder.
func isClutter(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return len(part) > 1 && part[0] == '.' || slices.Contains([]string{"__MACOSX", "Thumbs.db", "desktop.ini"}, part)
	})
}

// rootOf is the folder in which the theme was zipped, if it was in one.
func rootOf(entries []entry) string {
	for _, e := range entries {
		if root, name := path.Split(e.name); name == ManifestFile && !slices.ContainsFunc(entries, func(other entry) bool {
			return !escapes(other.name) && !strings.HasPrefix(other.name, root)
		}) {
			return root
		}
	}
	return ""
}

func unpack(entries []entry, name string) (*Package, error) {
	if len(entries) > MaxFiles {
		return nil, Faults{{name, "themeFault.tooMany", []any{"Limit", MaxFiles}}}
	}
	var faults Faults
	p, root, room := &Package{Files: map[string][]byte{}}, rootOf(entries), MaxBytes
	for _, e := range entries {
		if escapes(e.name) || !e.mode.IsRegular() {
			faults.add(e.name, "themeFault.escapes")
			continue
		}
		content, err := readAtMost(e, room+1)
		if room -= len(content); room < 0 {
			return nil, tooLarge(name)
		} else if err != nil {
			faults.add(e.name, "themeFault.unreadable", "Cause", err.Error())
		}
		p.Files[strings.TrimPrefix(e.name, root)] = content
	}
	if faults = append(faults, p.check()...); len(faults) > 0 {
		return nil, faults
	}
	var parts []string
	for _, file := range slices.Sorted(maps.Keys(p.Files)) {
		parts = append(parts, file, blog.Digest(string(p.Files[file])))
	}
	p.Digest = blog.Digest(parts...)[:12]
	return p, nil
}

func readAtMost(e entry, limit int) ([]byte, error) {
	file, err := e.open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, int64(limit)))
	return bytes.TrimPrefix(content, []byte("\ufeff")), err
}
