package media

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/abema/go-mp4"
)

// xmpUUID begins the box in which editors keep XMP.
const xmpUUID = "\xbe\x7a\xcf\xcb\x97\xa9\x42\xe8\x9c\x71\x99\x94\x91\xe3\xaf\xac"

// mostBoxes is far more than a camera writes at one level.
const mostBoxes = 100_000

// stripMovie removes all of an MP4 or QuickTime movie's metadata, as is done for a photo. Makers put a location
// in user data, in Apple's keys, in XMP, in Samsung's trailer, and in tracks of measurements.
func stripMovie(r recording) error {
	return r.stripBoxes(0, r.size, "", []string{"udta", "meta", "sefd", "gps "})
}

// stripSound spares the title, the cover and the chapters, which listeners see.
func stripSound(r recording) error {
	return r.stripBoxes(0, r.size, "", []string{"\xa9xyz", "loci", "XMP_", "/moov/meta"})
}

// boxParents are the boxes within which metadata lies.
var boxParents = []string{"/moov", "/moov/trak", "/moov/trak/udta", "/moov/udta", "/moov/udta/meta",
	"/moov/udta/meta/ilst"}

// stripBoxes frees the unwanted boxes, given by name or by path, among the children of parent.
func (r recording) stripBoxes(start, end int64, parent string, unwanted []string) error {
	const version = "\x00\x00\x00\x00"
	if strings.HasSuffix(parent, "/meta") && r.holds(start, version) { // MP4 has one here, and QuickTime has none
		start += int64(len(version))
	}
	for count := 0; end-start >= mp4.SmallHeaderSize; count++ {
		box, err := r.boxAt(start)
		if err != nil || count > mostBoxes || box.Size < box.HeaderSize || box.Size > uint64(end-start) {
			return errUnreadable
		}
		name, payload := string(box.Type[:]), start+int64(box.HeaderSize)
		start += int64(box.Size)
		path := parent + "/" + name
		switch {
		case slices.Contains(unwanted, name), slices.Contains(unwanted, path), name == "uuid" && r.holds(payload, xmpUUID):
			err = r.freeBox(box)
		case name == "trak" && r.isOfMeasurements(box):
			err = r.dropTrack(box)
		case slices.Contains(boxParents, path):
			err = r.stripBoxes(payload, start, path, unwanted)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r recording) boxAt(offset int64) (*mp4.BoxInfo, error) {
	reader := r.reader()
	if _, err := reader.Seek(offset, io.SeekStart); err != nil {
		return nil, err
	}
	return mp4.ReadBoxInfo(reader)
}

func (r recording) holds(offset int64, text string) bool {
	found := make([]byte, len(text))
	_, err := r.file.ReadAt(found, offset)
	return err == nil && bytes.Equal(found, []byte(text))
}

// freeBox turns a box into padding of the same size.
func (r recording) freeBox(box *mp4.BoxInfo) error {
	const typeOffset = 4
	if _, err := r.file.WriteAt([]byte("free"), int64(box.Offset)+typeOffset); err != nil {
		return err
	}
	return r.overwrite(int64(box.Offset+box.HeaderSize), int64(box.Size-box.HeaderSize), nil)
}

// isOfMeasurements tells a track of timed metadata, such as an action camera's GPS log. No browser plays one.
func (r recording) isOfMeasurements(track *mp4.BoxInfo) bool {
	const handlerOffset = 8 // past the version and a field that is not used
	handlers, _ := mp4.ExtractBox(r.reader(), track, mp4.BoxPath{mp4.BoxTypeMdia(), mp4.BoxTypeHdlr()})
	return slices.ContainsFunc(handlers, func(box *mp4.BoxInfo) bool {
		offset := int64(box.Offset+box.HeaderSize) + handlerOffset
		return r.holds(offset, "meta") || r.holds(offset, "camm")
	})
}

// dropTrack blanks a track's samples, which lie among the pictures, and then its description.
func (r recording) dropTrack(track *mp4.BoxInfo) error {
	table, err := r.sampleTable(track)
	if err != nil {
		return err
	}
	sample, blanked := uint32(0), int64(0)
	for i, offset := range table.chunks {
		for len(table.runs) > 1 && int(table.runs[1].FirstChunk) <= i+1 {
			table.runs = table.runs[1:]
		}
		count := min(table.runs[0].SamplesPerChunk, table.sizes.SampleCount-sample)
		length := table.lengthOf(sample, count)
		if sample, blanked = sample+count, blanked+length; blanked > r.size {
			return errUnreadable
		}
		if err := r.overwrite(int64(offset), length, nil); err != nil {
			return err
		}
	}
	return r.freeBox(track)
}

// sampleTable says where a track's samples are: in chunks, with runs of chunks that hold equally many.
type sampleTable struct {
	chunks []uint64
	runs   []mp4.StscEntry
	sizes  *mp4.Stsz
}

func (t sampleTable) lengthOf(first, count uint32) (length int64) {
	if t.sizes.SampleSize != 0 {
		return int64(min(uint64(count)*uint64(t.sizes.SampleSize), 1<<40))
	}
	for _, size := range t.sizes.EntrySize[first : first+count] {
		length += int64(size)
	}
	return length
}

func (r recording) sampleTable(track *mp4.BoxInfo) (table sampleTable, err error) {
	var paths []mp4.BoxPath
	for _, name := range []mp4.BoxType{mp4.BoxTypeStco(), mp4.BoxTypeCo64(), mp4.BoxTypeStsc(), mp4.BoxTypeStsz()} {
		paths = append(paths, mp4.BoxPath{mp4.BoxTypeMdia(), mp4.BoxTypeMinf(), mp4.BoxTypeStbl(), name})
	}
	boxes, err := mp4.ExtractBoxesWithPayload(r.reader(), track, paths)
	for _, box := range boxes {
		switch payload := box.Payload.(type) {
		case *mp4.Stco:
			for _, offset := range payload.ChunkOffset {
				table.chunks = append(table.chunks, uint64(offset))
			}
		case *mp4.Co64:
			table.chunks = payload.ChunkOffset
		case *mp4.Stsc:
			table.runs = payload.Entries
		case *mp4.Stsz:
			table.sizes = payload
		}
	}
	if err != nil || table.sizes == nil || len(table.runs) == 0 && (len(table.chunks) > 0 || r.isFragmented()) {
		return table, errUnreadable
	}
	return table, nil
}

// isFragmented tells a movie whose samples are listed all through the file, and not in its tracks.
func (r recording) isFragmented() bool {
	fragments, err := mp4.ExtractBox(r.reader(), nil, mp4.BoxPath{mp4.BoxTypeMoof()})
	return err != nil || len(fragments) > 0
}
