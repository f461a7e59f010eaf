package ghost

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

// maxEnvelope is how deep the tables may lie: {"db": [{"data": {"posts": [.
const maxEnvelope = 4

// value is a column of any type as text, since ids, flags and dates are typed as the database had them.
type value string

func (v *value) UnmarshalJSON(raw []byte) error {
	if raw[0] == '"' || raw[0] == 'n' {
		return json.Unmarshal(raw, (*string)(v))
	}
	*v = value(raw)
	return nil
}

func (v value) word() string { return strings.ToLower(strings.TrimSpace(string(v))) }

func (v value) isTrue() bool {
	number, _ := strconv.ParseFloat(v.word(), 64)
	return number == 1 || v.word() == "true"
}

// export reads the rows of a file's tables one at a time.
type export struct {
	file     string
	stream   *foreign.Stream
	decoder  *json.Decoder
	newlines int // in all that the decoder has taken
	row      json.RawMessage
	hasPosts bool
	visit    func(table string, e *export) error
}

// walk calls visit for each row of each table.
func walk(ctx context.Context, in source.Input, visit func(table string, e *export) error) error {
	file, err := in.FS.Open(in.File)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	e := &export{file: in.File, stream: foreign.NewStream(file), visit: visit}
	e.decoder = json.NewDecoder(e)
	if err := e.envelope(ctx, "db", 0); err != nil {
		return err
	}
	if _, err := e.decoder.Token(); !errors.Is(err, io.EOF) {
		return e.problem(source.Say("ghost.trailingText"))
	}
	if !e.hasPosts {
		return &source.Problem{File: in.File, Cause: source.Say("ghost.notExport")}
	}
	return nil
}

func (e *export) Read(p []byte) (int, error) {
	n, err := e.stream.Read(p)
	e.newlines += bytes.Count(p[:n], []byte("\n"))
	return n, err
}

// envelope reads the value of the named key, down to the tables within it.
func (e *export) envelope(ctx context.Context, name string, depth int) error {
	if depth > maxEnvelope {
		return e.nextRow()
	}
	opening, err := e.token()
	if err != nil || opening != json.Delim('{') && opening != json.Delim('[') {
		return err
	}
	e.hasPosts = e.hasPosts || name == "posts" && opening == json.Delim('[')
	for err == nil && e.decoder.More() {
		switch {
		case ctx.Err() != nil:
			err = ctx.Err()
		case opening == json.Delim('{'):
			var key json.Token
			if key, err = e.token(); err == nil {
				text, _ := key.(string)
				err = e.envelope(ctx, strings.ToLower(text), depth+1)
			}
		case name == "db":
			err = e.envelope(ctx, name, depth+1)
		default:
			if err = e.nextRow(); err == nil {
				err = e.visit(name, e)
			}
			e.row = e.row[:0]
		}
	}
	if err == nil {
		_, err = e.token()
	}
	return err
}

func (e *export) token() (json.Token, error) {
	e.stream.NextItem()
	token, err := e.decoder.Token()
	return token, e.broken(err)
}

func (e *export) nextRow() error {
	e.stream.NextItem()
	return e.broken(e.decoder.Decode(&e.row))
}

// decode reads the present row. Columns that into does not name, passwords and keys among them, are passed over.
func (e *export) decode(into any) error {
	if !utf8.Valid(e.row) {
		return e.problem(source.Say("ghost.notUTF8"))
	}
	if json.Unmarshal(e.row, into) != nil {
		return e.problem(source.Say("ghost.notExport"))
	}
	return nil
}

// problem is a fault at the start of the present row.
func (e *export) problem(cause source.Note) *source.Problem {
	ahead, _ := io.ReadAll(e.decoder.Buffered())
	line := 1 + e.newlines - bytes.Count(ahead, []byte("\n")) - bytes.Count(e.row, []byte("\n"))
	return &source.Problem{File: e.file, Line: line, Cause: cause}
}

func (e *export) broken(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, foreign.ErrTooLarge):
		return e.problem(source.Say("ghost.tooLarge", "Limit", foreign.MaxItemMB))
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return &source.Problem{File: e.file, Line: 1 + e.newlines, Cause: source.Say("ghost.cutShort")}
	}
	problem := e.problem(source.Say("ghost.brokenJSON", "Cause", err.Error()))
	// The decoder stands before the value that it could not read, and its offsets leave out what it read as tokens.
	ahead, _ := io.ReadAll(e.decoder.Buffered())
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(ahead, new(json.RawMessage))); ok &&
		syntax.Error() == err.Error() {
		problem.Line += bytes.Count(ahead[:max(0, syntax.Offset-1)], []byte("\n"))
	}
	return problem
}
