package foreign

import (
	"encoding/csv"
	"io"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/source"
)

// ReadText returns a file of an export as UTF-8 with plain line ends.
func ReadText(fsys fs.FS, name string) (string, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(NewStream(file), MaxItemMB<<20))
	switch {
	case err != nil:
		return "", err
	case len(data) == MaxItemMB<<20:
		return "", &source.Problem{File: name, Cause: source.Say("invalid.tooLarge", "Megabytes", MaxItemMB)}
	case !utf8.Valid(data) || slices.Contains(data, 0):
		return "", &source.Problem{File: name, Cause: source.Say("staticsite.notUTF8")}
	}
	return blog.CleanText(string(data)), nil
}

// NewCSV reads rows of any length, with the separator that the first line to have one has most of.
func NewCSV(text string) *csv.Reader {
	rows := csv.NewReader(strings.NewReader(text))
	for line := range strings.Lines(text) {
		count := func(separator rune) int { return strings.Count(line, string(separator)) }
		if most := slices.MaxFunc([]rune(",;\t"), func(a, b rune) int { return count(a) - count(b) }); count(most) > 0 {
			rows.Comma = most
			break
		}
	}
	rows.FieldsPerRecord, rows.TrimLeadingSpace = -1, rows.Comma != '\t'
	return rows
}
