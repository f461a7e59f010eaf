package foreign

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestADateIsReadIfItHasOneMeaning(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"2021-12-25 09:30:00", " 2021/12/25 09:30 ", "2021-12-25T09:30:00.000Z", "2021-12-25T18:30:00+09:00",
		"25.12.2021 09:30:00",
		"12/25/2021 09:30:00", "Sat, 25 Dec 2021 09:30:00 +0000", "1640424600000",
	} {
		got, err := Time(text, time.UTC)
		require.NoError(t, err, text)
		assert.Equal(t, time.Date(2021, 12, 25, 9, 30, 0, 0, time.UTC), got.UTC(), text)
	}
	for _, text := range []string{"01/02/2021 09:30:00", "1.2.2021", "01-02-2021", "2021-13-45 09:30:00", "soon"} {
		_, err := Time(text, time.UTC)
		assert.Error(t, err, text)
	}
}

func TestAnItemPastTheLimitIsRefused(t *testing.T) {
	t.Parallel()
	stream := NewStream(strings.NewReader("more"))
	stream.used = MaxItemMB<<20 + 1
	_, err := io.ReadAll(stream)
	require.ErrorIs(t, err, ErrTooLarge)
	stream.NextItem()
	text, err := io.ReadAll(stream)
	require.NoError(t, err)
	assert.Equal(t, "more", string(text))
}
