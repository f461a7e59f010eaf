package media

import (
	"context"
	"errors"
	"image"
	"io/fs"
	"slices"

	"example.com/redink/internal/blog"
)

func isLost(err error) bool { return errors.Is(err, fs.ErrNotExist) }

// Lost returns those of the names that the store lacks.
func (f Files) Lost(ctx context.Context, names []string) (lost []string, err error) {
	for _, name := range names {
		switch stored, err := f.Store.Open(ctx, name); {
		case isLost(err):
			lost = append(lost, name)
		case err != nil:
			return nil, Explain(err)
		default:
			_ = stored.Close() // nothing was read
		}
	}
	return lost, nil
}

// RemakeCopies makes again, from the picture itself, each copy that it is described as having but has lost.
func (f Files) RemakeCopies(ctx context.Context, file blog.Media) error {
	lost, err := f.Lost(ctx, file.CopyNames())
	if err != nil || len(lost) == 0 {
		return err
	}
	data, err := f.read(ctx, file.Name)
	if err != nil {
		return err
	}
	made := map[string][]byte{}
	err = withPixels(ctx, file.Type, data, true, func(decoded image.Image, source picture) error {
		for _, width := range append(slices.Clone(file.Widths), file.Width) {
			for _, name := range []string{file.CopyName(width), file.WebPName(width)} {
				if !slices.Contains(lost, name) {
					continue
				}
				if made[name], err = remake(file, name, shrink(decoded, width), source); err != nil {
					return err
				}
			}
		}
		return nil
	})
	for name, content := range made {
		if err == nil {
			err = f.write(ctx, name, content)
		}
	}
	return err
}

var errNoRoomForWebP = errors.New("this machine has too little memory to make its WebP copy")

func remake(file blog.Media, name string, pixels *image.NRGBA, source picture) ([]byte, error) {
	target := formats[TypeOf(name)]
	if target != formatWebP {
		smaller, err := encode(pixels, target, source)
		return smaller.data, err
	}
	if file.Width, file.Height = pixels.Rect.Dx(), pixels.Rect.Dy(); !fitsWebPEncoder(file) {
		return nil, errNoRoomForWebP
	}
	return encodeWebP(pixels, source, file.Type == formatPNG.mediaType)
}
