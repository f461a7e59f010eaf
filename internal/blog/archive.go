package blog

import (
	"fmt"
	"slices"
	"time"
)

// Period is a month, a year (Month 0) or all time (Year 0), in the blog's time zone.
type Period struct {
	Year  int
	Month time.Month
}

// MonthOf is the month in which a time falls in zone.
func MonthOf(t time.Time, zone *time.Location) Period {
	year, month, _ := t.In(zone).Date()
	return Period{Year: year, Month: month}
}

// Contains reports whether a month lies within the period.
func (p Period) Contains(month Period) bool {
	return p.Year == 0 || p.Year == month.Year && (p.Month == 0 || p.Month == month.Month)
}

// Path is the address of a page of the period's archive.
func (p Period) Path(pageNo int) string {
	path := "/archive"
	if p.Year != 0 {
		path += fmt.Sprintf("/%d", p.Year)
	}
	if p.Month != 0 {
		path += fmt.Sprintf("/%02d", p.Month)
	}
	if pageNo > 1 {
		path += fmt.Sprintf("?pageNo=%d", pageNo)
	}
	return path
}

// Surroundings are the articles that a reader may go on to. One that does not exist has no id.
type Surroundings struct {
	Older   Article
	Newer   Article
	Related []Article

	Series           SeriesPlace // zero outside a series
	Versions         []Article   // of its group, with itself
	Backlinks        []Article   // the latest that link to it
	HasMoreBacklinks bool
}

// IDs lists every article among them.
func (s *Surroundings) IDs() []int64 {
	return slices.Concat([]int64{s.Older.ID, s.Newer.ID, s.Series.Previous.ID, s.Series.Next.ID},
		IDsOf(s.Related...), IDsOf(s.Series.Near...), IDsOf(s.Versions...), IDsOf(s.Backlinks...))
}
