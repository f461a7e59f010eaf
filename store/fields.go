package store

import (
	"iter"
	"strconv"
	"time"

	"example.com/redink/internal/blog"
)

// fields is a hash as Redis returns it. A missing or malformed field reads as the zero value.
type fields map[string]string

// fieldsOf reads the name and value pairs that HGETALL gives inside a script.
func fieldsOf(reply any) fields {
	pairs, _ := reply.([]any)
	hash := make(fields, len(pairs)/2)
	for i := 0; i+1 < len(pairs); i += 2 {
		name, _ := pairs[i].(string)
		hash[name], _ = pairs[i+1].(string)
	}
	return hash
}

func (f fields) number(name string) int64 { return parseID(f[name]) }
func (f fields) flag(name string) bool    { return f[name] == "1" }

func (f fields) time(name string) time.Time { return parseTime(f[name]) }

func parseTime(text string) time.Time {
	if text == "" {
		return time.Time{}
	}
	parsed, _ := time.Parse(time.RFC3339, text)
	return parsed
}

// encode adds a struct's fields, which are texts, switches, whole numbers and times.
func (f fields) encode(tagged iter.Seq[blog.Field]) {
	for field := range tagged {
		switch value := field.Value; {
		case field.IsText():
			f[field.Name] = value.String()
		case field.IsSwitch():
			f[field.Name] = formatFlag(value.Bool())
		case field.IsNumber():
			f[field.Name] = decimal(value.Int())
		default:
			f[field.Name] = formatTime(value.Interface().(time.Time))
		}
	}
}

func (f fields) decode(tagged iter.Seq[blog.Field]) {
	for field := range tagged {
		switch value := field.Value; {
		case field.IsText():
			value.SetString(f[field.Name])
		case field.IsSwitch():
			value.SetBool(f.flag(field.Name))
		case field.IsNumber():
			value.SetInt(f.number(field.Name))
		default:
			*value.Addr().Interface().(*time.Time) = f.time(field.Name)
		}
	}
}

func parseID(text string) int64 {
	id, _ := strconv.ParseInt(text, 10, 64)
	return id
}

func parseIDs(texts []string) []int64 {
	ids := make([]int64, len(texts))
	for i, text := range texts {
		ids[i] = parseID(text)
	}
	return ids
}

func formatFlag(on bool) string {
	if on {
		return "1"
	}
	return "0"
}

func formatTime(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}

// timeScore is a time as the number yyyyMMddHHmmss, in UTC.
func timeScore(t time.Time) string { return t.UTC().Format(scoreLayout) }

const scoreLayout = "20060102150405"
