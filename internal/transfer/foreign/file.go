package foreign

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/araddon/dateparse"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxItemMB bounds one post with its comments, which is all of a file that is in memory at once.
const MaxItemMB = 64

// ErrTooLarge is the error of an item past MaxItemMB.
var ErrTooLarge = errors.New("item too large")

// Stream is the text of an export, read an item at a time.
type Stream struct {
	text io.Reader
	used int
}

// NewStream reads a file as its byte-order mark says, if it has one.
func NewStream(file io.Reader) *Stream {
	return &Stream{text: transform.NewReader(file, unicode.BOMOverride(transform.Nop))}
}

// NextItem starts the count of an item's size again.
func (s *Stream) NextItem() { s.used = 0 }

func (s *Stream) Read(p []byte) (int, error) {
	if s.used > MaxItemMB<<20 {
		return 0, ErrTooLarge
	}
	n, err := s.text.Read(p)
	s.used += n
	return n, err
}

// Time reads a date in any spelling that has one meaning. An empty date, or one of zeros, is the zero time.
func Time(text string, zone *time.Location) (time.Time, error) {
	text = strings.TrimSpace(text)
	if strings.Trim(text, "0-/.:+TZ ") == "" || strings.Contains(text, " -0001 ") {
		return time.Time{}, nil
	}
	if t, err := time.ParseInLocation(time.DateTime, text, zone); err == nil {
		return t, nil
	}
	text = yearFirst(text)
	if _, err := dateparse.ParseStrict(text); err != nil {
		return time.Time{}, err
	}
	return dateparse.ParseIn(text, zone)
}

var yearLast = regexp.MustCompile(`^(\d\d?)[./-](\d\d?)[./-](\d{4})\b`)

// yearFirst respells a date such as 25/12/2021 if only one of its numbers can be the month.
func yearFirst(text string) string {
	parts := yearLast.FindStringSubmatch(text)
	if parts == nil {
		return text
	}
	a, _ := strconv.Atoi(parts[1])
	b, _ := strconv.Atoi(parts[2])
	if a != b && max(a, b) <= 12 {
		return parts[1] + "/" + parts[2] + "/" + parts[3] // the spelling that the parser knows to be ambiguous
	}
	return fmt.Sprintf("%s-%02d-%02d%s", parts[3], min(a, b), max(a, b), text[len(parts[0]):])
}
