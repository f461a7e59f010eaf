// Package media judges uploaded files by their content, prepares images for the web, and stores both.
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
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/blob"
)

// Files are the uploads. A file is named by its hash, so it never changes.
type Files struct {
	Store  blob.Store
	Drafts blob.Folder // where an upload waits while it is judged and cleaned
}

// Folder keeps the files in a directory.
func Folder(dir string) Files { return Files{Store: blob.Folder(dir), Drafts: blob.Folder(dir)} }

const hashDigits = 32

var storedName = regexp.MustCompile(`^[0-9a-f]{32}(-\d+w)?(\.[a-z0-9]+){1,2}$`)

// Add stores a file, and any smaller copies of it, durably. The result lacks Title and Created.
// The title only tells a file that is not what its name says. A picture has a lower limit of its own.
func (f Files) Add(ctx context.Context, title string, content io.Reader, limit int64) (blog.Media, error) {
	return f.add(ctx, title, content, limit, false)
}

// AddAsItIs is Add without the slow part: a picture keeps its size, and gets its copies from AddCopies.
func (f Files) AddAsItIs(ctx context.Context, title string, content io.Reader, limit int64) (blog.Media, error) {
	return f.add(ctx, title, content, limit, true)
}

func (f Files) add(
	ctx context.Context, title string, content io.Reader, limit int64, leavesCopies bool,
) (blog.Media, error) {
	upload, format, err := f.receiveUpload(title, content, limit)
	if err != nil {
		return blog.Media{}, err
	}
	defer upload.Discard()
	file := blog.Media{Type: format.mediaType, Size: upload.size}
	if file.IsImage() {
		file, err = f.addImage(ctx, upload, format, leavesCopies, func(full rendition, copies []rendition) []rendition {
			return append(copies, full)
		})
	} else {
		file.Name, err = f.addOther(ctx, upload, format)
		file.Seconds = duration(file, upload)
	}
	if err != nil {
		return blog.Media{}, err
	}
	file.IsFinished = !isWorthWebP(file) && (!leavesCopies || !mayNeedCopies(file))
	return file, nil
}

// AddThumbnail stores a picture only at about the width of the text.
func (f Files) AddThumbnail(ctx context.Context, content io.Reader) (blog.Media, error) {
	upload, format, err := f.receiveUpload("", content, blog.MaxPictureBytes)
	if err != nil {
		return blog.Media{}, err
	}
	defer upload.Discard()
	if _, isRaster := codecs[format]; !isRaster {
		return blog.Media{}, errDamaged
	}
	return f.addImage(ctx, upload, format, false, func(full rendition, copies []rendition) []rendition {
		if at := slices.IndexFunc(copies, func(r rendition) bool { return r.width >= copyWidths[1] }); at >= 0 {
			full = copies[at]
		}
		return []rendition{full}
	})
}

// receiveUpload judges a file by its beginning, so that one which is refused is not read to its end.
func (f Files) receiveUpload(title string, content io.Reader, limit int64) (*incoming, format, error) {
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
		upload.Discard()
		return nil, kind, blog.FileTooLarge(limit)
	}
	return upload, kind, err
}

func (f Files) addOther(ctx context.Context, upload *incoming, kind format) (name string, err error) {
	if strip, isRecording := recordingStrippers[kind.mediaType]; isRecording {
		if err := strip(recording{upload.File, upload.size}); err != nil {
			return "", err
		}
	}
	hash := sha256.New()
	if _, err := io.Copy(hash, io.NewSectionReader(upload, 0, upload.size)); err != nil {
		return "", err
	}
	name = shortHash(hash.Sum(nil)) + kind.extension
	return name, Explain(upload.KeepAs(ctx, f.Store, name, kind.mediaType))
}

