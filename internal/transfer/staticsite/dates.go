package staticsite

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

var (
	dateKeys = []string{"date", "publishDate", "pubDate", "created"}
	// hugoDates are the keys that each of Hugo's dates is sought under, unless the configuration names others.
	hugoDates = map[string][]string{
		"date":        {"date", "publishDate", "pubDate", "published", "lastmod", "modified"},
		"publishDate": {"publishDate", "pubDate", "published"},
	}
	switchWords = []string{"true", "yes", "on", "y", "1"}
)

const fromFileName = ":filename"

// dateField finds one of the post's dates as its generator did.
func (e *entry) dateField(name string) value {
	keys := hugoDates[name]
	if configured := e.site.config.get("frontmatter/" + name).texts(); len(configured) > 0 {
		if at := slices.Index(configured, ":default"); at >= 0 {
			configured = slices.Replace(configured, at, at+1, keys...)
		}
		keys = configured
	}
	day, _ := e.nameParts()
	switch {
	case e.site.generator == hugo && name == "date":
		keys = slices.Concat(keys, dateKeys, []string{"publishedAt", fromFileName})
	case e.site.generator == hugo:
	case name == "date":
		keys = slices.Concat(dateKeys, []string{"publishedAt", "createdAt", fromFileName, "updatedAt"})
	default:
		keys = []string{name}
	}
	for _, key := range keys {
		field := e.front.get(key)
		if strings.EqualFold(key, fromFileName) && day != "" {
			return value{text: day, name: fromFileName}
		}
		if field.isOn() && !slices.Contains(switchWords, strings.ToLower(field.text)) {
			return field
		}
	}
	return value{}
}

// takesSlugFromName reports whether Hugo took the date out of the file's name, and made the slug of the rest.
func (e *entry) takesSlugFromName() bool {
	return e.dateField("date").name == fromFileName &&
		slices.ContainsFunc(e.site.config.get("frontmatter/date").texts(), func(key string) bool {
			return strings.EqualFold(key, fromFileName)
		})
}

// setDates returns the date that the post's address is made of.
func (e *entry) setDates() (time.Time, error) {
	fields := []value{
		e.dateField("date"), e.dateField("publishDate"),
		e.front.get("lastmod", "updated", "lastModifiedAt", "modified", "updatedAt"), e.front.get("redink/created"),
	}
	dates := make([]time.Time, len(fields))
	for i, field := range fields {
		var err error
		if dates[i], err = parseDate(e.file, field, e.site.zone); err != nil {
			return time.Time{}, err
		}
	}
	date, shown := dates[0].UTC(), cmp.Or(dates[1], dates[0])
	e.post.Published, e.post.Modified, e.post.Created = shown.UTC(), dates[2].UTC(), cmp.Or(dates[3].UTC(), date)
	// Hugo shows a date in the zone that it was written in, and the others in the site's.
	if e.post.Zone = e.site.ownZone; !shown.IsZero() && shown.Location() != e.site.zone &&
		(e.site.generator == hugo || e.post.Zone == nil) {
		e.post.Zone = shown.Location()
	}
	return dates[0], nil
}
