package api

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"example.com/redink/handlers/param"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/appearance"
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
		if setting.Name == blog.ThemeOptionsSetting {
			readThemeOptions(p, form)
			continue
		}
		switch p.Raw(setting.Name).(type) {
		case nil:
		case float64:
			form.Texts[setting.Name] = p.Literal(setting.Name)
		case bool:
			if form.Texts[setting.Name] = p.Literal(setting.Name); !strings.HasPrefix(setting.Name, "show") {
				p.Fail(blog.InvalidField(setting.Name, "invalid.notText"))
			}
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

func readThemeOptions(p *param.Values, form blog.SettingsForm) {
	const setting = blog.ThemeOptionsSetting
	if _, isObject := p.Raw(setting).(map[string]any); !isObject && p.Raw(setting) != nil {
		p.Fail(blog.InvalidField(setting, "invalid.notObject"))
	}
	names, values := p.Members(setting)
	options := map[string]string{}
	for _, name := range names {
		options[name] = values.Literal(name)
	}
	if len(options) > 0 || p.Raw(setting) != nil {
		form.Texts[setting] = blog.EncodeOptions(options)
	}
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
func CheckSettings(
	ctx context.Context, s *store.Store, looks *appearance.Service, typed blog.SettingsForm,
) (blog.SettingsForm, blog.Problems) {
	form, problems := typed.Clean()
	problems = append(problems, looks.Check(ctx, form)...)
	for _, name := range blog.FileSettings {
		if form.Texts[name] != "" {
			path, err := fileFor(ctx, s, name, form.Texts[name])
			form.Texts[name] = path
			problems.Add(err)
		}
	}
	return form, problems
}

// fileFor is the path of an uploaded font, or of an image's narrowest copy, as an icon needs no more. Artwork does.
func fileFor(ctx context.Context, s *store.Store, field, path string) (string, error) {
	name := blog.MediaNames(path)[0]
	found, err := s.MediaFiles(ctx, []string{name})
	switch image := found[name]; {
	case err != nil:
		return "", err
	case !slices.Contains(blog.ImageSettings, field):
		if image.Name == "" {
			return "", blog.InvalidField(field, "invalid.notFont")
		}
		return image.Path(), nil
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
