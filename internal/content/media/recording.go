package media

import (
	"io"
	"os"
)

// recording is a video or audio file whose metadata is overwritten in place. Nothing moves, so every offset
// within it stays right, and a second pass changes nothing.
type recording struct {
	file *os.File
	size int64
}

// recordingStrippers remove where a recording was made, by the type that it is served as.
var recordingStrippers = map[string]func(recording) error{
	"video/mp4":       stripMovie,
	"video/quicktime": stripMovie,
	"audio/mp4":       stripSound,
	"video/webm":      stripWebM,
}

// errUnreadable refuses a file that may hold a location which we cannot find.
var errUnreadable = refuse("recording.unreadable")

func (r recording) reader() *io.SectionReader { return io.NewSectionReader(r.file, 0, r.size) }

// overwrite replaces length bytes with head and then zeros.
func (r recording) overwrite(offset, length int64, head []byte) error {
	if offset < 0 || length < int64(len(head)) || length > r.size-offset {
		return errUnreadable
	}
	blank := make([]byte, length)
	copy(blank, head)
	_, err := r.file.WriteAt(blank, offset)
	return err
}
