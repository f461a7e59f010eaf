package stats_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/redink/internal/audience/stats"
	"example.com/redink/internal/blog"
	"example.com/redink/store"
	"example.com/redink/store/storetest"
)

func TestReadsCountOnce(t *testing.T) {
	t.Parallel()
	x := storetest.New(t)
	x.Do(t, "HSET", "article:1", "id", 1)
	requireReads := func(want int) { require.Equal(t, strconv.Itoa(want), x.Do(t, "HGET", "article:1", "readCount")) }
	for range 2 {
		require.NoError(t,
			x.AddReads(t.Context(), store.ReadBatch{Sender: "a", No: 1, Articles: map[store.Tally[int64]]int64{{Of: 1}: 10}}))
	}
	requireReads(10)

	// A frozen Redis runs the first attempt after its sender has given up.
	reads := stats.NewReadCounter(x.Store, blog.BaseURL{}, time.Now)
	reads.Count(1, "")
	reads.Count(1, "")
	x.Server.Pause()
	require.Error(t, reads.Flush(t.Context()))
	x.Server.Resume()
	reads.Count(1, "")
	for range 2 {
		require.NoError(t, reads.Flush(t.Context()))
		requireReads(13)
	}
}
