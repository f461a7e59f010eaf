package audience_test

import (
	"context"
	"fmt"
	"net/http"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/redink/internal/app"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/transfer/subscribers"
)

// pagesPerSecond asks for a cached page on eight connections until ctx ends.
func pagesPerSecond(ctx context.Context, p apptest.Paper, path string) float64 {
	counts, start := make([]int, 8), time.Now()
	var visitors sync.WaitGroup
	for i := range counts {
		visitor := p.Visitor()
		visitor.HTTP.Transport = &http.Transport{}
		visitors.Go(func() {
			for ; ctx.Err() == nil; counts[i]++ {
				visitor.Get(path).Expect(http.StatusOK)
			}
		})
	}
	visitors.Wait()
	total := 0
	for _, count := range counts {
		total += count
	}
	return float64(total) / time.Since(start).Seconds()
}

// peakMemory is the most that the Go runtime holds until ctx ends, in MiB.
func peakMemory(ctx context.Context) (peak float64) {
	for isOver := false; !isOver; time.Sleep(50 * time.Millisecond) {
		var stats runtime.MemStats
		isOver = ctx.Err() != nil
		runtime.ReadMemStats(&stats)
		peak = max(peak, float64(stats.Sys-stats.HeapReleased)/(1<<20))
	}
	return peak
}

// BenchmarkMailing sends an article of 30 KB. The SMTP server and the visitors share the process with the blog.
func BenchmarkMailing(b *testing.B) {
	for _, c := range []struct {
		recipients  int
		hasVisitors bool
	}{{10_000, false}, {10_000, true}, {100_000, false}} {
		b.Run(fmt.Sprintf("%d,visitors=%t", c.recipients, c.hasVisitors), func(b *testing.B) {
			p := apptest.NewPaper(b, func(cfg *app.ServerConfig) { cfg.Now = time.Now })
			p.Newsletter.Delay = 0
			p.SMTP.Discard()
			var list strings.Builder
			for i := range c.recipients {
				fmt.Fprintf(&list, "reader%d@example.test\n", i)
			}
			_, err := subscribers.Import(b.Context(), p.Store, strings.NewReader(list.String()), time.Now())
			require.NoError(b, err)
			p.Post("Rain", strings.Repeat("<p>"+strings.Repeat("It rained on the roof all day. ", 16)+"</p>", 60))
			page := p.Post("Snow", "<p>It fell.</p>").Path()
			p.Settle()

			// during measures the pages and the memory for as long as something runs.
			during := func(run func()) (pages, memory float64) {
				ctx, end := context.WithCancel(b.Context())
				var meters sync.WaitGroup
				meters.Go(func() { memory = peakMemory(ctx) })
				if c.hasVisitors {
					meters.Go(func() { pages = pagesPerSecond(ctx, p, page) })
				}
				run()
				end()
				meters.Wait()
				return pages, memory
			}
			debug.FreeOSMemory()
			idlePages, idleMemory := during(func() { time.Sleep(3 * time.Second) })
			_, err = p.Newsletter.Send(b.Context(), 1)
			require.NoError(b, err)
			b.ResetTimer()
			pages, memory := during(p.Settle)
			b.StopTimer()

			mailing, err := p.Store.Mailing(b.Context(), "1")
			require.NoError(b, err)
			require.EqualValues(b, c.recipients, mailing.Sent)
			if b.ReportMetric(memory-idleMemory, "MiB-more"); c.hasVisitors {
				b.ReportMetric(pages/idlePages, "of-idle-pages")
			}
		})
	}
}
