// Package feed writes RSS, Atom, JSON Feed and sitemaps. Every address given to it is absolute.
package feed

import (
	"encoding/xml"
	"time"
)

// Feed is a list of articles, newest first.
type Feed struct {
	Title       string
	Description string
	Language    string
	Author      string
	HomeURL     string
	SelfURL     string
	IconURL     string
	Entries     []Entry
}

// Entry is one article.
type Entry struct {
	ID        string // never changes, so that readers do not show it again
	URL       string
	Title     string
	Summary   string // plain text
	HTML      string
	ImageURL  string
	Author    string
	Language  string
	Tags      []string
	Published time.Time
	Updated   time.Time
	Audio     *Enclosure // nil without any
}

// Enclosure is a recording that goes with an entry. Its length and duration are 0 if it is on another site.
type Enclosure struct {
	URL, Type string
	Bytes     int64
	Seconds   int
}

// Format is one of the notations in which a feed is offered.
type Format struct {
	Name      string
	File      string
	MediaType string
	Write     func(Feed) ([]byte, error)
}

// Formats lists them all.
var Formats = []Format{
	{"RSS", "rss.xml", "application/rss+xml", writeRSS},
	{"Atom", "atom.xml", "application/atom+xml", writeAtom},
	{"JSON Feed", "feed.json", "application/feed+json", writeJSON},
}

// updated comes from the entries, not the clock, so that an unchanged feed keeps its ETag.
func (f Feed) updated() time.Time {
	latest := time.Unix(0, 0).UTC()
	for _, entry := range f.Entries {
		if entry.Updated.After(latest) {
			latest = entry.Updated
		}
	}
	return latest
}

func writeXML(document any) ([]byte, error) {
	body, err := xml.Marshal(document)
	return append([]byte(xml.Header), body...), err
}
