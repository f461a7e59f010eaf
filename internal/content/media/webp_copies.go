package media

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"slices"

	webpencoder "github.com/gen2brain/webp"

	"example.com/redink/internal/blog"
)

const (
	webpQuality = 85
	maxWebPSide = 16_383
	// smallestForWebP is the size under which a copy would save less than a packet or two.
	smallestForWebP = 24 << 10
)

func isWorthWebP(file blog.Media) bool {
	isStill := file.Type == formatJPEG.mediaType || file.Type == formatPNG.mediaType ||
		file.Type == formatWebP.mediaType && len(file.Widths) > 0
	return isStill && file.Size >= smallestForWebP && max(file.Width, file.Height) <= maxWebPSide
}

// AddWebP gives each size of a picture a WebP copy, and reports whether it did: together they must be lighter by a
// tenth. Those of a PNG lose nothing.
func (f Files) AddWebP(ctx context.Context, file blog.Media) (bool, error) {
	if !isWorthWebP(file) || !fitsWebPEncoder(file) {
		return false, nil
	}
	data, err := f.read(ctx, file.Name)
	if err != nil {
		return false, err
	}
	sizes := map[int]int64{}
	if file.Type != formatWebP.mediaType {
		sizes[file.Width] = file.Size
	}
	for _, width := range file.Widths {
		stored, _, err := f.Open(ctx, file.CopyName(width))
		if err != nil {
			return false, err
		}
		sizes[width] = stored.Size()
		_ = stored.Close() // nothing was read
	}
	copies, err := makeWebP(ctx, file, data, sizes)
	if err != nil {
		return false, err
	}
	for width, content := range copies {
		if err := f.write(ctx, file.WebPName(width), content); err != nil {
			return false, err
		}
	}
	return len(copies) > 0, nil
}

// makeWebP is given the present size in bytes of each width. It returns no copies unless they are worth keeping.
func makeWebP(ctx context.Context, file blog.Media, data []byte, sizes map[int]int64) (map[int][]byte, error) {
	copies, saved := map[int][]byte{}, 0.0
	err := withPixels(ctx, file.Type, data, false, func(decoded image.Image, source picture) (err error) {
		for width, before := range sizes {
			if copies[width], err = encodeWebP(shrink(decoded, width), source, file.Type == formatPNG.mediaType); err != nil {
				return err
			}
			if saved += 1 - float64(len(copies[width]))/float64(before); ctx.Err() != nil {
				return ctx.Err()
			}
		}
		return nil
	})
	if err != nil || saved < 0.1*float64(len(copies)) {
		return nil, err
	}
	return copies, nil
}

func encodeWebP(pixels *image.NRGBA, source picture, isLossless bool) ([]byte, error) {
	var encoded bytes.Buffer
	options := webpencoder.Options{Quality: webpQuality, Method: webpencoder.DefaultMethod, Lossless: isLossless}
	err := webpencoder.Encode(&encoded, pixels, options)
	if profile := source.rgbProfile(); err == nil && profile != nil {
		return withProfile(encoded.Bytes(), profile, pixels), nil
	}
	return encoded.Bytes(), err
}

// withProfile adds a colour profile to a plain WebP file, or a phone's wide colours would come out dull.
func withProfile(file, profile []byte, pixels *image.NRGBA) []byte {
	const hasProfile, hasAlpha = 0x20, 0x10
	chunk := func(name string, body []byte) []byte {
		head := binary.LittleEndian.AppendUint32([]byte(name), uint32(len(body)))
		return slices.Concat(head, body, make([]byte, len(body)%2))
	}
	header := []byte{hasProfile, 0, 0, 0}
	if !pixels.Opaque() {
		header[0] |= hasAlpha
	}
	for _, side := range []int{pixels.Rect.Dx() - 1, pixels.Rect.Dy() - 1} {
		header = append(header, byte(side), byte(side>>8), 0)
	}
	return chunk("RIFF",
		slices.Concat([]byte("WEBP"), chunk("VP8X", header), chunk("ICCP", profile), file[riffHeaderSize:]))
}
