package store_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
)

func TestEveryPageOfATagHasItsOwnPinsFirst(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for range 12 {
		f.published("rain")
	}
	f.act(f.published("sun"), publish.Pin)
	for _, id := range []int64{2, 11, 9} {
		f.act(id, publish.Pin)
	}
	want := []int64{11, 9, 2, 12, 10, 8, 7, 6, 5, 4, 3, 1}
	for size := 1; size <= len(want)+1; size++ {
		var listed []int64
		for no := 1; no <= len(want)/size+2; no++ {
			page, err := f.PublicPage(t.Context(), blog.List{Tag: "rain"}, blog.Paging{No: no, Size: size})
			require.NoError(t, err)
			assert.Equal(t, len(want), page.Total)
			listed = append(listed, blog.IDsOf(page.Items...)...)
		}
		assert.Equal(t, want, listed, "%d to a page", size)
	}
}
