package api

import (
	"context"
	"slices"
	"strconv"

	"example.com/redink/handlers/param"
	"example.com/redink/internal/blog"
	"example.com/redink/store"
)

// ReadSettingsForm reads the settings that a request gives, as they were typed.
func ReadSettingsForm(p *param.Values) blog.SettingsForm {
	form := blog.SettingsForm{Texts: map[string]string{}, Links: map[string][]blog.Link{}}
	for _, setting := range blog.TextSettings {
		if slices.Contains(blog.SwitchSettings, setting.Name) {
			if isOn := p.Bool(setting.Name); isOn != nil {
				form.Texts[setting.Name] = strconv.FormatBool(*isOn)
			}
			continue
		}
		switch p.Raw(setting.Name).(type) {
		case nil:
		case float64:
			form.Texts[setting.Name] = p.Literal(setting.Name)
		default:
			form.Texts[setting.Name] = p.String(setting.Name)
		}
	}
	for _, name := range blog.LinkSettings {
		if list := p.Raw(name); list != nil {
			form.Links[name] = readLinkObjects(p, name, list)
		} else if rows := readLinkRows(p, name); rows != nil {
			form.Links[name] = rows
		}
	}
	return form
}

// readLinkRows reads a form's rows, which repeat the names NAMELabel and NAMEAddress.
func readLinkRows(p *param.Values, name string) (links []blog.Link) {
	whole := func(text string) []string { return []string{text} }
	labels, urls := param.Or(p.List(name+"Label", whole), nil), param.Or(p.List(name+"Address", whole), nil)
	if len(labels) != len(urls) {
		p.Fail(blog.InvalidField(name, "invalid.notLinks"))
		return nil
	}
	for row, label := range labels {
		links = append(links, blog.Link{Label: label, URL: urls[row]})
	}
	return links
}

func readLinkObjects(p *param.Values, name string, list any) (links []blog.Link) {
	items, isValid := list.([]any)
	for _, item := range items {
		object, isObject := item.(map[string]any)
		row := param.FromObject(object)
		link := blog.Link{Label: row.String("label"), URL: row.String("address")}
		links = append(links, link)
		isValid = isValid && isObject && row.Err() == nil && (row.Text("label") != nil || row.Text("address") != nil)
	}
	if !isValid {
		p.Fail(blog.InvalidField(name, "invalid.notLinks"))
	}
	return links
}

// CheckSettings returns the form as it is stored, or all that is wrong with it.
func CheckSettings(ctx context.Context, s *store.Store, typed blog.SettingsForm) (blog.SettingsForm, blog.Problems) {
	form, problems := typed.Clean()
	for _, name := range blog.ImageSettings {
		if form.Texts[name] != "" {
			path, err := imageFor(ctx, s, name, form.Texts[name])
			form.Texts[name] = path
			problems.Add(err)
		}
	}
	return form, problems
}

// imageFor is the path of an uploaded image's narrowest copy, as an icon or a portrait needs no more. Artwork does.
func imageFor(ctx context.Context, s *store.Store, field, path string) (string, error) {
	name := blog.MediaNames(path)[0]
	found, err := s.MediaFiles(ctx, []string{name})
	switch image := found[name]; {
	case err != nil:
		return "", err
	case image.Width == 0:
		return "", blog.InvalidField(field, "invalid.notUploadedImage")
	case field == "podcastArtwork" && !image.IsArtwork():
		return "", blog.InvalidField(field, "invalid.notArtwork", "Least", blog.SmallestArtwork, "Width", image.Width,
			"Height", image.Height)
	case field != "podcastArtwork" && len(image.Widths) > 0:
		return "/media/" + image.CopyName(image.Widths[0]), nil
	default:
		return image.Path(), nil
	}
}
