package lane_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/platform/lane"
)

func TestALaneBoundsWhatRunsAndWhatWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, entered := lane.New(1, 2, time.Minute), make(chan bool, 4)
		queue := func(ctx context.Context) {
			go func() {
				_, isIn := l.Enter(ctx)
				entered <- isIn
			}()
			synctest.Wait()
		}
		leave, _ := l.Enter(t.Context())
		queue(t.Context())
		queue(t.Context())
		assert.Empty(t, entered, "two wait")
		queue(t.Context())
		assert.Len(t, entered, 1, "the third is answered at once")
		assert.False(t, <-entered)

		leave()
		leave()
		synctest.Wait()
		assert.Len(t, entered, 1, "leaving twice frees one place")
		assert.True(t, <-entered)

		gone, hangUp := context.WithCancel(t.Context())
		queue(gone)
		hangUp()
		synctest.Wait()
		assert.Len(t, entered, 1, "who hangs up leaves the queue")
		assert.False(t, <-entered)
		assert.False(t, <-entered, "the last one waits in vain")
	})
}
