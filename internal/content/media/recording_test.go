package media

import (
	"encoding/binary"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
)

const position = "+35.6586+139.7454/"

func numbers(values ...int) string {
	var out []byte
	for _, value := range values {
		out = binary.BigEndian.AppendUint32(out, uint32(value))
	}
	return string(out)
}

func box(name string, parts ...string) string {
	payload := strings.Join(parts, "")
	return numbers(8+len(payload)) + name + payload
}

func track(handler, table string, more ...string) string {
	description := box("mdia", box("hdlr", numbers(0, 0), handler, numbers(0, 0, 0), "\x00"),
		box("minf", box("stbl", table)))
	return box("trak", append(more, description)...)
}

// filmed has the place wherever a camera or an editor puts it.
func filmed(brand string) string {
	start := len(movie(brand)) + 8
	samples := "FRAME1" + position + position + "FRAME2" + position + "FRAME3"
	log := box("stsc", numbers(0, 2, 1, 2, 1, 2, 1, 1)) +
		box("stsz", numbers(0, 0, 3, len(position), len(position), len(position))) +
		box("stco", numbers(0, 2, start+6, start+12+2*len(position)))
	return movie(brand) + box("mdat", samples) + box("moov",
		box("mvhd", "TIMING"), track("vide", "", box("tkhd", "ROTATION"), box("udta", box("loci", position))),
		track("meta", log),
		box("udta", box("\xa9xyz", position)),
		box("meta", box("keys", "com.apple.quicktime.location.ISO6709"), box("ilst", position)),
	) + box("uuid", xmpUUID, position) + box("uuid", "SPHERICAL-VIDEO!") + box("sefd", position)
}

func converted(clusterSize string) string {
	return "\x1a\x45\xdf\xa3\x87\x42\x82\x84webm" + "\x18\x53\x80\x67\x01\xff\xff\xff\xff\xff\xff\xff" +
		"\x12\x54\xc3\x67\x92" + position + "\x1f\x43\xb6\x75" + clusterSize + "\xa3\x86FRAME1" +
		"\x12\x54\xc3\x67\x92" + position
}

func TestARecordingLosesItsLocationAndNothingThatPlays(t *testing.T) {
	t.Parallel()
	picture := []string{"FRAME1", "FRAME2", "FRAME3", "TIMING", "ROTATION", "SPHERICAL-VIDEO!"}
	tags := box("meta", numbers(0), box("ilst", box("\xa9nam", "TITLE"), box("\xa9xyz", position)))
	memo := movie("M4A ") + box("moov", box("udta", box("\xa9xyz", position), tags, numbers(0)), box("meta", position))
	for content, kept := range map[string][]string{
		filmed("isom"): picture, filmed("qt  "): picture, memo: {"TITLE"},
		converted("\x88"): {"FRAME1"}, converted("\xff"): {"FRAME1"},
	} {
		file := add(t, []byte(content))
		stored := string(file.full())
		assert.NotContains(t, stored, "35.6586", file.Type)
		assert.Len(t, stored, len(content))
		for _, part := range kept {
			assert.Equal(t, strings.Index(content, part), strings.Index(stored, part), part)
		}
		assert.Equal(t, file.Name, add(t, []byte(stored)).Name, "a file keeps its name through export and import")
	}
}

func TestARecordingThatCannotBeReadIsRefused(t *testing.T) {
	t.Parallel()
	whole := filmed("isom")
	fragmented := movie("isom") + box("moov", track("meta", box("stsz", numbers(0, 0, 0)))) + box("moof") +
		box("mdat", position)
	for _, content := range []string{whole[:len(whole)/2], fragmented} {
		folder := Folder(t.TempDir())
		_, err := folder.Add(t.Context(), "", strings.NewReader(content), blog.MaxPictureBytes)
		assert.ErrorIs(t, err, errUnreadable)
		assert.Empty(t, filesIn(t, folder))
	}
}

func TestADamagedRecordingIsRefusedOrKeepsItsSize(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	file, err := os.Create(filepath.Join(t.TempDir(), "recording"))
	require.NoError(t, err)
	defer file.Close()
	for content, strip := range map[string]func(recording) error{filmed("isom"): stripMovie,
		converted("\x88"): stripWebM} {
		for range 500 {
			damaged := []byte(content)
			damaged[random.IntN(len(damaged))] = byte(random.Uint32())
			require.NoError(t, file.Truncate(0))
			_, err := file.WriteAt(damaged, 0)
			require.NoError(t, err)
			if err := strip(recording{file, int64(len(damaged))}); err != nil {
				require.ErrorIs(t, err, errUnreadable)
			}
			info, err := file.Stat()
			require.NoError(t, err)
			require.EqualValues(t, len(damaged), info.Size())
		}
	}
}
