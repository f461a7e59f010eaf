package media

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"os"
	"runtime/debug"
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
// tenth. Those of a PNG lose nothing. It does not wait for the decoder, so uploads do not wait for it.
func (f Folder) AddWebP(ctx context.Context, file blog.Media) (bool, error) {
	if !isWorthWebP(file) {
		return false, nil
	}
	defer debug.FreeOSMemory()
	data, err := os.ReadFile(f.path(file.Name))
	if err != nil {
		return false, err
	}
	codec := codecs[formats[file.Type]]
	source, err := codec.strip(data)
	if err != nil || source.keepPixels {
		return false, err
	}
	decoded, err := codec.decode(bytes.NewReader(data))
	if err != nil {
		return false, err
	}
	copies, saved := map[int][]byte{}, 0.0
	for _, width := range append(slices.Clone(file.Widths), file.Width) {
		before := file.Size
		if width < file.Width {
			info, err := os.Stat(f.path(file.CopyName(width)))
			if err != nil {
				return false, err
			}
			before = info.Size()
		} else if file.Type == formatWebP.mediaType {
			continue
		}
		if copies[width], err = encodeWebP(shrink(decoded, width), source, file.Type == formatPNG.mediaType); err != nil {
			return false, err
		}
		if saved += 1 - float64(len(copies[width]))/float64(before); ctx.Err() != nil {
			return false, ctx.Err()
		}
	}
	if saved/float64(len(copies)) < 0.1 {
		return false, nil
	}
	for width, content := range copies {
		if err := f.write(file.WebPName(width), content); err != nil {
			return false, err
		}
	}
	return true, f.sync()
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
