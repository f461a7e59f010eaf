package web

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"net/http"
	"sync"

	"github.com/klauspost/compress/flate"
	"github.com/labstack/echo/v4"

	"example.com/redink/views/site"
)

// Splice sends pages that differ from a stencil only in a few patches. Deflate blocks can be joined, so
// the long runs between the patches are compressed once for all readers.
type Splice struct {
	site.Stencil

	mutex    sync.Mutex
	runs     map[[2]int][]byte // by start and end
	runBytes int
}

// Size is the most memory that it takes, since it keeps no more compressed runs than the stencil has bytes.
func (s *Splice) Size() int { return 2 * len(s.HTML) }

// Send answers with the stencil patched.
func (s *Splice) Send(c echo.Context, patches []site.Patch) error {
	buffer, patched := buffers.Get().(*bytes.Buffer), buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	defer buffers.Put(patched)
	buffer.Reset()
	body := joiner{out: buffer, isGzip: Accepts(c.Request(), "gzip")}
	body.begin()
	done := 0
	for _, patch := range patches {
		patched.Reset()
		if err := patch.Content.Render(Context(c), patched); err != nil {
			return err
		}
		s.addRun(&body, done, patch.Start)
		body.add(patched.Bytes(), nil)
		done = patch.End
	}
	s.addRun(&body, done, len(s.HTML))
	body.end()
	if body.isGzip {
		c.Response().Header().Set("Content-Encoding", "gzip")
	}
	return Send(c, http.StatusOK, htmlType, buffer.Bytes())
}

func (s *Splice) addRun(body *joiner, start, end int) {
	text, key := s.HTML[start:end], [2]int{start, end}
	if !body.isGzip || len(text) <= largestStored {
		body.add(text, nil)
		return
	}
	s.mutex.Lock()
	deflated := s.runs[key]
	s.mutex.Unlock()
	if deflated == nil {
		deflated = deflate(text)
		s.mutex.Lock()
		if s.runs == nil || s.runBytes+len(deflated) > len(s.HTML) {
			s.runs, s.runBytes = map[[2]int][]byte{}, 0
		}
		s.runs[key], s.runBytes = deflated, s.runBytes+len(deflated)
		s.mutex.Unlock()
	}
	body.add(text, deflated)
}

var deflaters = sync.Pool{New: func() any {
	writer, _ := flate.NewWriter(nil, 3) // the level is valid
	return writer
}}

// deflate gives blocks that end on a byte and refer to nothing before them.
func deflate(text []byte) []byte {
	writer := deflaters.Get().(*flate.Writer)
	defer deflaters.Put(writer)
	var out bytes.Buffer
	writer.Reset(&out)
	_, _ = writer.Write(text) // writing to memory cannot fail
	_ = writer.Flush()
	return out.Bytes()
}

// largestStored is the size up to which a piece costs more to compress than to send as it is.
const largestStored = 2000

// joiner writes pieces as plain text, or as one gzip stream (RFC 1952 and 1951).
type joiner struct {
	out      *bytes.Buffer
	isGzip   bool
	checksum uint32
	length   uint32
}

func (j *joiner) begin() {
	if j.isGzip {
		j.out.WriteString("\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff")
	}
}

// add appends text, whose deflated form may be given.
func (j *joiner) add(text, deflated []byte) {
	j.checksum, j.length = crc32.Update(j.checksum, crc32.IEEETable, text), j.length+uint32(len(text))
	switch {
	case !j.isGzip:
		j.out.Write(text)
	case deflated != nil:
		j.out.Write(deflated)
	case len(text) > largestStored:
		j.out.Write(deflate(text))
	default:
		j.store(text, 0)
	}
}

// store writes a block that is not compressed.
func (j *joiner) store(text []byte, isLast byte) {
	size := uint16(len(text))
	j.out.Write([]byte{isLast, byte(size), byte(size >> 8), ^byte(size), ^byte(size >> 8)})
	j.out.Write(text)
}

func (j *joiner) end() {
	if j.isGzip {
		j.store(nil, 1)
		j.out.Write(binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(nil, j.checksum), j.length))
	}
}
