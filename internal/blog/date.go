package blog

import (
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

var (
	dateSeparators = strings.NewReplacer("/", "-", "年", "-", "月", "-", "日", " ", "時", ":", "分", "", "T", " ", "t", " ", "z", "Z")
	dateLayouts    = []string{
		"2006-1-2 15:04:05Z07:00", "2006-1-2 15:04:05 Z07:00", "2006-1-2 15:04:05Z0700", "2006-1-2 15:04:05 Z0700",
		"2006-1-2 15:04Z07:00", "2006-1-2 15:04 Z07:00", "2006-1-2 15:04Z0700", "2006-1-2 15:04 Z0700",
		"2006-1-2 15:04:05", "2006-1-2 15:04", "2006-1-2", "2006.1.2 15:04:05", "2006.1.2 15:04", "2006.1.2",
	}
)

// ParseTime reads a date that starts with its year, such as RFC 3339 or "2027/3/20 9:00".
// One that names no offset is in zone. Day-first and month-first dates are refused, being ambiguous.
func ParseTime(field, typed string, zone *time.Location) (time.Time, error) {
	plain := strings.Join(strings.Fields(dateSeparators.Replace(norm.NFKC.String(typed))), " ")
	for _, layout := range dateLayouts {
		parsed, err := time.ParseInLocation(layout, plain, zone)
		// Index scores are yyyyMMddHHmmss, which orders only four-digit years.
		if year := parsed.UTC().Year(); err == nil && year >= 1000 && year <= 9999 {
			return parsed.UTC().Truncate(time.Second), nil
		}
	}
	return time.Time{}, InvalidField(field, "invalid.date", "Value", Truncate(typed, 40))
}
