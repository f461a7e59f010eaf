package wordpress

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

const maxOffset = 14 * 60 * 60

// clock reads dates. An export names no zone, so the offsets come from the dates that it gives both ways.
type clock struct {
	file    string
	zone    *time.Location
	offsets []offset
}

// offset is how many seconds the blog was ahead of UTC when its own clock read local.
type offset struct{ local, seconds int64 }

func (c *clock) learn(local, gmt string) {
	here, localErr := foreign.Time(local, time.UTC)
	utc, gmtErr := foreign.Time(gmt, time.UTC)
	if localErr != nil || gmtErr != nil || here.IsZero() || utc.IsZero() {
		return
	}
	if seconds := wallClock(here) - utc.Unix(); max(seconds, -seconds) <= maxOffset && seconds%(15*60) == 0 {
		c.offsets = append(c.offsets, offset{wallClock(here), seconds})
	}
}

func wallClock(t time.Time) int64 {
	_, seconds := t.Zone()
	return t.Unix() + int64(seconds)
}

func (c *clock) settle() {
	slices.SortFunc(c.offsets, func(a, b offset) int { return cmp.Compare(a.local, b.local) })
}

// zoneAt is the offset of the nearest known date, which follows summer time and a move abroad.
func (c *clock) zoneAt(local int64) *time.Location {
	if len(c.offsets) == 0 {
		return cmp.Or(c.zone, time.UTC)
	}
	i, _ := slices.BinarySearchFunc(c.offsets, local, func(o offset, local int64) int {
		return cmp.Compare(o.local, local)
	})
	if i == len(c.offsets) || i > 0 && local-c.offsets[i-1].local < c.offsets[i].local-local {
		i--
	}
	return time.FixedZone("", int(c.offsets[i].seconds))
}

// zoneOf is the zone of one of the blog's own dates, or nil if the export does not show it.
func (c *clock) zoneOf(local string) *time.Location {
	t, err := foreign.Time(local, time.UTC)
	if err != nil || t.IsZero() || len(c.offsets) == 0 {
		return nil
	}
	return c.zoneAt(wallClock(t))
}

// read is the moment that a pair of dates names, or zero if neither is set.
func (c *clock) read(local, gmt string, line int) (time.Time, error) {
	text := gmt
	t, err := foreign.Time(gmt, time.UTC)
	if err == nil && t.IsZero() {
		text = local
		if t, err = foreign.Time(local, time.UTC); err == nil {
			t, err = foreign.Time(local, c.zoneAt(wallClock(t)))
		}
	}
	if err != nil {
		return time.Time{},
			&source.Problem{File: c.file, Line: line, Cause: source.Say("wordpress.badDate", "Date", strings.TrimSpace(text))}
	}
	return t.UTC(), nil
}
