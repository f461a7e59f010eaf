package media

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/budget"
	"example.com/redink/internal/platform/i18n"
)

// Not parallel: it sets the process's budget.
func TestAPictureThatCannotFitIsRefusedUnread(t *testing.T) {
	defer budget.Set(0)
	side := binary.BigEndian.AppendUint32(nil, 10_000)
	// It has no pixels, so reading them would find it damaged.
	huge := slices.Concat([]byte(pngSignature), pngChunk("IHDR", slices.Concat(side, side, []byte{8, 2, 0, 0, 0})),
		pngChunk("IEND", nil))

	budget.Set(512 * budget.Megabyte)
	_, _, err := prepare(huge, formatPNG, false)
	refusal := blog.Explain(err)
	assert.Equal(t, blog.TooLarge, refusal.Kind)
	for _, language := range []string{"en", "ja", "zh-Hans"} {
		assert.Regexp(t, `10000 × 10000.* 517 MB.* 272 MB`, i18n.For(language).T(refusal.Message, refusal.Args...))
	}

	budget.Set(1024 * budget.Megabyte)
	require.NoError(t, checkSize(10_000, 10_000, picture{pixelCost: 4}))

	budget.Set(460 * budget.Megabyte) // what Linux leaves of a 512 MB server
	photo := bytes.Repeat([]byte{0}, 3<<20)
	heic, err := readHEIC(photo)
	require.NoError(t, err)
	require.NoError(t, checkSize(4032, 3024, heic))
	require.Error(t, checkSize(5712, 4284, heic))
	require.NoError(t, checkSize(8064, 6048, picture{clean: photo, pixelCost: 1.5}), "a JPEG of 48 megapixels")
}

func TestASmallServerEncodesWebPForAPhotoButNotForALargePNG(t *testing.T) {
	defer budget.Set(0)
	photo := blog.Media{Type: formatJPEG.mediaType, Width: 2400, Height: 3200}
	drawing := blog.Media{Type: formatPNG.mediaType, Width: 2400, Height: 1800}
	budget.Set(512 * budget.Megabyte)
	assert.True(t, fitsWebPEncoder(photo))
	assert.False(t, fitsWebPEncoder(drawing))
	budget.Set(1024 * budget.Megabyte)
	assert.True(t, fitsWebPEncoder(drawing))
}

func TestAStoredPictureIsDecodedOnlyInItsTurnAndIfItFits(t *testing.T) {
	defer budget.Set(0)
	folder, ctx := Folder(t.TempDir()), t.Context()
	icon, err := folder.Add(ctx, "", bytes.NewReader(animatedGIF(100)), blog.MaxPictureBytes)
	require.NoError(t, err)
	square, err := folder.Square(ctx, icon.Name, 64)
	require.NoError(t, err)
	assert.Equal(t, image.Rect(0, 0, 64, 64), square.Bounds())

	done, err := budget.AwaitTurn(ctx)
	require.NoError(t, err)
	impatient, giveUp := context.WithCancel(ctx)
	giveUp()
	_, err = folder.Square(impatient, icon.Name, 64)
	done()
	require.ErrorIs(t, err, context.Canceled)

	// As after a move to a smaller server. It has no pixels, so reading them would find it damaged.
	huge := blog.Media{Name: strings.Repeat("a", 32) + ".png", Type: formatPNG.mediaType, Width: 9000, Height: 9000}
	require.NoError(t, folder.write(ctx, huge.Name, pngClaiming(9000, 9000, 8)))
	budget.Set(budget.Smallest)
	_, err = folder.Square(ctx, huge.Name, 64)
	assert.Equal(t, "media.tooCostlyHere", blog.Explain(err).Message)
	_, err = folder.AddCopies(ctx, huge)
	assert.Equal(t, "media.tooCostlyHere", blog.Explain(err).Message)
	huge.Widths = []int{360}
	assert.Equal(t, "media.tooCostlyHere", blog.Explain(folder.RemakeCopies(ctx, huge)).Message)
}
