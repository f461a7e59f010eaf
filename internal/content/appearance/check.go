package appearance

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/theme"
)

// Check holds a clean form to what the blog has, and completes its options with those that are stored.
func (s *Service) Check(ctx context.Context, form blog.SettingsForm) (problems blog.Problems) {
	settings, err := s.store.ReloadSettings(ctx)
	if err != nil {
		return blog.Problems{blog.Explain(err)}
	}
	if _, exists := theme.Named(settings, form.Texts["theme"]); !exists && form.Texts["theme"] != "" {
		problems.Add(blog.InvalidField("theme", "themes.unknown", "Name", blog.Truncate(form.Texts["theme"], 40)))
	}
	problems = append(problems, s.CompleteOptions(settings, form)...)
	for _, name := range []string{"headSnippet", "footSnippet"} {
		problems.Add(theme.CheckSnippet(name, form.Texts[name]))
	}
	if id, _ := strconv.ParseInt(form.Texts["homePage"], 10, 64); id != 0 && id != settings.HomePage {
		page, err := s.store.PublicArticle(ctx, id)
		if blog.IsKind(err, blog.Missing) || err == nil && !page.IsPage {
			err = blog.InvalidField("homePage", "invalid.notPage")
		}
		problems.Add(err)
	}
	return problems
}

// CompleteOptions turns the options in a form, which are those of the theme that it chooses, into the whole setting.
// That keeps the values of other themes' options, for when the author goes back to one.
func (s *Service) CompleteOptions(settings blog.Settings, form blog.SettingsForm) (problems blog.Problems) {
	encoded, isGiven := form.Texts[blog.ThemeOptionsSetting]
	if !isGiven {
		return nil
	}
	settings.Theme = cmp.Or(form.Texts["theme"], settings.Theme)
	chosen, typed := s.Worn(settings), blog.DecodeOptions(encoded)
	values := map[string]string{}
	maps.Copy(values, settings.ThemeOptions)
	for _, option := range chosen.Options {
		delete(values, option.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(typed)) {
		at := slices.IndexFunc(chosen.Options, func(option blog.ThemeOption) bool {
			return strings.EqualFold(option.Name, name)
		})
		if at < 0 {
			if _, isStored := settings.ThemeOptions[name]; !isStored {
				problems.Add(blog.InvalidField(blog.ThemeOptionsSetting, "themes.unknownOption", "Name",
					blog.Truncate(name, 40)))
			}
			continue
		}
		option := chosen.Options[at]
		value, err := option.Clean(cmp.Or(typed[name], string(option.Default)))
		problems.Add(err)
		if values[option.Name] = cmp.Or(value, typed[name]); value == string(option.Default) {
			delete(values, option.Name)
		}
	}
	form.Texts[blog.ThemeOptionsSetting] = blog.EncodeOptions(values)
	return problems
}
