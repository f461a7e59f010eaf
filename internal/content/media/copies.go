package media

import (
	"context"
	"image"

	"example.com/redink/internal/blog"
)

// mayNeedCopies reports whether a picture has no smaller copies, and is wide enough for one.
func mayNeedCopies(file blog.Media) bool {
	_, isRaster := codecs[formats[file.Type]]
	return isRaster && len(file.Widths) == 0 && file.Width*9/10 >= copyWidths[len(copyWidths)-1]
}

// AddCopies gives a picture that AddAsItIs has stored its smaller copies, and returns the widths of all that it has.
func (f Files) AddCopies(ctx context.Context, file blog.Media) ([]int, error) {
	if !mayNeedCopies(file) {
		return file.Widths, nil
	}
	data, err := f.read(ctx, file.Name)
	if err != nil {
		return nil, err
	}
	copies, err := makeCopies(ctx, file, data)
	if err == nil {
		err = f.writeCopies(ctx, &file, copies)
	}
	return file.Widths, err
}

func makeCopies(ctx context.Context, file blog.Media, data []byte) (copies []rendition, err error) {
	full := rendition{format: formats[file.Type], data: data, width: file.Width, height: file.Height}
	err = withPixels(ctx, file.Type, data, false, func(decoded image.Image, source picture) (err error) {
		pixels := fit(decoded, 1)
		copies, err = smallerCopies(full, pixels, targetOf(full.format, pixels), source)
		return err
	})
	return copies, err
}

func (f Files) writeCopies(ctx context.Context, file *blog.Media, copies []rendition) error {
	for _, smaller := range copies {
		if err := f.write(ctx, file.CopyName(smaller.width), smaller.data); err != nil {
			return err
		}
		file.Widths = append(file.Widths, smaller.width)
	}
	return nil
}
