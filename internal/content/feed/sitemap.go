package feed

import (
	"encoding/xml"
	"html"
	"time"
)

// The sitemap protocol's limits on one file.
const (
	maxLocations    = 50_000
	maxSitemapBytes = 50 << 20
)

const (
	sitemapSpace = "http://www.sitemaps.org/schemas/sitemap/0.9"
	markupBytes  = 100 // more than the tags around one address take
)

// Location is a page, or a part of the sitemap, with the time of its last change if that is known.
type Location struct {
	URL      string
	Modified time.Time
}

// SplitSitemap cuts the locations into as few files as the protocol allows. There is always one.
func SplitSitemap(locations []Location) [][]Location {
	var parts [][]Location
	start, size := 0, 2*markupBytes
	for i, location := range locations {
		more := len(html.EscapeString(location.URL)) + markupBytes
		if i-start == maxLocations || size+more > maxSitemapBytes {
			parts, start, size = append(parts, locations[start:i]), i, 2*markupBytes
		}
		size += more
	}
	return append(parts, locations[start:])
}

// LastModified is the latest change among the locations.
func LastModified(locations []Location) (latest time.Time) {
	for _, location := range locations {
		if location.Modified.After(latest) {
			latest = location.Modified
		}
	}
	return latest
}

// Sitemap writes a file of pages.
func Sitemap(pages []Location) ([]byte, error) { return writeLocations("urlset", "url", pages) }

// SitemapIndex writes a file that names the parts of a split sitemap.
func SitemapIndex(parts []Location) ([]byte, error) {
	return writeLocations("sitemapindex", "sitemap", parts)
}

type sitemapEntry struct {
	XMLName  xml.Name
	URL      string `xml:"loc"`
	Modified string `xml:"lastmod,omitempty"`
}

func writeLocations(root, element string, locations []Location) ([]byte, error) {
	entries := make([]sitemapEntry, len(locations))
	for i, location := range locations {
		entries[i] = sitemapEntry{XMLName: xml.Name{Local: element}, URL: location.URL}
		if !location.Modified.IsZero() {
			entries[i].Modified = location.Modified.Format(time.RFC3339)
		}
	}
	return writeXML(struct {
		XMLName xml.Name
		Space   string `xml:"xmlns,attr"`
		Entries []sitemapEntry
	}{xml.Name{Local: root}, sitemapSpace, entries})
}
