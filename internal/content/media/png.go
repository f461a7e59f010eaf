package media

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/png"
	"slices"
)

const (
	pngSignature  = "\x89PNG\r\n\x1a\n"
	pngChunkFrame = 12 // length, name and checksum
	pngHeaderSize = 13
	pngHeaderEnd  = len(pngSignature) + pngChunkFrame + pngHeaderSize
)

var (
	pngDrawingChunks = []string{"IHDR", "PLTE", "tRNS", "IDAT", "IEND", "sBIT", "bKGD", "pHYs", "acTL", "fcTL", "fdAT"}
	pngColourChunks  = []string{"iCCP", "sRGB", "gAMA", "cHRM", "cICP", "mDCV", "cLLI"}
)

func stripPNG(data []byte) (picture, error) {
	if len(data) < pngHeaderEnd || !hasPrefix(data, pngSignature+"\x00\x00\x00\x0DIHDR") {
		return picture{}, errDamaged
	}
	header := data[len(pngSignature)+8:]
	isDeep, isGrey, isInterlaced := header[8] == 16, header[9]&2 == 0, header[12] != 0
	p := picture{clean: append(make([]byte, 0, len(data)), pngSignature...), pixelCost: 4}
	if isDeep {
		p.pixelCost *= 2
	}
	if isInterlaced {
		p.pixelCost *= 2
	}
	for rest := data[len(pngSignature):]; len(rest) >= pngChunkFrame; {
		end := pngChunkFrame + int64(binary.BigEndian.Uint32(rest))
		if end > int64(len(rest)) {
			break
		}
		chunk, name := rest[:end], string(rest[4:8])
		isColour := slices.Contains(pngColourChunks, name)
		if isColour || slices.Contains(pngDrawingChunks, name) {
			p.clean = append(p.clean, chunk...)
		}
		switch {
		case name == "IEND":
			return p, nil
		case name == "acTL":
			p.keepPixels = true
		case name == "eXIf":
			p.orientation = exifOrientation(chunk[8 : end-4])
		case isColour && (name != "iCCP" || !isGrey):
			p.pngColour = append(p.pngColour, chunk...)
		}
		rest = rest[end:]
	}
	return picture{}, errDamaged
}

func encodePNG(pixels *image.NRGBA, source picture) ([]byte, error) {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, pixels); err != nil {
		return nil, err
	}
	colour := source.pngColour
	if profile := source.rgbProfile(); profile != nil {
		body := bytes.NewBufferString("ICC profile\x00\x00")
		deflate := zlib.NewWriter(body)
		_, err := deflate.Write(profile)
		if err := errors.Join(err, deflate.Close()); err != nil {
			return nil, err
		}
		colour = pngChunk("iCCP", body.Bytes())
	}
	return slices.Insert(encoded.Bytes(), pngHeaderEnd, colour...), nil
}

func pngChunk(name string, body []byte) []byte {
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(body))), []byte(name), body)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}
