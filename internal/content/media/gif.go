package media

const (
	gifHeaderSize     = 13
	gifDescriptorSize = 10

	gifExtension = 0x21
	gifFrame     = 0x2C
	gifTrailer   = 0x3B
)

// gifDrawingExtensions begin the blocks for timing and transparency, looping, and a colour profile.
var gifDrawingExtensions = []string{"\x21\xF9", "\x21\xFF\x0BNETSCAPE2.0", "\x21\xFF\x0BANIMEXTS1.0",
	"\x21\xFF\x0BICCRGBG1012"}

func stripGIF(data []byte) (picture, error) {
	if len(data) < gifHeaderSize {
		return picture{}, errDamaged
	}
	start := gifHeaderSize + gifPaletteSize(data[10])
	if start > len(data) {
		return picture{}, errDamaged
	}
	p := picture{clean: append(make([]byte, 0, len(data)), data[:start]...), keepPixels: true}
	hasFrame := false
	for rest := data[start:]; len(rest) > 0 && rest[0] != gifTrailer; {
		end := gifBlockSize(rest)
		if end == 0 {
			return picture{}, errDamaged
		}
		keep := rest[0] == gifFrame
		hasFrame = hasFrame || keep
		for _, prefix := range gifDrawingExtensions {
			keep = keep || hasPrefix(rest[:end], prefix)
		}
		if keep {
			p.clean = append(p.clean, rest[:end]...)
		}
		rest = rest[end:]
	}
	if !hasFrame {
		return picture{}, errDamaged
	}
	p.clean = append(p.clean, gifTrailer)
	return p, nil
}

func gifPaletteSize(flags byte) int {
	if flags&0x80 == 0 {
		return 0
	}
	return 3 << (flags&0x07 + 1)
}

// gifBlockSize is the length of the frame or extension that data starts with, or 0 if there is no whole one.
func gifBlockSize(data []byte) int {
	var at int
	switch {
	case data[0] == gifExtension:
		at = 2
	case data[0] == gifFrame && len(data) > gifDescriptorSize:
		at = gifDescriptorSize + gifPaletteSize(data[9]) + 1
	default:
		return 0
	}
	for ; at < len(data); at += 1 + int(data[at]) {
		if data[at] == 0 {
			return at + 1
		}
	}
	return 0
}
