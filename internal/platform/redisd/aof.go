package redisd

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc64"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

const (
	// Redis 6 keeps one append-only file. Later servers keep a folder, whose manifest lists a base and increments.
	singleFileName = "appendonly.aof"
	manifestPath   = "appendonlydir/appendonly.aof.manifest"

	scanBuffer = 64 << 10
)

var errMalformed = errors.New("not a command")

// dataFiles lists the append-only files in the order in which Redis loads them.
func dataFiles(dir string) (paths []string) {
	manifest, err := os.ReadFile(filepath.Join(dir, manifestPath))
	if err != nil {
		return []string{filepath.Join(dir, singleFileName)}
	}
	for line := range strings.Lines(string(manifest)) {
		// file NAME seq NUMBER type b|i|h, where h is history that awaits deletion.
		if words := strings.Fields(line); len(words) >= 6 && words[0] == "file" && words[5] != "h" {
			paths = append(paths, filepath.Join(dir, filepath.Dir(manifestPath), words[1]))
		}
	}
	return paths
}

// wholeLength returns where the last whole change in an append-only file ends. What follows it is a write that
// was cut short, zeros, or both. With errMalformed it is something else, and the length is where the damage begins.
func wholeLength(file io.ReaderAt, size int64) (int64, error) {
	start, isFound := snapshotLength(io.NewSectionReader(file, 0, size))
	if !isFound {
		return size, nil // Redis says what is wrong with a snapshot
	}
	end, err := trimZeros(file, start, size)
	if err != nil {
		return 0, err
	}
	commands := &commandReader{Reader: bufio.NewReaderSize(io.NewSectionReader(file, start, end-start), scanBuffer)}
	whole, inTransaction := start, false
	for {
		name, err := commands.next()
		if errors.Is(err, io.EOF) {
			return whole, expectNoCommit(io.NewSectionReader(file, whole, end-whole))
		} else if err != nil {
			return whole, err
		}
		if inTransaction = name == "MULTI" || inTransaction && name != "EXEC"; !inTransaction {
			whole = start + commands.offset
		}
	}
}

// expectNoCommit tells a write that was cut short from a damaged length that swallows the changes after it.
func expectNoCommit(tail io.Reader) error {
	text, err := io.ReadAll(tail)
	for _, commit := range []string{"*1\r\n$4\r\nEXEC\r\n", "*1\r\n$4\r\nexec\r\n"} {
		if bytes.Contains(text, []byte(commit)) {
			return errMalformed
		}
	}
	return err
}

// trimZeros returns the end of the file without its trailing zeros.
func trimZeros(file io.ReaderAt, start, end int64) (int64, error) {
	buffer := make([]byte, scanBuffer)
	for end > start {
		block := buffer[:min(scanBuffer, end-start)]
		end -= int64(len(block))
		if _, err := file.ReadAt(block, end); err != nil {
			return 0, err
		}
		if kept := len(bytes.TrimRight(block, "\x00")); kept > 0 {
			return end + int64(kept), nil
		}
	}
	return start, nil
}

// snapshotTable is for the CRC-64 with which Redis ends a snapshot.
var snapshotTable = crc64.MakeTable(0x95ac9329ac4bc9b5)

// snapshotLength measures the snapshot with which Redis 6 begins a file that it has rewritten, if there is one.
// A snapshot ends with the byte 0xFF and the checksum of all before, so it need not be understood.
func snapshotLength(file io.Reader) (length int64, isFound bool) {
	reader := bufio.NewReaderSize(file, scanBuffer)
	if magic, _ := reader.Peek(len("REDIS")); string(magic) != "REDIS" && string(magic) != "VALKE" {
		return 0, true
	}
	// Go inverts the sum before and after, and Redis does not.
	for inverted := uint64(math.MaxUint64); ; {
		piece, err := reader.ReadSlice(0xFF)
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return 0, false
		}
		inverted, length = crc64.Update(inverted, snapshotTable, piece), length+int64(len(piece))
		if next, err := reader.Peek(crc64.Size); err == nil && binary.LittleEndian.Uint64(next) == ^inverted {
			return length + crc64.Size, true
		}
	}
}

// commandReader reads commands in Redis's protocol. Input that ends within one gives io.EOF.
type commandReader struct {
	*bufio.Reader
	offset int64
}

// next returns the next command's name in capitals, or its start if it is long.
func (r *commandReader) next() (name string, err error) {
	words, err := r.count('*')
	for i := 0; i < words && err == nil; i++ {
		var length int
		if length, err = r.count('$'); err != nil {
			break
		}
		if i == 0 {
			start, _ := r.Peek(min(length, 16)) // skip meets the same failure
			name = strings.ToUpper(string(start))
		}
		err = r.skip(length)
	}
	return name, err
}

// count reads a line such as "*3" or "$12".
func (r *commandReader) count(mark byte) (int, error) {
	line, err := r.ReadSlice('\n')
	r.offset += int64(len(line))
	if len(line) > 0 && line[0] != mark || errors.Is(err, bufio.ErrBufferFull) {
		return 0, errMalformed
	} else if err != nil {
		return 0, err
	}
	count, err := strconv.ParseUint(strings.TrimSuffix(string(line[1:]), "\r\n"), 10, 31)
	if err != nil {
		return 0, errMalformed
	}
	return int(count), nil
}

// skip passes over a word and the line end after it.
func (r *commandReader) skip(length int) error {
	if _, err := r.Discard(length); err != nil {
		return err
	}
	if end, err := r.Peek(2); err != nil {
		return err
	} else if string(end) != "\r\n" {
		return errMalformed
	}
	r.offset += int64(length) + 2
	_, err := r.Discard(2)
	return err
}
