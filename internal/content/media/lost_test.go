package media

import (
	"bytes"
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
)

func TestEveryLostCopyIsMadeAgainInItsSizeAndFormat(t *testing.T) {
	t.Parallel()
	for _, data := range [][]byte{
		jpegOf(scene(900, 500)), pngOf(scene(500, 200)), webpOf(webpSolid(900, 500, color.NRGBA{R: 200, A: 255}, 100_000)),
	} {
		folder, ctx := Folder(t.TempDir()), t.Context()
		file, err := folder.Add(ctx, "", bytes.NewReader(data), blog.MaxPictureBytes)
		require.NoError(t, err)
		file.HasWebP, err = folder.AddWebP(ctx, file)
		require.NoError(t, err)
		require.NotEmpty(t, file.Widths, file.Type)
		require.ElementsMatch(t, filesIn(t, folder), append(file.CopyNames(), file.Name))

		file.HasWebP = true
		require.NoError(t, folder.Store.Remove(ctx, file.CopyName(file.Widths[0])))
		require.NoError(t, folder.Store.Remove(ctx, file.WebPName(file.Widths[0])))
		require.NoError(t, folder.RemakeCopies(ctx, file))
		for _, name := range file.CopyNames() {
			content, err := folder.read(ctx, name)
			require.NoError(t, err)
			size, format, err := image.DecodeConfig(bytes.NewReader(content))
			require.NoError(t, err)
			assert.Equal(t, TypeOf(name), "image/"+format)
			assert.Contains(t, []string{file.CopyName(size.Width), file.WebPName(size.Width)}, name)
		}
	}
}
