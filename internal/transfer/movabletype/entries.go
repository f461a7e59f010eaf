package movabletype

import (
	"bufio"
	"context"
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

// Mark finds the start of an export.
var Mark = regexp.MustCompile(`(?i)\A[-\s]*(?:AUTHOR|TITLE|BASENAME|STATUS|DATE) ?:(?s:.*)[\r\n]-----[ \t]*[\r\n]`)

var (
	fieldLine   = regexp.MustCompile(`^([A-Za-z][A-Za-z _]*?) ?: ?(.*)$`)
	sectionLine = regexp.MustCompile(`(?i)^(BODY|EXTENDED BODY(?: PRIVATE)?|EXCERPT|KEYWORDS|COMMENT|PING):\s*$`)
	// commentFields are the lines that may come before a comment's words.
	commentFields = foreign.Set("AUTHOR EMAIL IP URL DATE TITLE SECRET PASS")
)

// section is the head of an entry, or one of the parts that follow it.
type section struct {
	name   string
	line   int
	fields map[string][]string // by their names in upper case
	lines  []string
}

func (s section) get(name string) string {
	if values := s.fields[name]; len(values) > 0 {
		return values[0]
	}
	return ""
}

func (s section) text() string { return strings.TrimSpace(strings.Join(s.lines, "\n")) }

func (s *section) add(line string) {
	parts := fieldLine.FindStringSubmatch(strings.TrimSpace(line))
	switch {
	case parts != nil && (s.name == "" || s.name == "COMMENT" && s.lines == nil &&
		commentFields[strings.ToUpper(parts[1])]):
		name := strings.ToUpper(parts[1])
		s.fields[name] = append(s.fields[name], strings.TrimSpace(parts[2]))
	case s.name != "":
		s.lines = append(s.lines, line)
	}
}

// entry is its head, and then its other sections.
type entry []section

func (e entry) text(name string) string {
	for _, part := range e {
		if part.name == name {
			return part.text()
		}
	}
	return ""
}

// parser puts lines together. The format has no escapes, so a row of dashes ends something only where what follows
// it could start the next thing. Anywhere else it is a part of the text.
type parser struct {
	current entry
	held    []string // rows of dashes, and blank lines after them
	visit   func(entry) error
}

func (p *parser) take(line string, number int) error {
	bare := strings.TrimSpace(line)
	if bare == "-----" || bare == "--------" || bare == "" && (p.held != nil || p.current == nil) {
		p.held = append(p.held, line)
		return nil
	}
	held := p.held
	p.held = nil
	field := fieldLine.FindStringSubmatch(bare)
	switch name := sectionLine.FindStringSubmatch(bare); {
	case name != nil && held != nil && p.current != nil:
		p.current = append(p.current, section{name: strings.ToUpper(name[1]), line: number, fields: map[string][]string{}})
		return nil
	case p.current == nil, field != nil && headFields[strings.ToUpper(field[1])] &&
		strings.Contains(strings.Join(held, " "), "--------"):
		if err := p.flush(); err != nil {
			return err
		}
		p.current, held = entry{{line: number, fields: map[string][]string{}}}, nil
	}
	for _, each := range append(held, line) {
		p.current[len(p.current)-1].add(each)
	}
	return nil
}

var headFields = foreign.Set("AUTHOR TITLE BASENAME STATUS DATE CATEGORY")

func (p *parser) flush() error {
	if p.current == nil {
		return nil
	}
	return p.visit(p.current)
}

// walk holds one entry in memory at a time.
func walk(ctx context.Context, in source.Input, visit func(entry) error) error {
	file, err := in.FS.Open(in.File)
	if err != nil {
		return err
	}
	defer file.Close()
	stream := foreign.NewStream(file)
	lines, p := bufio.NewScanner(stream), parser{visit: func(e entry) error {
		stream.NextItem()
		return errors.Join(ctx.Err(), visit(e))
	}}
	lines.Buffer(nil, foreign.MaxItemMB<<20)
	number := 1
	for ; lines.Scan(); number++ {
		if line := lines.Text(); !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			return &source.Problem{File: in.File, Line: number, Cause: source.Say("staticsite.notUTF8")}
		}
		for line := range strings.SplitSeq(lines.Text(), "\r") { // the line end of old Macs
			if err := p.take(line, number); err != nil {
				return err
			}
		}
	}
	if err := lines.Err(); errors.Is(err, foreign.ErrTooLarge) || errors.Is(err, bufio.ErrTooLong) {
		return &source.Problem{
			File: in.File, Line: number, Cause: source.Say("invalid.tooLarge", "Megabytes", foreign.MaxItemMB),
		}
	} else if err != nil {
		return err
	}
	return p.flush()
}
