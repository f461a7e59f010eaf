package staticsite

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"example.com/redink/internal/blog"
)

var (
	// Ruby and JavaScript print a year or a zone's name beside the offset.
	clock = regexp.MustCompile(`(?:T|\b)(\d{1,2}):(\d\d?)(?::(\d\d?)(?:[.,]\d+)?)? ?(?:([AP])\.?M\.?)?(?: (\d{4}))?` +
		` ?([A-Z]{1,4})? ?(?:([+-]\d\d?):?(\d\d)?)?(?: \(.*\)| [A-Z]{3,4})?(?: (\d{4}))?$`)
	cjkClock = regexp.MustCompile(`(\d+)[時时点](\d+)分(?:(\d+)秒)?`)
	dayNoise = regexp.MustCompile(
		`^(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*|(\d)(?:ST|ND|RD|TH)\b|\b(?:AT|OF)\b|\(.\)|(SEP)T\b`)
	daySplitter = regexp.MustCompile(`[-/.,年月日\s]+`)
	yearLast    = regexp.MustCompile(`^(\d\d?) (\d\d?) (\d{4})$`)
	unixSeconds = regexp.MustCompile(`^\d{9,10}$`)
	dayLayouts  = []string{"2006 1 2", "20060102", "Jan 2 2006", "January 2 2006", "2 Jan 2006", "2 January 2006",
		"2006 Jan 2", "2006 January 2"}
	// zoneHours lacks names such as CST and IST, which several zones share.
	zoneHours = map[string]int{
		"Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "JST": 9, "KST": 9, "HKT": 8, "CET": 1, "CEST": 2,
		"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
	}
)

// parseDate reads a date in the spellings that people and generators use. It keeps the offset that
// was written, on which the day in an old address depends. A missing date is the zero time.
func parseDate(file string, field value, zone *time.Location) (time.Time, error) {
	if field.text == "" {
		return time.Time{}, nil
	}
	if unixSeconds.MatchString(field.text) {
		return time.Unix(int64(number(field.text)), 0).In(zone), nil
	}
	refuse := func(message string, args ...any) (time.Time, error) {
		return time.Time{}, problem(file, field.line, message, append(args, "Value", blog.Truncate(field.text, 60))...)
	}
	day := strings.Join(strings.Fields(strings.ToUpper(norm.NFKC.String(field.text))), " ")
	day, timeOfDay := strings.TrimSuffix(cjkClock.ReplaceAllString(day, " $1:$2:$3"), ":"), "0:0:0"
	if parts := clock.FindStringSubmatch(day); parts != nil {
		day = strings.TrimSuffix(day, parts[0])
		if year := cmp.Or(parts[5], parts[9]); !strings.Contains(day, year) {
			day += " " + year
		}
		hour := number(parts[1])
		if parts[4] != "" {
			hour = hour%12 + map[string]int{"P": 12}[parts[4]]
		}
		timeOfDay = fmt.Sprintf("%d:%d:%d", hour, number(parts[2]), number(parts[3]))
		if zone = writtenZone(parts[6], parts[7], parts[8], zone); zone == nil {
			return refuse("staticsite.badDate")
		}
	}
	day = strings.TrimSpace(daySplitter.ReplaceAllString(dayNoise.ReplaceAllString(day, "$1$2"), " "))
	if parts := yearLast.FindStringSubmatch(day); parts != nil {
		first, second := number(parts[1]), number(parts[2])
		if first != second && max(first, second) <= 12 {
			return refuse("staticsite.ambiguousDate",
				"MonthFirst", fmt.Sprintf("%s-%02d-%02d", parts[3], first, second), "DayFirst",
				fmt.Sprintf("%s-%02d-%02d", parts[3], second, first))
		}
		day = fmt.Sprintf("%s %d %d", parts[3], min(first, second), max(first, second))
	}
	for _, layout := range dayLayouts {
		parsed, err := time.ParseInLocation(layout+" 15:4:5", day+" "+timeOfDay, zone)
		switch year := parsed.UTC().Year(); {
		case err != nil:
		case year <= 1: // Hugo writes the year 1 for no date
			return time.Time{}, nil
		case year >= 1000 && year <= 9999:
			return parsed, nil
		}
	}
	return refuse("staticsite.badDate")
}

// writtenZone returns the zone of an offset or a name, the fallback if there is neither, and nil if it is unknown.
func writtenZone(name, hours, minutes string, fallback *time.Location) *time.Location {
	if hours != "" {
		seconds := number(hours[1:])*3600 + number(minutes)*60
		if seconds > 14*3600 {
			return nil
		}
		return time.FixedZone("", number(hours[:1]+"1")*seconds)
	}
	if name == "" {
		return fallback
	}
	if offset, known := zoneHours[name]; known {
		return time.FixedZone("", offset*3600)
	}
	return nil
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits) // no digits mean 0
	return n
}
