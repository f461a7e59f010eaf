package feed

import (
	"cmp"
	"encoding/xml"
	"time"
)

const atomSpace = "http://www.w3.org/2005/Atom"

type atomFeed struct {
	XMLName     xml.Name    `xml:"feed"`
	Space       string      `xml:"xmlns,attr"`
	ITunesSpace string      `xml:"xmlns:itunes,attr,omitempty"`
	Language    string      `xml:"xml:lang,attr"`
	ID          string      `xml:"id"`
	Title       string      `xml:"title"`
	Subtitle    string      `xml:"subtitle,omitempty"`
	Updated     time.Time   `xml:"updated"`
	Author      string      `xml:"author>name"`
	Icon        string      `xml:"icon,omitempty"`
	Links       []atomLink  `xml:"link"`
	Entries     []atomEntry `xml:"entry"`
}

type atomLink struct {
	Rel   string `xml:"rel,attr"`
	Type  string `xml:"type,attr"`
	Href  string `xml:"href,attr"`
	Bytes int64  `xml:"length,attr,omitempty"`
}

type atomEntry struct {
	Language   string         `xml:"xml:lang,attr"`
	ID         string         `xml:"id"`
	Title      string         `xml:"title"`
	Links      []atomLink     `xml:"link"`
	Published  time.Time      `xml:"published"`
	Updated    time.Time      `xml:"updated"`
	Author     string         `xml:"author>name"`
	Categories []atomCategory `xml:"category"`
	Summary    string         `xml:"summary,omitempty"`
	Content    atomContent    `xml:"content"`
	Seconds    int            `xml:"itunes:duration,omitempty"`
}

type atomCategory struct {
	Term string `xml:"term,attr"`
}

type atomContent struct {
	Type string `xml:"type,attr"`
	HTML string `xml:",chardata"`
}

func writeAtom(f Feed) ([]byte, error) {
	document := atomFeed{
		Space: atomSpace, Language: f.Language, ID: f.HomeURL, Title: f.Title, Subtitle: f.Description,
		Updated: f.updated(), Author: cmp.Or(f.Author, f.Title), Icon: f.IconURL,
		Links: []atomLink{{"self", "application/atom+xml", f.SelfURL, 0}, {"alternate", "text/html", f.HomeURL, 0}},
	}
	for _, e := range f.Entries {
		entry := atomEntry{
			Language: e.Language, ID: e.ID, Title: e.Title, Links: []atomLink{{"alternate", "text/html", e.URL, 0}},
			Published: e.Published, Updated: e.Updated, Author: cmp.Or(e.Author, document.Author), Summary: e.Summary,
			Content: atomContent{Type: "html", HTML: e.HTML},
		}
		if e.Audio != nil {
			entry.Links = append(entry.Links, atomLink{"enclosure", e.Audio.Type, e.Audio.URL, e.Audio.Bytes})
			entry.Seconds, document.ITunesSpace = e.Audio.Seconds, iTunesSpace
		}
		for _, tag := range e.Tags {
			entry.Categories = append(entry.Categories, atomCategory{tag})
		}
		document.Entries = append(document.Entries, entry)
	}
	return writeXML(document)
}
