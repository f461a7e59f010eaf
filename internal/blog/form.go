package blog

import (
	"maps"
	"net/url"
	"slices"
)

// Form holds the text of a form's fields, by name.
type Form map[string]string

func mark(value string) string { return Digest(value)[:12] }

// Fingerprint stands for the values. A page sends it back, so that Merge can tell what was edited there.
func (f Form) Fingerprint() string {
	marks := url.Values{}
	for name, value := range f {
		marks.Set(name, mark(value))
	}
	return marks.Encode()
}

// Merge lays over the stored values those that were edited in a page that had the fingerprint seen. A field
// that was also changed elsewhere since is a problem too. Without a fingerprint, all that was typed is an edit.
func (f Form) Merge(typed Form, seen string) (merged Form, clashes Problems) {
	marks, _ := url.ParseQuery(seen) // what cannot be read was not seen
	merged = maps.Clone(f)
	for _, name := range slices.Sorted(maps.Keys(typed)) {
		before, stored := marks.Get(name), f[name]
		if mark(typed[name]) == before || typed[name] == stored {
			continue
		}
		merged[name] = typed[name]
		if before != "" && mark(stored) != before {
			clashes = append(clashes, changedElsewhere(name, stored))
		}
	}
	return merged, clashes
}

func changedElsewhere(field, value string) *Error {
	if value == "" {
		return &Error{Kind: Stale, Field: field, Message: "form.emptiedElsewhere"}
	}
	const shown = 120
	quoted := Excerpt(CleanLine(value), shown)
	return &Error{Kind: Stale, Field: field, Message: "form.changedElsewhere", Args: []any{"Value", quoted}}
}
