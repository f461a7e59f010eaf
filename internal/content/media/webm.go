package media

import (
	"encoding/binary"
	"math/bits"
)

// The ids of Matroska's elements.
const (
	webmSegment = 0x18538067
	webmCluster = 0x1f43b675
	webmTags    = 0x1254c367
	webmVoid    = 0xec
)

// mostElements is far more than a video within the size limit has outside its clusters.
const mostElements = 500_000

// stripWebM removes the tags, into which converters copy a camera's location.
func stripWebM(r recording) error {
	for offset, count := int64(0), 0; offset < r.size; count++ {
		var head [12]byte
		read, _ := r.file.ReadAt(head[:], offset) // the last element may be shorter
		id, idLength := webmNumber(head[:read])
		size, sizeLength := webmNumber(head[idLength:read])
		if idLength == 0 || sizeLength == 0 || count > mostElements {
			return errUnreadable
		}
		marker, length := uint64(1)<<(7*sizeLength), int64(idLength+sizeLength)
		// A live recording leaves its clusters' sizes open, so they are entered, as the segment is.
		if isOpen := size == 2*marker-1; id != webmSegment && (id != webmCluster || !isOpen) {
			length += int64(size - marker)
		}
		const voidHead = 9
		if id == webmTags && length >= voidHead {
			void := binary.BigEndian.AppendUint64([]byte{webmVoid}, 1<<56|uint64(length-voidHead))
			if err := r.overwrite(offset, length, void); err != nil {
				return err
			}
		}
		offset += length
	}
	return nil
}

// webmNumber reads a number whose leading zeros tell its length. The bit after them stays set.
func webmNumber(data []byte) (number uint64, length int) {
	if len(data) == 0 || data[0] == 0 {
		return 0, 0
	}
	if length = bits.LeadingZeros8(data[0]) + 1; length > len(data) {
		return 0, 0
	}
	for _, b := range data[:length] {
		number = number<<8 | uint64(b)
	}
	return number, length
}
