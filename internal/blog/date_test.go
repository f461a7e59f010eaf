package blog

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTimesThatTheClocksSkipOrRepeat(t *testing.T) {
	for _, c := range []struct {
		zone, typed, parsed string
		occurrences         int
	}{
		{"America/New_York", "2027-03-14 01:59", "2027-03-14T01:59:00-05:00", 1},
		{"America/New_York", "2027-03-14 02:30", "2027-03-14T03:30:00-04:00", 0},
		{"America/New_York", "2027-03-14 03:00", "2027-03-14T03:00:00-04:00", 1},
		{"America/New_York", "2027-11-07 01:30", "2027-11-07T01:30:00-04:00", 2},
		{"Europe/Berlin", "2027-03-28 02:30", "2027-03-28T03:30:00+02:00", 0},
		{"Europe/Berlin", "2027-10-31 02:30", "2027-10-31T02:30:00+02:00", 2},
		{"Australia/Lord_Howe", "2027-04-04 01:45", "2027-04-04T01:45:00+11:00", 2},
		{"America/Santiago", "2022-09-11", "2022-09-11T01:00:00-03:00", 0},
		{"Pacific/Apia", "2011-12-30 12:00", "2011-12-31T12:00:00+14:00", 0},
		{"Asia/Tokyo", "2027-03-14 02:30", "2027-03-14T02:30:00+09:00", 1},
	} {
		zone, err := time.LoadLocation(c.zone)
		require.NoError(t, err)
		parsed, err := ParseTime("issueTime", c.typed, zone)
		require.NoError(t, err)
		assert.Equal(t, c.parsed, parsed.In(zone).Format(time.RFC3339), c.zone)
		moments, _ := Occurrences(c.typed, zone)
		assert.Len(t, moments, c.occurrences, "%s in %s", c.typed, c.zone)
	}
}
