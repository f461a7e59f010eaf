package blog

import (
	"maps"
	"strings"
)

// asText puts each setting into one text, cleaned where it can be, so that a browser's line ends are no edit.
func (f SettingsForm) asText() Form {
	clean, problems := f.Clean()
	form := Form(clean.Texts)
	for name, typed := range f.Texts {
		if problems.Of(name) != nil {
			form[name] = typed
		}
	}
	for name, links := range clean.Links {
		rows := make([]string, len(links))
		for i, link := range links {
			rows[i] = link.Label + " → " + link.URL
		}
		form[name] = strings.Join(rows, ", ")
	}
	return form
}

// Fingerprint is as that of a Form.
func (f SettingsForm) Fingerprint() string { return f.asText().Fingerprint() }

// Edits keeps those of the typed settings that were edited in a page that had the fingerprint seen.
// The problems name any that were also changed elsewhere since.
func (f SettingsForm) Edits(typed SettingsForm, seen string) (SettingsForm, Problems) {
	stored := f.asText()
	merged, clashes := stored.Merge(typed.asText(), seen)
	edits := SettingsForm{Texts: maps.Clone(typed.Texts), Links: maps.Clone(typed.Links)}
	for name, value := range merged {
		if value == stored[name] {
			delete(edits.Texts, name)
			delete(edits.Links, name)
		}
	}
	return edits, clashes
}

// Without is the form that clears each setting that names the uploaded file.
func (s Settings) Without(file string) SettingsForm {
	stored, cleared := s.Form(), SettingsForm{Texts: map[string]string{}}
	for _, name := range FileSettings {
		if shown := MediaNames(stored.Texts[name]); len(shown) > 0 && shown[0] == file {
			cleared.Texts[name] = ""
		}
	}
	return cleared
}
