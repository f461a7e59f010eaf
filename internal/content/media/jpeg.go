package media

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"slices"
)

const (
	jpegQuality = 85
	// maxScans is far above what encoders write. Each scan costs a pass over the whole image.
	maxScans = 100

	markerBaseline    = 0xC0
	markerProgressive = 0xC2
	markerRestart0    = 0xD0
	markerRestart7    = 0xD7
	markerEnd         = 0xD9
	markerScan        = 0xDA
	markerJFIF        = 0xE0
	markerEXIF        = 0xE1
	markerProfile     = 0xE2
	markerAdobe       = 0xEE

	jpegStart     = "\xFF\xD8"
	profilePrefix = "ICC_PROFILE\x00"
)

func stripJPEG(data []byte) (picture, error) {
	if !hasPrefix(data, jpegStart) {
		return picture{}, errDamaged
	}
	p := picture{clean: append(make([]byte, 0, len(data)), jpegStart...)}
	rest, scans := data[len(jpegStart):], 0
	for {
		rest = rest[nextMarker(rest):]
		if len(rest) == 0 || rest[1] == markerEnd {
			p.clean = append(p.clean, 0xFF, markerEnd)
			return p, nil
		}
		if len(rest) < 4 {
			return picture{}, errDamaged
		}
		marker, end := rest[1], 2+int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) || scans > maxScans {
			return picture{}, errDamaged
		}
		keep := p.noteSegment(marker, rest[4:end])
		if marker == markerScan {
			scans++
			end += nextMarker(rest[end:])
		}
		if keep {
			p.clean = append(p.clean, rest[:end]...)
		}
		rest = rest[end:]
	}
}

// nextMarker skips coded pixels and padding. It returns the length of data if no marker follows.
func nextMarker(data []byte) int {
	for i := 0; i+1 < len(data); i++ {
		if code := data[i+1]; data[i] == 0xFF && code != 0 && code != 0xFF &&
			(code < markerRestart0 || code > markerRestart7) {
			return i
		}
	}
	return len(data)
}

// noteSegment records what a segment says about the picture, and reports whether drawing it needs the segment.
func (p *picture) noteSegment(marker byte, body []byte) bool {
	switch {
	case marker >= markerBaseline && marker <= markerProgressive:
		p.pixelCost = max(p.pixelCost, jpegPixelCost(body, marker == markerProgressive))
	case marker == markerEXIF && hasPrefix(body, exifPrefix) && p.orientation == 0:
		p.orientation = exifOrientation(body)
	case marker == markerProfile && hasPrefix(body, profilePrefix) && len(body) > len(profilePrefix)+2:
		p.profile = append(p.profile, body[len(profilePrefix)+2:]...)
		return true
	}
	return marker < markerJFIF || marker == markerJFIF && hasPrefix(body, "JFIF\x00") || marker == markerAdobe &&
		hasPrefix(body, "Adobe")
}

func jpegPixelCost(frame []byte, isProgressive bool) float64 {
	samples, densest, components := 0, 1, 0
	for i := 7; i < len(frame); i += 3 {
		sampling := int(frame[i]>>4) * int(frame[i]&0x0F)
		samples, densest, components = samples+sampling, max(densest, sampling), components+1
	}
	cost := float64(samples) / float64(densest)
	if isProgressive {
		cost *= 5 // every coefficient is held as an int32 until the last scan
	}
	if components == 4 {
		cost += 4 // CMYK is converted into a second image
	}
	return cost
}

func encodeJPEG(pixels *image.NRGBA, source picture) ([]byte, error) {
	var encoded bytes.Buffer
	// The pixels are opaque, so they are valid RGBA, which the encoder reads far faster.
	opaque := &image.RGBA{Pix: pixels.Pix, Stride: pixels.Stride, Rect: pixels.Rect}
	if err := jpeg.Encode(&encoded, opaque, &jpeg.Options{Quality: jpegQuality}); err != nil {
		return nil, err
	}
	head := []byte(jpegStart)
	pieces := slices.Collect(slices.Chunk(source.rgbProfile(), 0xFFFF-len(profilePrefix)-4))
	for i, piece := range pieces {
		head = appendSegment(head, markerProfile,
			slices.Concat([]byte(profilePrefix), []byte{byte(i + 1), byte(len(pieces))}, piece))
	}
	return append(head, encoded.Bytes()[len(jpegStart):]...), nil
}

func appendSegment(file []byte, marker byte, body []byte) []byte {
	return append(binary.BigEndian.AppendUint16(append(file, 0xFF, marker), uint16(len(body)+2)), body...)
}
