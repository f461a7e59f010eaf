package blog

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryZoneLoadsInAnyCase(t *testing.T) {
	t.Parallel()
	assert.Contains(t, PlaceZones(), "Asia/Tokyo")
	for name := range strings.FieldsSeq(zoneNames) {
		zone, err := ParseZone("timeZone", strings.ToLower(name))
		require.NoError(t, err)
		assert.Equal(t, name, zone.String())
	}
}
