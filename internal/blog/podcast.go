package blog

import (
	_ "embed"
	"slices"
	"strings"
)

// PodcastPath is the feed of every article that has audio.
const PodcastPath = "/podcast/rss.xml"

// The sides of a podcast's artwork, as Apple Podcasts asks.
const (
	SmallestArtwork = 1400
	LargestArtwork  = 3000
)

// Podcast is what directories want to know of the show. An empty title or description means the blog's.
type Podcast struct {
	Title, Description string
	Artwork            string // the path of an uploaded image
	Category           string // one of PodcastCategories
	IsExplicit         bool
	Email              string // is public, so it is never taken from the author's account
}

//go:embed podcast_categories.txt
var podcastCategories string

// PodcastCategories are Apple's, which it knows only in English. A subcategory is written "Arts > Books".
func PodcastCategories() []string { return strings.Split(strings.TrimSpace(podcastCategories), "\n") }

// cleanPodcastCategory also takes a subcategory alone, another separator, and "and" for "&".
func cleanPodcastCategory(field, typed string) (string, error) {
	fold := func(name string) string {
		return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !isWordRune(r) }), " ")
	}
	wanted, known := strings.ReplaceAll(fold(typed), " and ", " "), PodcastCategories()
	at := slices.IndexFunc(known, func(category string) bool {
		_, sub, _ := strings.Cut(category, " > ")
		return fold(category) == wanted || fold(sub) == wanted
	})
	switch {
	case CleanLine(typed) == "":
		return "", nil
	case at < 0 || wanted == "":
		return "", InvalidField(field, "invalid.notPodcastCategory")
	}
	return known[at], nil
}

// IsArtwork reports whether directories take the image as a podcast's artwork.
func (m Media) IsArtwork() bool {
	return (m.Type == "image/jpeg" || m.Type == "image/png") && m.Width == m.Height &&
		m.Width >= SmallestArtwork && m.Width <= LargestArtwork
}
