package feed

import (
	"strings"

	"golang.org/x/text/language"
)

const iTunesSpace = "http://www.itunes.com/dtds/podcast-1.0.dtd"

// Show is what podcast directories ask for beyond a feed. What is empty is left out.
type Show struct {
	ArtworkURL string
	Category   string // perhaps with a subcategory, as in "Arts > Books"
	IsExplicit bool
	Email      string
}

type showTags struct {
	Author   string          `xml:"itunes:author"`
	Artwork  *iTunesImage    `xml:"itunes:image"`
	Category *iTunesCategory `xml:"itunes:category"`
	Explicit bool            `xml:"itunes:explicit"`
	Type     string          `xml:"itunes:type"`
	Owner    *iTunesOwner    `xml:"itunes:owner"`
}

type iTunesImage struct {
	URL string `xml:"href,attr"`
}

type iTunesCategory struct {
	Name  string          `xml:"text,attr"`
	Inner *iTunesCategory `xml:"itunes:category"`
}

type iTunesOwner struct {
	Name  string `xml:"itunes:name"`
	Email string `xml:"itunes:email"`
}

func categoryOf(path string) *iTunesCategory {
	if path == "" {
		return nil
	}
	name, inner, _ := strings.Cut(path, " > ")
	return &iTunesCategory{name, categoryOf(inner)}
}

// WritePodcast writes RSS with the tags that Apple Podcasts and Spotify require.
func WritePodcast(f Feed, show Show) ([]byte, error) {
	tags := &showTags{Author: f.Author, Category: categoryOf(show.Category), Explicit: show.IsExplicit, Type: "episodic"}
	if show.ArtworkURL != "" {
		tags.Artwork = &iTunesImage{show.ArtworkURL}
	}
	if show.Email != "" {
		tags.Owner = &iTunesOwner{f.Author, show.Email}
	}
	document := newRSS(f)
	document.ITunesSpace, document.Channel.showTags = iTunesSpace, tags
	// Apple takes an ISO 639 code with a region at most, and refuses a script as in zh-Hans.
	base, _, region := language.Make(f.Language).Raw()
	document.Channel.Language = strings.ToLower(strings.TrimSuffix(base.String()+"-"+region.String(), "-ZZ"))
	return writeXML(document)
}
