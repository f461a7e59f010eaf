package apptest

import (
	"bytes"
	"embed"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"slices"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/store"
)

//go:embed samples
var samples embed.FS

// Upload adds a file to the library.
func (b *Blog) Upload(name string, content []byte) blog.Media {
	b.t.Helper()
	file, err := b.Library.Add(b.t.Context(), name, bytes.NewReader(content))
	Must(b.t, err)
	return file
}

// PostMarkdown publishes an article that is written in Markdown.
func (b *Blog) PostMarkdown(title, source string) store.Document {
	b.t.Helper()
	return b.Add(publish.Input{Title: &title, Content: &source, Format: new(blog.Markdown), Status: new(blog.Published)})
}

// PostEveryBlock publishes the sample article in "en" or "ja", with the files that it needs.
func (b *Blog) PostEveryBlock(language string) store.Document {
	b.t.Helper()
	source, err := samples.ReadFile("samples/blocks." + language + ".md")
	Must(b.t, err)
	link := func(name string, content []byte) string { return b.Config.Base.Link(b.Upload(name, content).Path()) }
	pairs := []string{
		"DOWNLOAD", link("readings.csv", []byte("day,mm\n1,0.2\n")), "AUDIO", link("roof.wav", Silence(2)),
		"PAGE", `[Siting a gauge](https://weather.example/gauges "Keep it clear of trees and walls."){.card}`,
	}
	for i, size := range [][2]int{{600, 340}, {450, 300}, {300, 450}, {300, 300}, {560, 315}, {300, 400}, {600, 260}} {
		pairs = append(pairs, fmt.Sprint("PHOTO", i+1), link("photo.jpg", Picture(size[0], size[1])))
	}
	return b.PostMarkdown("Rain", strings.NewReplacer(pairs...).Replace(string(source)))
}

// Picture is a JPEG of two colours that run into each other.
func Picture(width, height int) []byte {
	pixels := image.NewRGBA(image.Rect(0, 0, width, height))
	for at := range width * height {
		x, y := at%width, at/width
		pixels.SetRGBA(x, y, color.RGBA{R: byte(255 * x / width), G: 120, B: byte(255 * y / height), A: 255})
	}
	var encoded bytes.Buffer
	_ = jpeg.Encode(&encoded, pixels, &jpeg.Options{Quality: 90}) // writing to memory cannot fail
	return encoded.Bytes()
}

// Silence is a WAV file.
func Silence(seconds int) []byte {
	const rate = 8000
	number := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	return slices.Concat([]byte("RIFF"), number(36+seconds*rate), []byte("WAVEfmt "), number(16), []byte{1, 0, 1, 0},
		number(rate), number(rate), []byte{1, 0, 8, 0}, []byte("data"), number(seconds*rate),
		bytes.Repeat([]byte{128}, seconds*rate))
}
