package blog

import (
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

var (
	dateSeparators = strings.NewReplacer("/", "-", "年", "-", "月", "-", "日", " ", "時", ":", "分", "", "T", " ", "t",
		" ", "z", "Z")
	offsetLayouts = []string{
		"2006-1-2 15:04:05Z07:00", "2006-1-2 15:04:05 Z07:00", "2006-1-2 15:04:05Z0700", "2006-1-2 15:04:05 Z0700",
		"2006-1-2 15:04Z07:00", "2006-1-2 15:04 Z07:00", "2006-1-2 15:04Z0700", "2006-1-2 15:04 Z0700",
	}
	clockLayouts = []string{
		"2006-1-2 15:04:05", "2006-1-2 15:04", "2006-1-2", "2006.1.2 15:04:05", "2006.1.2 15:04", "2006.1.2",
	}
)

// ParseTime reads a date that starts with its year, such as RFC 3339 or "2027/3/20 9:00".
// One that names no offset is in zone. Day-first and month-first dates are refused, being ambiguous.
// A time that the clocks skip or repeat takes the offset from before the change, as in RFC 5545.
func ParseTime(field, typed string, zone *time.Location) (time.Time, error) {
	plain := plainDate(typed)
	moment, ok := parseAny(offsetLayouts, plain)
	if clock, isClock := parseAny(clockLayouts, plain); isClock {
		moment, ok = withOffsetAt(clock, -day, zone), true
		if moments := momentsOf(clock, zone); len(moments) > 0 {
			moment = moments[0]
		}
	}
	// Index scores are yyyyMMddHHmmss, which orders only four-digit years.
	if !ok || moment.Year() < 1000 || moment.Year() > 9999 {
		return time.Time{}, InvalidField(field, "invalid.date", "Value", Truncate(typed, 40))
	}
	return moment, nil
}

// Occurrences returns the moments at which the clocks of zone show a typed date: none if they skip it, and two
// if they repeat it. It reports false for anything but a date without an offset.
func Occurrences(typed string, zone *time.Location) ([]time.Time, bool) {
	clock, ok := parseAny(clockLayouts, plainDate(typed))
	if !ok {
		return nil, false
	}
	return momentsOf(clock, zone), true
}

func plainDate(typed string) string {
	return strings.Join(strings.Fields(dateSeparators.Replace(norm.NFKC.String(typed))), " ")
}

func parseAny(layouts []string, text string) (time.Time, bool) {
	for _, layout := range layouts {
		if parsed, err := time.Parse(layout, text); err == nil {
			return parsed.UTC().Truncate(time.Second), true
		}
	}
	return time.Time{}, false
}

const day = 24 * time.Hour

// momentsOf tries the offsets of the day before and the day after on a clock's reading, which is held as UTC.
func momentsOf(clock time.Time, zone *time.Location) (moments []time.Time) {
	for _, distance := range []time.Duration{-day, day} {
		moment := withOffsetAt(clock, distance, zone)
		if moment.In(zone).Format(time.DateTime) == clock.Format(time.DateTime) {
			moments = append(moments, moment)
		}
	}
	return slices.CompactFunc(moments, time.Time.Equal)
}

func withOffsetAt(clock time.Time, distance time.Duration, zone *time.Location) time.Time {
	_, offset := clock.Add(distance).In(zone).Zone()
	return clock.Add(-time.Duration(offset) * time.Second)
}
