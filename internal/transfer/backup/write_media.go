package backup

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"slices"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/blob"
	"example.com/redink/store"
)

var errMediaDeleted = errors.New("media were deleted during each attempt at the backup: try again")

// mediaSaver puts the files into an archive, or beside it. It leaves out those that no longer exist.
type mediaSaver func(ctx context.Context, w *writer, files []blob.Object) error

// addMedia follows the keys, since a file is stored before anything refers to it. A file is deleted after its key, so
// if every described upload still has its key at the end, none of them has lost a file meanwhile.
func (b Blog) addMedia(ctx context.Context, w *writer, described store.Dumped, save mediaSaver) error {
	var files []blob.Object
	for file, err := range b.Media.List(ctx, "") {
		if err != nil {
			return err
		}
		if isSafeName(mediaFolder + file.Name) {
			files = append(files, file)
		}
	}
	if err := save(ctx, w, files); err != nil {
		return err
	}
	for names := range slices.Chunk(described.Media, 500) {
		if exist, err := b.Store.HasAllMedia(ctx, names); err != nil {
			return err
		} else if !exist {
			return errMediaDeleted
		}
	}
	isSaved := func(name string) bool { return w.Files[mediaFolder+name].SHA256 != "" || w.Stored[name].Object != "" }
	w.MissingMedia = slices.DeleteFunc(described.Media, isSaved)
	// The copies of an upload that is lost are no news, and cannot be made again.
	w.MissingCopies = slices.DeleteFunc(described.Copies, func(name string) bool {
		return isSaved(name) || !slices.ContainsFunc(blog.MediaNames("/media/"+name), isSaved)
	})
	return nil
}

// eachMedia opens the files in turn, and passes over those that have been deleted.
func (b Blog) eachMedia(ctx context.Context, files []blob.Object, use func(blob.Object, io.Reader) error) error {
	for _, file := range files {
		content, err := b.Media.Open(ctx, file.Name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		if err := errors.Join(use(file, stoppable{ctx, content}), content.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (b Blog) packMedia(ctx context.Context, w *writer, files []blob.Object) error {
	buffer := make([]byte, 64<<10)
	return b.eachMedia(ctx, files, func(file blob.Object, content io.Reader) error {
		w.Media++
		return w.add(mediaFolder+file.Name, func(to io.Writer) error {
			_, err := io.CopyBuffer(to, content, buffer)
			return err
		})
	})
}

// ErrMostMediaMissing is about a backup that has been written, since its texts are worth having.
var ErrMostMediaMissing = errors.New("the backup has the blog's texts, but most of its uploads were not found: " +
	"--media-url or --media-dir must say where the blog keeps them")

// LacksMostMedia tells a backup that looked in the wrong place from one of a blog that has lost a file or two.
func (m Manifest) LacksMostMedia() bool { return len(m.MissingMedia) > m.Media }
