package media

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"

	"github.com/gen2brain/avif"
	"golang.org/x/image/webp"
)

// picture is an image file, taken apart without decoding its pixels.
type picture struct {
	// clean is the file with only the parts that draw it. Each format lists what stays, because
	// a location can also sit in a maker's note, a comment, a thumbnail or an appended video.
	clean       []byte
	orientation int    // as in EXIF; 0 and 1 are upright
	profile     []byte // ICC
	pngColour   []byte // the chunks that say what a PNG's colours mean
	keepPixels  bool   // it may be animated, which encoding it again would lose
	mustEncode  bool   // its format is not served, so clean is the file as it came
	pixelCost   float64
}

// codec reads one format of image. strip also estimates pixelCost, the bytes that decode needs for a pixel.
type codec struct {
	strip   func([]byte) (picture, error)
	measure func(io.Reader) (image.Config, error)
	decode  func(io.Reader) (image.Image, error)
}

var codecs = map[format]codec{
	formatJPEG: {stripJPEG, jpeg.DecodeConfig, jpeg.Decode},
	formatPNG:  {stripPNG, png.DecodeConfig, png.Decode},
	formatGIF:  {stripGIF, gif.DecodeConfig, gif.Decode},
	formatWebP: {stripWebP, webp.DecodeConfig, decodeWebP},
	formatHEIC: {readHEIC, measureHEIF, decodeHEIC},
	formatAVIF: {readAVIF, measureHEIF, avif.Decode},
}

const exifPrefix = "Exif\x00\x00"

func hasPrefix(data []byte, prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }

// exifOrientation reads the one field of EXIF that changes how an image looks. It is 0 if that is absent or malformed.
func exifOrientation(exif []byte) int {
	const orientationTag, entrySize = 0x0112, 12
	exif = bytes.TrimPrefix(exif, []byte(exifPrefix))
	if len(exif) < 8 {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if hasPrefix(exif, "II") {
		order = binary.LittleEndian
	}
	directory := int64(order.Uint32(exif[4:]))
	if directory+2 > int64(len(exif)) {
		return 0
	}
	entries := exif[directory+2:]
	for count := order.Uint16(exif[directory:]); count > 0 && len(entries) >= entrySize; count-- {
		if value := order.Uint16(entries[8:]); order.Uint16(entries) == orientationTag && value <= 8 {
			return int(value)
		}
		entries = entries[entrySize:]
	}
	return 0
}

// rgbProfile is the profile if it suits a new encoding, which is always RGB.
func (p picture) rgbProfile() []byte {
	if len(p.profile) < 20 || string(p.profile[16:20]) != "RGB " {
		return nil
	}
	return p.profile
}
