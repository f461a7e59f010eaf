package feed

import (
	"encoding/xml"
	"html"
	"time"

	"example.com/redink/internal/blog"
)

type rssDocument struct {
	XMLName      xml.Name   `xml:"rss"`
	Version      string     `xml:"version,attr"`
	AtomSpace    string     `xml:"xmlns:atom,attr"`
	ContentSpace string     `xml:"xmlns:content,attr"`
	DublinSpace  string     `xml:"xmlns:dc,attr"`
	ITunesSpace  string     `xml:"xmlns:itunes,attr,omitempty"`
	Channel      rssChannel `xml:"channel"`
}

type rssChannel struct {
	Title       string   `xml:"title"`
	Link        string   `xml:"link"`
	Description string   `xml:"description"`
	Language    string   `xml:"language"`
	Built       string   `xml:"lastBuildDate"`
	Self        atomLink `xml:"atom:link"`
	*showTags
	Items []rssItem `xml:"item"`
}

type rssItem struct {
	Title       string        `xml:"title"`
	Link        string        `xml:"link"`
	GUID        rssGUID       `xml:"guid"`
	Published   string        `xml:"pubDate"`
	Creator     string        `xml:"dc:creator,omitempty"`
	Categories  []string      `xml:"category"`
	Description string        `xml:"description"`
	Content     string        `xml:"content:encoded"`
	Enclosure   *rssEnclosure `xml:"enclosure"`
	Seconds     int           `xml:"itunes:duration,omitempty"`
}

type rssEnclosure struct {
	URL   string `xml:"url,attr"`
	Bytes int64  `xml:"length,attr"`
	Type  string `xml:"type,attr"`
}

type rssGUID struct {
	IsPermaLink bool   `xml:"isPermaLink,attr"`
	Value       string `xml:",chardata"`
}

func writeRSS(f Feed) ([]byte, error) { return writeXML(newRSS(f)) }

func newRSS(f Feed) rssDocument {
	document := rssDocument{
		Version: "2.0", AtomSpace: atomSpace, ContentSpace: "http://purl.org/rss/1.0/modules/content/",
		DublinSpace: "http://purl.org/dc/elements/1.1/",
		Channel: rssChannel{
			Title: f.Title, Link: f.HomeURL, Description: f.Description, Language: f.Language,
			Built: f.updated().Format(time.RFC1123Z),
			Self:  atomLink{Rel: "self", Type: "application/rss+xml", Href: f.SelfURL},
		},
	}
	for _, e := range f.Entries {
		item := rssItem{
			Title: e.Title, Link: e.URL, GUID: rssGUID{Value: blog.OriginalGUID(e.ID)},
			Published: e.Published.Format(time.RFC1123Z),
			Creator:   e.Author, Categories: e.Tags, Content: e.HTML,
			Description: html.EscapeString(e.Summary), // readers take this element for HTML
		}
		if e.Audio != nil {
			item.Enclosure, item.Seconds = &rssEnclosure{e.Audio.URL, e.Audio.Bytes, e.Audio.Type}, e.Audio.Seconds
			document.ITunesSpace = iTunesSpace
		}
		document.Channel.Items = append(document.Channel.Items, item)
	}
	return document
}
