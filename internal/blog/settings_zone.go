package blog

import (
	_ "embed"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

// zoneNames are those of the tz database: first the zones of inhabited places and, after an empty line, all others.
//
//go:embed settings_zones.txt
var zoneNames string

// PlaceZones names the time zones worth offering, sorted.
func PlaceZones() []string {
	places, _, _ := strings.Cut(zoneNames, "\n\n")
	return strings.Fields(places)
}

// ParseZone finds a time zone by its name, in any letter case and with spaces for underscores.
func ParseZone(field, typed string) (*time.Location, error) {
	wanted := strings.ReplaceAll(CleanLine(norm.NFKC.String(typed)), " ", "_")
	for name := range strings.FieldsSeq(zoneNames) {
		if strings.EqualFold(name, wanted) {
			return time.LoadLocation(name)
		}
	}
	return nil, InvalidField(field, "invalid.zone", "Value", Truncate(typed, 40))
}
