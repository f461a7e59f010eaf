package feed

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func partSizes(parts [][]Location) (sizes []int) {
	for _, part := range parts {
		sizes = append(sizes, len(part))
	}
	return sizes
}

func TestASitemapSplitsByCount(t *testing.T) {
	short := []Location{{URL: "https://example.test/a"}}
	assert.Equal(t, []int{0}, partSizes(SplitSitemap(nil)))
	assert.Equal(t, []int{50_000}, partSizes(SplitSitemap(slices.Repeat(short, 50_000))))
	assert.Equal(t, []int{50_000, 1}, partSizes(SplitSitemap(slices.Repeat(short, 50_001))))
}

func TestASitemapSplitsBySize(t *testing.T) {
	long := []Location{{URL: "https://example.test/" + strings.Repeat("%E9%9B%A8", 200)}}
	parts := SplitSitemap(slices.Repeat(long, 30_000))
	require.Len(t, parts, 2)
	assert.Equal(t, 30_000, len(parts[0])+len(parts[1]))
	assert.LessOrEqual(t, len(parts[0])*len(long[0].URL), 50<<20)
}
