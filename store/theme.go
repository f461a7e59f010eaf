package store

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var (
	installThemeScript = script("install_theme")
	removeThemeScript  = script("remove_theme")
)

// installedPrefix begins the fields of the settings that describe installed themes. Each instance so has them at hand.
const installedPrefix = "installed."

// defaultLook tells the script that saves settings which of them are the appearance, and what an absent one means.
var defaultLook = asJSON(settingsFields(blog.DefaultSettings().LookForm()))

func decodeAppearance(f fields) blog.Appearance {
	layouts := map[string]string{}
	for _, choice := range blog.LayoutChoices {
		layouts[choice.Name] = f[choice.Name]
	}
	return blog.Appearance{
		Theme: cmp.Or(f["theme"], blog.DefaultTheme), Layouts: layouts,
		ThemeOptions: blog.DecodeOptions(f[blog.ThemeOptionsSetting]), Accent: f["accent"], Background: f["background"],
		HeadingFont: f["headingFont"], TextFont: f["textFont"], HasSchemeSwitch: f["schemeSwitch"] == "true",
		Logo: f["logo"], Introduction: f["introduction"], HomePage: f.number("homePage"), FooterText: f["footerText"],
		FooterLinks: f.links("footerLinks"), CustomCSS: f["customCss"],
	}
}

func decodeThemes(f fields) (themes []blog.Theme) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		var theme blog.Theme
		if strings.HasPrefix(name, installedPrefix) && json.Unmarshal([]byte(f[name]), &theme) == nil {
			themes = append(themes, theme)
		}
	}
	return themes
}

func lookVersion(s blog.Settings) string {
	parts := []string{asJSON(s.Appearance), s.HeadSnippet, s.FootSnippet}
	for _, theme := range s.Themes {
		parts = append(parts, theme.Digest)
	}
	return blog.Digest(parts...)
}

// WithLook returns the settings as they would be with the appearance in a clean form. It stores nothing.
func WithLook(settings blog.Settings, form blog.SettingsForm) blog.Settings {
	look := settingsFields(settings.LookForm())
	maps.Copy(look, settingsFields(form))
	settings.Appearance = decodeAppearance(look)
	settings.LookVersion = lookVersion(settings)
	return settings
}

// isStoredAsText tells the files that redis-cli can show. The others are stored in Base64.
func isStoredAsText(name string) bool { return path.Ext(name) == ".css" || path.Ext(name) == ".json" }

// InstallTheme stores a theme with its files, in the place of any that has its name.
func (s *Store) InstallTheme(ctx context.Context, theme blog.Theme, files map[string][]byte) error {
	args := []any{installedPrefix + theme.Name, asJSON(theme)}
	for name, content := range files {
		if !isStoredAsText(name) {
			content = base64.StdEncoding.AppendEncode(nil, content)
		}
		args = append(args, name, content)
	}
	return s.changeSettings(ctx, installThemeScript, themeFilesKey(theme.Name), args...)
}

// RemoveTheme deletes an installed theme, unless it is in use.
func (s *Store) RemoveTheme(ctx context.Context, name string) error {
	return s.changeSettings(ctx, removeThemeScript, themeFilesKey(name), installedPrefix+name, name)
}

// ThemeFile returns one file of an installed theme. It is missing if the theme has been replaced since.
func (s *Store) ThemeFile(ctx context.Context, theme blog.Theme, name string) ([]byte, error) {
	var file, installed *redis.StringCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		file = pipe.HGet(ctx, themeFilesKey(theme.Name), name)
		installed = pipe.HGet(ctx, settingsKey, installedPrefix+theme.Name)
	})
	switch {
	case err != nil:
		return nil, err
	case file.Err() != nil || !strings.Contains(installed.Val(), theme.Digest):
		return nil, blog.ErrMissing
	case isStoredAsText(name):
		return file.Bytes()
	}
	return base64.StdEncoding.DecodeString(file.Val())
}
