package feed

import (
	"encoding/json"
	"time"

	"example.com/redink/internal/blog"
)

type jsonFeed struct {
	Version     string       `json:"version"`
	Title       string       `json:"title"`
	HomeURL     string       `json:"home_page_url"`
	SelfURL     string       `json:"feed_url"`
	Description string       `json:"description,omitempty"`
	Icon        string       `json:"icon,omitempty"`
	Language    string       `json:"language"`
	Authors     []jsonAuthor `json:"authors,omitempty"`
	Items       []jsonItem   `json:"items"`
}

type jsonAuthor struct {
	Name string `json:"name"`
}

type jsonItem struct {
	ID          string           `json:"id"`
	URL         string           `json:"url"`
	Title       string           `json:"title"`
	HTML        string           `json:"content_html"`
	Summary     string           `json:"summary,omitempty"`
	Image       string           `json:"image,omitempty"`
	Published   time.Time        `json:"date_published"`
	Updated     time.Time        `json:"date_modified"`
	Authors     []jsonAuthor     `json:"authors,omitempty"`
	Tags        []string         `json:"tags,omitempty"`
	Language    string           `json:"language"`
	Attachments []jsonAttachment `json:"attachments,omitempty"`
}

type jsonAttachment struct {
	URL     string `json:"url"`
	Type    string `json:"mime_type"`
	Bytes   int64  `json:"size_in_bytes,omitempty"`
	Seconds int    `json:"duration_in_seconds,omitempty"`
}

func jsonAttachments(audio *Enclosure) []jsonAttachment {
	if audio == nil {
		return nil
	}
	return []jsonAttachment{jsonAttachment(*audio)}
}

func jsonAuthors(name string) []jsonAuthor {
	if name == "" {
		return nil
	}
	return []jsonAuthor{{name}}
}

func writeJSON(f Feed) ([]byte, error) {
	document := jsonFeed{
		Version: "https://jsonfeed.org/version/1.1", Title: f.Title, HomeURL: f.HomeURL, SelfURL: f.SelfURL,
		Description: f.Description, Icon: f.IconURL, Language: f.Language, Authors: jsonAuthors(f.Author),
		Items: []jsonItem{},
	}
	for _, e := range f.Entries {
		document.Items = append(document.Items, jsonItem{
			ID: blog.OriginalGUID(e.ID), URL: e.URL, Title: e.Title, HTML: e.HTML, Summary: e.Summary, Image: e.ImageURL,
			Published: e.Published, Updated: e.Updated, Authors: jsonAuthors(e.Author), Tags: e.Tags, Language: e.Language,
			Attachments: jsonAttachments(e.Audio),
		})
	}
	return json.Marshal(document)
}
