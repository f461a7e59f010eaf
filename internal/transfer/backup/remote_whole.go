package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"maps"
	"slices"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/blob"
)

// OpenSent fetches and checks one of the backups in the bucket. The server cannot open one that is encrypted.
func (k *Keeper) OpenSent(ctx context.Context, name string) (*Archive, error) {
	if _, isPlain := parseName(name); k.Remote == nil || !isPlain {
		return nil, blog.ErrMissing
	}
	file, err := k.Remote.download(ctx, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, blog.ErrMissing
	} else if err != nil {
		return nil, err
	}
	a, err := openFile(ctx, file, nil)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	a.Name, a.remote = name, k.Remote
	return a, nil
}

// WriteWhole joins a backup from a bucket and its media into one zip, like those in the folder. A media file that the
// bucket has lost is named in the manifest, so a restore tells of it. After a failure the zip has no end.
func (a *Archive) WriteWhole(ctx context.Context, to io.Writer) error {
	w := newWriter(to, a.Manifest)
	w.Format, w.Stored, w.Files = wholeFormat, nil, maps.Clone(a.Files)
	for _, file := range a.zip.File {
		if _, isListed := a.Files[file.Name]; isListed {
			if err := w.zip.Copy(file); err != nil {
				return err
			}
		}
	}
	if err := a.fetchMedia(ctx, intoZip{w: w}); err != nil {
		return err
	}
	if len(a.LostMedia) > 0 {
		// Rotation may have taken the backup meanwhile, and then nothing was lost.
		if left, err := a.remote.list(ctx, a.Name); err != nil || len(left) == 0 {
			return cmp.Or(err, fmt.Errorf("%s was removed from the bucket while it was read", a.Name))
		}
		slog.WarnContext(ctx, "the backup lacks media files that are missing from its bucket, or damaged there",
			"backup", a.Name, "count", len(a.LostMedia), "first", a.LostMedia[0])
	}
	w.Media, w.MissingMedia = w.Media-len(a.LostMedia), slices.Concat(a.MissingMedia, a.LostMedia)
	return w.finish()
}

// intoZip takes the files of fetchMedia, which does nothing else with a store.
type intoZip struct {
	blob.Store
	w *writer
}

func (z intoZip) Put(_ context.Context, name string, content io.Reader, _ int64, _ string) error {
	return z.w.add(mediaFolder+name, func(to io.Writer) error {
		_, err := io.Copy(to, content)
		return err
	})
}
