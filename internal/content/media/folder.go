// Package media judges uploaded files by their content, prepares images for the web, and keeps both in a folder.
package media

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/redink/internal/blog"
)

// Folder is the directory of uploaded files. A file is named by its hash, so it never changes.
type Folder string

const (
	hashDigits = 32
	// incomingFolder holds unfinished files, on the same file system so that a rename completes them.
	incomingFolder = ".incoming"
	abandonedAfter = 24 * time.Hour
)

var storedName = regexp.MustCompile(`^[0-9a-f]{32}(-\d+w)?(\.[a-z0-9]+){1,2}$`)

// Add stores a file, and any smaller copies of it, durably. The result lacks Title and Created.
// The title only tells a file that is not what its name says. A picture has a lower limit of its own.
func (f Folder) Add(ctx context.Context, title string, content io.Reader, limit int64) (blog.Media, error) {
	return f.add(ctx, title, content, limit, false)
}

// AddAsItIs is Add without the slow part: a picture keeps its size, and gets its copies from AddCopies.
func (f Folder) AddAsItIs(ctx context.Context, title string, content io.Reader, limit int64) (blog.Media, error) {
	return f.add(ctx, title, content, limit, true)
}

func (f Folder) add(
	ctx context.Context, title string, content io.Reader, limit int64, leavesCopies bool,
) (blog.Media, error) {
	f.sweep()
	upload, format, err := f.receiveUpload(title, content, limit)
	if err != nil {
		return blog.Media{}, err
	}
	defer upload.discard()
	file := blog.Media{Type: format.mediaType, Size: upload.size}
	if file.IsImage() {
		file, err = f.addImage(ctx, upload, format, leavesCopies, func(full rendition, copies []rendition) []rendition {
			return append(copies, full)
		})
	} else {
		file.Name, err = f.addOther(upload, format)
	}
	if err != nil {
		return blog.Media{}, err
	}
	file.Seconds, file.IsFinished = f.Duration(file), !isWorthWebP(file) && (!leavesCopies || !mayNeedCopies(file))
	return file, f.sync()
}

// AddThumbnail stores a picture only at about the width of the text.
func (f Folder) AddThumbnail(ctx context.Context, content io.Reader) (blog.Media, error) {
	upload, format, err := f.receiveUpload("", content, blog.MaxPictureBytes)
	if err != nil {
		return blog.Media{}, err
	}
	defer upload.discard()
	if _, isRaster := codecs[format]; !isRaster {
		return blog.Media{}, errDamaged
	}
	file, err := f.addImage(ctx, upload, format, false, func(full rendition, copies []rendition) []rendition {
		if at := slices.IndexFunc(copies, func(r rendition) bool { return r.width >= copyWidths[1] }); at >= 0 {
			full = copies[at]
		}
		return []rendition{full}
	})
	if err != nil {
		return blog.Media{}, err
	}
	return file, f.sync()
}

// receiveUpload judges a file by its beginning, so that one which is refused is not read to its end.
func (f Folder) receiveUpload(title string, content io.Reader, limit int64) (*incoming, format, error) {
	buffered := bufio.NewReaderSize(content, headBytes)
	head, err := buffered.Peek(headBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, format{}, err
	}
	kind, err := judge(head, title)
	if err != nil {
		return nil, kind, err
	}
	if strings.HasPrefix(kind.mediaType, "image/") {
		limit = min(limit, blog.MaxPictureBytes)
	}
	upload, err := f.receive(io.LimitReader(buffered, limit+1))
	if err == nil && upload.size > limit {
		upload.discard()
		return nil, kind, blog.FileTooLarge(limit)
	}
	return upload, kind, err
}

func (f Folder) addOther(upload *incoming, kind format) (name string, err error) {
	if strip, isRecording := recordingStrippers[kind.mediaType]; isRecording {
		if err := strip(recording{upload.file, upload.size}); err != nil {
			return "", err
		}
	}
	hash := sha256.New()
	if _, err := io.Copy(hash, io.NewSectionReader(upload.file, 0, upload.size)); err != nil {
		return "", err
	}
	name = shortHash(hash.Sum(nil)) + kind.extension
	return name, upload.keepAs(f.path(name))
}

