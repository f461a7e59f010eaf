package stats

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/blog"
)

func TestJunkReferrersCannotGrowABatch(t *testing.T) {
	t.Parallel()
	reads := NewReadCounter(nil, blog.BaseURL{}, func() time.Time { return time.Time{} })
	for i := range 10 * blog.MaxReferrers {
		reads.Count(1, fmt.Sprintf("https://h%d.example/", i))
	}
	assert.Len(t, reads.gathered.Referrers, blog.MaxReferrers+1)
}
