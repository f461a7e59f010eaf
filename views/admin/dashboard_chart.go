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

// bar is one value of a chart.
type bar struct {
	label, title string
	value        int64
}

// barChart places everything by percentages, so that the chart stretches while its text keeps its size.
type barChart struct {
	bars []bar
	top  int64 // of the scale
}

// chartSteps is how many bands the grid has.
const chartSteps = 4

func newBarChart(bars []bar) barChart {
	var most int64
	for _, b := range bars {
		most = max(most, b.value)
	}
	for power := int64(1); ; power *= 10 {
		for _, step := range []int64{1, 2, 3, 5} {
			if top := step * power * chartSteps; top >= most {
				return barChart{bars: bars, top: top}
			}
		}
	}
}

func readsChart(ctx context.Context, days []blog.DayReads) barChart {
	bars := make([]bar, len(days))
	for i, day := range days {
		label := dayLabel(ctx, day)
		bars[i] = bar{label, i18n.T(ctx, "dashboard.dayReads", "Day", label, "Count", day.Reads), day.Reads}
	}
	return newBarChart(bars)
}

func growthChart(ctx context.Context, growth []blog.Headcount) barChart {
	bars := make([]bar, len(growth))
	for i, month := range growth {
		title := month.Month.Format(i18n.T(ctx, "subscribers.monthFormat")) + ": " + groupDigits(ctx, month.Active)
		bars[i] = bar{month.Month.Format(i18n.T(ctx, "subscribers.shortMonthFormat")), title, month.Active}
	}
	return newBarChart(bars)
}

func percentOf(part, whole float64) string { return fmt.Sprintf("%.2f%%", 100*part/whole) }

func (c barChart) across(bars float64) string { return percentOf(bars, float64(len(c.bars))) }
func (c barChart) height(value int64) string  { return percentOf(float64(value), float64(c.top)) }
func (c barChart) y(value int64) string       { return c.height(c.top - value) }

// isDated picks the last bar and up to three earlier ones, as many as fit on a phone.
func (c barChart) isDated(i int) bool {
	last := len(c.bars) - 1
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