// addImage stores the renditions that choose returns, of which the last is the file itself.
func (f Folder) addImage(
	ctx context.Context, upload *incoming, source format, leavesCopies bool,
	choose func(full rendition, copies []rendition) []rendition,
) (blog.Media, error) {
	release, err := awaitDecoder(ctx)
	if err != nil {
		return blog.Media{}, err
	}
	defer release()
	data := make([]byte, upload.size)
	if _, err := upload.file.ReadAt(data, 0); err != nil {
		return blog.Media{}, err
	}
	full, copies, err := prepare(data, source, leavesCopies)
	if err != nil {
		return blog.Media{}, err
	}
	chosen := choose(full, copies)
	full, copies = chosen[len(chosen)-1], chosen[:len(chosen)-1]
	sum := sha256.Sum256(full.data)
	file := blog.Media{
		Name: shortHash(sum[:]) + full.format.extension, Type: full.format.mediaType,
		Size: int64(len(full.data)), Width: full.width, Height: full.height,
	}
	if err := f.writeCopies(&file, copies); err != nil {
		return blog.Media{}, err
	}
	return file, f.write(file.Name, full.data)
}

// Open returns a stored file or copy, and the type to serve it as.
func (f Folder) Open(name string) (*os.File, string, error) {
	format, known := formatOfExtension(filepath.Ext(name))
	if !known || !storedName.MatchString(name) {
		return nil, "", blog.ErrMissing
	}
	file, err := os.Open(f.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		err = blog.ErrMissing
	}
	return file, format.mediaType, err
}

// Remove deletes a file with its copies. One that is gone already is no error.
func (f Folder) Remove(name string) error {
	if !blog.IsMediaName(name) {
		return blog.ErrMissing
	}
	copies, err := fs.Glob(os.DirFS(string(f)), name[:hashDigits]+"-*w"+name[hashDigits:]+"*")
	for _, each := range append(copies, name) {
		if failure := os.Remove(f.path(each)); !errors.Is(failure, fs.ErrNotExist) {
			err = errors.Join(err, failure)
		}
	}
	return err
}

func (f Folder) path(name string) string { return filepath.Join(string(f), name) }

func shortHash(sum []byte) string { return hex.EncodeToString(sum)[:hashDigits] }

// incoming is a file that has no name in the folder yet.
type incoming struct {
	file *os.File
	size int64
}

func (f Folder) receive(content io.Reader) (*incoming, error) {
	if err := os.MkdirAll(f.path(incomingFolder), 0o755); err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(f.path(incomingFolder), "")
	if err != nil {
		return nil, err
	}
	in := &incoming{file: file}
	if in.size, err = io.Copy(file, content); err != nil {
		in.discard()
		return nil, err
	}
	return in, nil
}

func (in *incoming) keepAs(path string) error {
	if err := errors.Join(in.file.Chmod(0o644), in.file.Sync(), in.file.Close()); err != nil {
		return err
	}
	return os.Rename(in.file.Name(), path)
}

// discard does nothing to a file that was kept. What it fails to remove, sweep removes later.
func (in *incoming) discard() {
	_ = in.file.Close()
	_ = os.Remove(in.file.Name())
}

func (f Folder) write(name string, data []byte) error {
	in, err := f.receive(bytes.NewReader(data))
	if err != nil {
		return err
	}
	defer in.discard()
	return in.keepAs(f.path(name))
}

// sync makes the renames survive a power cut.
func (f Folder) sync() error {
	dir, err := os.Open(string(f))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

// sweep removes what a crash left unfinished. A failure leaves it for the next upload.
func (f Folder) sweep() {
	entries, _ := os.ReadDir(f.path(incomingFolder))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.Remove(filepath.Join(f.path(incomingFolder), entry.Name()))
		}
	}
}
