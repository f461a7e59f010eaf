package admin

import (
	"context"
	"fmt"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
	"example.com/redink/views/ui"
)

// readsChart places everything by percentages, so that the chart stretches while its text keeps its size.
type readsChart struct {
	days []blog.DayReads
	top  int64 // of the scale
}

// chartSteps is how many bands the grid has.
const chartSteps = 4

func newReadsChart(days []blog.DayReads) readsChart {
	var most int64
	for _, day := range days {
		most = max(most, day.Reads)
	}
	for power := int64(1); ; power *= 10 {
		for _, step := range []int64{1, 2, 3, 5} {
			if top := step * power * chartSteps; top >= most {
				return readsChart{days: days, top: top}
			}
		}
	}
}

func percentOf(part, whole float64) string { return fmt.Sprintf("%.2f%%", 100*part/whole) }

func (c readsChart) across(days float64) string { return percentOf(days, float64(len(c.days))) }
func (c readsChart) height(reads int64) string  { return percentOf(float64(reads), float64(c.top)) }
func (c readsChart) y(reads int64) string       { return c.height(c.top - reads) }

// isDated picks today and up to three earlier days, as many as fit on a phone.
func (c readsChart) isDated(i int) bool {
	last := len(c.days) - 1
	return (last-i)%max(2, last/3) == 0
}

// groupDigits writes a number with the separators of the blog's language.
func groupDigits[N int | int64](ctx context.Context, number N) string {
	return message.NewPrinter(language.Make(ui.EnvOf(ctx).Settings.Language)).Sprint(number)
}

func dayLabel(ctx context.Context, day blog.DayReads) string {
	return day.Date.Format(i18n.T(ctx, "dashboard.dayFormat"))
}

// readsTrend compares the period with the one before, unless that had no reads.
func readsTrend(ctx context.Context, board blog.Dashboard) string {
	if board.ReadsBefore == 0 {
		return ""
	}
	change := 100 * float64(board.Reads-board.ReadsBefore) / float64(board.ReadsBefore)
	return i18n.T(ctx, "dashboard.trend", "Change", fmt.Sprintf("%+.0f%%", change))
}
