package blog

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryAccentIsLegibleOnTheTheme(t *testing.T) {
	t.Parallel()
	tokens, err := os.ReadFile("../../static/css/base/tokens.css")
	require.NoError(t, err)
	pairs := regexp.MustCompile(`--([a-z-]+): light-dark\((#\w+), (#\w+)\)`)
	require.InDelta(t, 4.54, contrast(mustColour("#767676"), mustColour("#fff")), 0.01)
	for rgb := 0; rgb <= 0xfff; rgb += 7 {
		accent := mustColour(fmt.Sprintf("#%03x", rgb)).Hex()
		sheet := string(tokens) + Settings{Accent: accent}.StyleSheet()
		colours := map[string][]string{}
		for _, match := range pairs.FindAllStringSubmatch(sheet, -1) {
			colours[match[1]] = match[2:]
		}
		for mode := range 2 {
			text := mustColour(colours["accent"][mode])
			for _, surface := range []string{"paper", "raised", "wash", "on-accent"} {
				require.GreaterOrEqual(t, contrast(text, mustColour(colours[surface][mode])), 4.5, "%s on %s", accent, surface)
			}
		}
	}
	assert.Contains(t, Settings{Accent: "#1a6b54"}.StyleSheet(), "light-dark(#1a6b54,", "a legible colour is kept")
}

func TestEveryZoneLoadsInAnyCase(t *testing.T) {
	t.Parallel()
	assert.Contains(t, PlaceZones(), "Asia/Tokyo")
	for name := range strings.FieldsSeq(zoneNames) {
		zone, err := ParseZone("timeZone", strings.ToLower(name))
		require.NoError(t, err)
		assert.Equal(t, name, zone.String())
	}
}
