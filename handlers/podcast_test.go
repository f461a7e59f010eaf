package handlers_test

import (
	"fmt"
	"testing"

	"github.com/mmcdole/gofeed"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
)

func parsedFeed(t *testing.T, b *apptest.Blog, path string) *gofeed.Feed {
	parsed, err := gofeed.NewParser().ParseString(b.Visitor().Get(path).Expect(200).Body)
	require.NoError(t, err)
	return parsed
}

func TestAnArticlesFirstAudioIsItsEnclosure(t *testing.T) {
	t.Parallel()
	b := apptest.New(t, withBase("https://blog.test", "/blog"))
	first, second := b.Upload("a.wav", apptest.Silence(3)), b.Upload("b.wav", apptest.Silence(1))
	b.PostMarkdown("Rain", fmt.Sprintf("[A](/blog%s)\n\n[B](/blog%s)", first.Path(), second.Path()))
	for path, duration := range map[string]string{
		"/rss.xml": "<itunes:duration>3<", "/atom.xml": "<itunes:duration>3<", blog.PodcastPath: "<itunes:duration>3<",
		"/feed.json": `"size_in_bytes":24044,"duration_in_seconds":3`,
	} {
		enclosures := parsedFeed(t, b, path).Items[0].Enclosures
		require.Len(t, enclosures, 1)
		assert.Equal(t, "https://blog.test/blog"+first.Path()+" audio/wav", enclosures[0].URL+" "+enclosures[0].Type)
		if b.Visitor().Get(path).Has(duration); path != "/feed.json" {
			assert.Equal(t, "24044", enclosures[0].Length)
		}
	}
}

func TestThePodcastHasEveryPublicEpisodeAndWhatDirectoriesRequire(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api := b.API()
	b.Post("No audio", "<p>Words</p>")
	b.Draft("Unfinished", `<audio src="https://a.test/0.mp3"></audio>`)
	b.Visitor().Get(blog.PodcastPath).Expect(404)
	for i := range 25 {
		b.Post(fmt.Sprint("Episode ", i), fmt.Sprintf(`<audio><source src="https://a.test/%d.m4a?b"></audio>`, i))
	}
	b.Visitor().Get(blog.PodcastPath).Lacks(apptest.AuthorEmail, "itunes:owner")

	api.JSON("/api/admin/settings", object{"podcastArtwork": b.Upload("a.jpg", apptest.Picture(600, 600)).Path()}).
		Expect(400).Has("square", "600 × 600")
	api.JSON("/api/admin/settings", object{"podcastCategory": "Weather"}).Expect(400).Has("podcastCategory")
	artwork := b.Upload("a.jpg", apptest.Picture(1400, 1400))
	api.JSON("/api/admin/settings", object{
		"podcastTitle": "Rain & <more>", "podcastArtwork": artwork.Path(), "language": "zh-Hans",
		"podcastCategory": "society and culture / documentary", "podcastExplicit": true, "podcastEmail": "show@example.test",
	}).Expect(200)

	show := parsedFeed(t, b, blog.PodcastPath)
	tags := show.ITunesExt
	assert.Equal(t,
		[]string{"Rain & <more>", "zh", b.URL + artwork.Path(), "Society & Culture", "Documentary", "true",
			"show@example.test"},
		[]string{
			show.Title, show.Language, tags.Image, tags.Categories[0].Text, tags.Categories[0].Subcategory.Text, tags.Explicit,
			tags.Owner.Email,
		})
	assert.NotEmpty(t, show.Description)
	require.Len(t, show.Items, 25)
	assert.Equal(t, gofeed.Enclosure{URL: "https://a.test/24.m4a?b", Length: "0", Type: "audio/x-m4a"},
		*show.Items[0].Enclosures[0])
	api.JSON("/api/admin/media/"+artwork.Name+"/del", nil).Expect(409)
}
