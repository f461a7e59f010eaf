package media

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"slices"
)

// place stands for location data, wherever a sample carries it.
const place = "GPS 35.6586N 139.7454E"

var (
	red        = color.NRGBA{R: 255, A: 255}
	rgbProfile = slices.Concat(make([]byte, 16), []byte("RGB a wide gamut"))
)

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// scene is grainy and blue, with a red top left corner.
func scene(width, height int) *image.NRGBA {
	pixels, grain := image.NewNRGBA(image.Rect(0, 0, width, height)), rand.New(rand.NewPCG(1, 2))
	for y := range height {
		for x := range width {
			pixels.SetNRGBA(x, y, color.NRGBA{G: uint8(grain.IntN(90)), B: 200, A: 255})
			if x < width/4 && y < height/2 {
				pixels.SetNRGBA(x, y, red)
			}
		}
	}
	return pixels
}

func exif(order binary.AppendByteOrder, orientation int) []byte {
	data := []byte("MM")
	if order == binary.LittleEndian {
		data = []byte("II")
	}
	data = order.AppendUint32(order.AppendUint16(data, 42), 8)
	data = order.AppendUint16(order.AppendUint16(order.AppendUint16(data, 1), 0x0112), 3)
	data = order.AppendUint16(order.AppendUint32(data, 1), uint16(orientation))
	return slices.Concat(data, make([]byte, 6), []byte(place))
}

func segment(marker byte, prefix string, body []byte) []byte {
	return appendSegment(nil, marker, append([]byte(prefix), body...))
}

func jpegOf(pixels image.Image, segments ...[]byte) []byte {
	var file bytes.Buffer
	must(jpeg.Encode(&file, pixels, &jpeg.Options{Quality: 92}))
	return slices.Insert(file.Bytes(), 2, slices.Concat(segments...)...)
}

func pngOf(pixels image.Image, chunks ...[]byte) []byte {
	var file bytes.Buffer
	must(png.Encode(&file, pixels))
	return slices.Insert(file.Bytes(), pngHeaderEnd, slices.Concat(chunks...)...)
}

// pngClaiming has a header that promises far more than the file holds.
func pngClaiming(width, height uint32, depth byte) []byte {
	header := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, width), height), depth, 6, 0, 0, 0)
	return slices.Concat([]byte(pngSignature), pngChunk("IHDR", header), pngChunk("IDAT", []byte{0}),
		pngChunk("IEND", nil))
}

func animatedGIF(width int) []byte {
	var file bytes.Buffer
	animation := &gif.GIF{Delay: []int{10, 20}}
	for _, shade := range []color.Color{red, color.White} {
		animation.Image = append(animation.Image,
			image.NewPaletted(image.Rect(0, 0, width, 4), color.Palette{shade, color.Black}))
	}
	must(gif.EncodeAll(&file, animation))
	return file.Bytes()
}

func riffChunk(name string, body []byte) []byte {
	return slices.Concat([]byte(name), binary.LittleEndian.AppendUint32(nil, uint32(len(body))), body,
		make([]byte, len(body)%2))
}

func webpOf(chunks ...[]byte) []byte {
	return riffChunk("RIFF", append([]byte("WEBP"), slices.Concat(chunks...)...))
}

func webpSize(width, height int) []byte {
	return slices.Concat(binary.LittleEndian.AppendUint32(nil, uint32(width-1))[:3],
		binary.LittleEndian.AppendUint32(nil, uint32(height-1))[:3])
}

func webpHeader(flags byte, width, height int) []byte {
	return riffChunk("VP8X", append([]byte{flags, 0, 0, 0}, webpSize(width, height)...))
}

// webpSolid is a lossless image whose five prefix codes have one symbol each, so its pixels take no bits.
// The padding stands for the weight of a photo.
func webpSolid(width, height int, shade color.NRGBA, padding int) []byte {
	data, at := make([]byte, 16+padding), 0
	put := func(value, bits int) {
		for bit := range bits {
			data[at/8] |= byte(value>>bit&1) << (at % 8)
			at++
		}
	}
	put(0x2F, 8)
	put(width-1, 14)
	put(height-1, 14)
	put(1, 7)
	for _, symbol := range []byte{shade.G, shade.R, shade.B, shade.A, 0} {
		put(0b101|int(symbol)<<3, 11)
	}
	return riffChunk("VP8L", data)
}

// webpLossy is 16 pixels square, black on the left and white on the right.
func webpLossy() []byte {
	file, err := base64.StdEncoding.DecodeString("UklGRioAAABXRUJQVlA4IB4AAABQAQCdASoQABAAAIAIJaQABHQAAP60///+GmAAAAA=")
	must(err)
	return file[riffHeaderSize:]
}

// sample is a file with location data in every place that its format offers, and the same file without.
type sample struct{ tagged, clean []byte }

func taggedSamples() map[string]sample {
	pixels, upright, xmp := scene(40, 20), exif(binary.BigEndian, 1), []byte("<x:xmpmeta>"+place+"</x:xmpmeta>")
	profile := segment(markerProfile, profilePrefix+"\x01\x01", rgbProfile)
	pngTags := slices.Concat(pngChunk("eXIf", upright), pngChunk("iTXt", xmp), pngChunk("tEXt", xmp),
		pngChunk("zTXt", xmp))
	gamma := pngChunk("gAMA", []byte{0, 0, 0xB1, 0x8F})
	wide, control := scene(fullWidth+100, 2), pngChunk("acTL", []byte{0, 0, 0, 2, 0, 0, 0, 0})
	webpTags := slices.Concat(riffChunk("EXIF", upright), riffChunk("XMP ", xmp))
	still := slices.Concat(riffChunk("ICCP", rgbProfile), webpSolid(40, 20, red, 1))
	frame := riffChunk("ANMF",
		slices.Concat(make([]byte, 6), webpSize(3000, 20), []byte{100, 0, 0, 0}, webpSolid(3000, 20, red, 0)))
	frames := slices.Concat(riffChunk("ANIM", make([]byte, 6)), frame, frame)
	animation := animatedGIF(fullWidth + 100)
	comment := slices.Concat([]byte{gifExtension, 0xFE, byte(len(place))}, []byte(place), []byte{0})
	return map[string]sample{
		"JPEG": {
			append(jpegOf(pixels, segment(markerEXIF, exifPrefix, upright),
				segment(markerEXIF, "http://ns.adobe.com/xap/1.0/\x00", xmp), profile,
				segment(markerProfile, "MPF\x00", xmp), segment(0xED, "Photoshop 3.0\x00", xmp), segment(0xFE, "", xmp)),
				"an appended video, "+place...),
			jpegOf(pixels, profile),
		},
		"PNG":          {append(pngOf(pixels, gamma, pngTags), place...), pngOf(pixels, gamma)},
		"animated PNG": {pngOf(wide, control, pngTags), pngOf(wide, control)},
		"WebP": {append(webpOf(webpHeader(0x2C, 40, 20), still, webpTags), place...),
			webpOf(webpHeader(0x20, 40, 20), still)},
		"animated WebP": {webpOf(webpHeader(0x0E, 3000, 20), frames, webpTags), webpOf(webpHeader(0x02, 3000, 20), frames)},
		"animated GIF":  {slices.Concat(animation[:len(animation)-1], comment, []byte{gifTrailer}, xmp), animation},
	}
}
