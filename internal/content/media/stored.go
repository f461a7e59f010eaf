package media

import (
	"bytes"
	"context"
	"image"

	"github.com/disintegration/imaging"

	"example.com/redink/internal/blog"
)

// withPixels decodes a stored picture in its turn. It may have been uploaded to a larger machine, so it is measured
// against this one's memory again. An animated picture is passed over unless its first frame will do.
func withPixels(
	ctx context.Context, mediaType string, data []byte, takesFrame bool, use func(image.Image, picture) error,
) error {
	release, err := awaitDecoder(ctx)
	if err != nil {
		return err
	}
	defer release()
	codec := codecs[formats[mediaType]]
	source, err := codec.strip(data)
	if err != nil || source.keepPixels && !takesFrame {
		return err
	}
	size, err := codec.measure(bytes.NewReader(data))
	if err != nil {
		return errDamaged
	}
	if source.keepPixels {
		const frameCost = 8 // the most that any of the formats needs
		source.keepPixels, source.pixelCost = false, frameCost
	}
	if err := checkSize(size.Width, size.Height, source); err != nil {
		return err
	}
	decoded, err := codec.decode(bytes.NewReader(data))
	if err != nil {
		return errDamaged
	}
	return use(decoded, source)
}

// Square returns the middle of a stored picture or copy at a small size. It is nil for any other file, such as a
// drawing. The picture itself stands in for a lost copy.
func (f Files) Square(ctx context.Context, name string, side int) (square image.Image, err error) {
	if _, isRaster := codecs[formats[TypeOf(name)]]; !isRaster {
		return nil, nil
	}
	data, err := f.read(ctx, name)
	if isLost(err) && !blog.IsMediaName(name) {
		name = blog.MediaNames("/media/" + name)[0]
		data, err = f.read(ctx, name)
	}
	if err != nil {
		return nil, err
	}
	err = withPixels(ctx, TypeOf(name), data, true, func(decoded image.Image, _ picture) error {
		square = imaging.Fill(decoded, side, side, imaging.Center, imaging.Lanczos)
		return nil
	})
	return square, err
}