// addImage stores the renditions that choose returns, of which the last is the file itself.
func (f Files) addImage(
	ctx context.Context, upload *incoming, source format, leavesCopies bool,
	choose func(full rendition, copies []rendition) []rendition,
) (blog.Media, error) {
	full, copies, err := upload.prepare(ctx, source, leavesCopies)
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
	if err := f.writeCopies(ctx, &file, copies); err != nil {
		return blog.Media{}, err
	}
	return file, f.write(ctx, file.Name, full.data)
}

// TypeOf is the type to serve a stored file or copy as. It is empty for a name that none can have.
func TypeOf(name string) string {
	if format, known := formatOfExtension(path.Ext(name)); known && storedName.MatchString(name) {
		return format.mediaType
	}
	return ""
}

// Open returns a stored file or copy, and its type.
func (f Files) Open(ctx context.Context, name string) (blob.File, string, error) {
	mediaType := TypeOf(name)
	if mediaType == "" {
		return nil, "", blog.ErrMissing
	}
	file, err := f.Store.Open(ctx, name)
	if errors.Is(err, fs.ErrNotExist) {
		err = blog.ErrMissing
	}
	return file, mediaType, explainToAnyone(err)
}

// Copies lists the smaller copies of a file.
func (f Files) Copies(ctx context.Context, name string) (copies []string, err error) {
	if !blog.IsMediaName(name) {
		return nil, blog.ErrMissing
	}
	for object, err := range f.Store.List(ctx, name[:hashDigits]+"-") {
		if err != nil {
			return nil, Explain(err)
		}
		if strings.Contains(object.Name, "w"+name[hashDigits:]) {
			copies = append(copies, object.Name)
		}
	}
	return copies, nil
}

// Remove deletes a file with its copies. One that is gone already is no error.
func (f Files) Remove(ctx context.Context, name string) error {
	copies, err := f.Copies(ctx, name)
	if err != nil {
		return err
	}
	for _, each := range append(copies, name) {
		if err := f.Store.Remove(ctx, each); err != nil {
			return Explain(err)
		}
	}
	return nil
}

// Explain words a bucket's failure for the author. Any other error stays as it is.
func Explain(err error) error {
	if fault, is := errors.AsType[*blob.Fault](err); is {
		return &blog.Error{Kind: blog.Unavailable, Message: fault.Message, Args: fault.Args(), Cause: fault}
	}
	return err
}

// explainToAnyone is Explain without the names of the bucket and its server, which are not a reader's business.
func explainToAnyone(err error) error {
	if fault, is := errors.AsType[*blob.Fault](err); is {
		return &blog.Error{Kind: blog.Unavailable, Message: "media.bucketAway", Cause: fault}
	}
	return err
}

func shortHash(sum []byte) string { return hex.EncodeToString(sum)[:hashDigits] }

// incoming is an upload that has no name yet.
type incoming struct {
	*blob.Draft
	size int64
}

func (f Files) receive(content io.Reader) (*incoming, error) {
	draft, err := f.Drafts.NewDraft()
	if err != nil {
		return nil, err
	}
	in := &incoming{Draft: draft}
	if in.size, err = io.Copy(draft, content); err != nil {
		in.Discard()
		return nil, err
	}
	return in, nil
}

// prepare gives the decoder back before anything is stored, so that a slow bucket holds nobody else up.
func (in *incoming) prepare(ctx context.Context, source format, leavesCopies bool) (rendition, []rendition, error) {
	release, err := awaitDecoder(ctx)
	if err != nil {
		return rendition{}, nil, err
	}
	defer release()
	data := make([]byte, in.size)
	if _, err := in.ReadAt(data, 0); err != nil {
		return rendition{}, nil, err
	}
	return prepare(data, source, leavesCopies)
}

func (f Files) read(ctx context.Context, name string) ([]byte, error) {
	data, err := blob.ReadAll(ctx, f.Store, name)
	return data, explainToAnyone(err)
}

func (f Files) write(ctx context.Context, name string, data []byte) error {
	return Explain(f.Store.Put(ctx, name, bytes.NewReader(data), int64(len(data)), TypeOf(name)))
}
