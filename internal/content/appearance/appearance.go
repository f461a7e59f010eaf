// Package appearance holds the rules for a blog's themes: which one it wears, and which it may install or remove.
package appearance

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/maypok86/otter/v2"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/theme"
	"example.com/redink/store"
)

// MostThemes bounds the themes that are installed, since Redis holds them.
const MostThemes = 20

// Service dresses one blog.
type Service struct {
	store *store.Store
	base  blog.BaseURL
	// Workshop, if set, is a theme that is being worked on, which this instance wears whatever the setting says.
	Workshop *Workshop

	last  atomic.Pointer[versionedLook]
	files *otter.Cache[string, []byte]
}

type versionedLook struct {
	version string
	look    *theme.Look
}

// New returns the service of a blog that is served at base.
func New(s *store.Store, base blog.BaseURL) *Service {
	return &Service{store: s, base: base, files: otter.Must(&otter.Options[string, []byte]{
		MaximumWeight: theme.MaxBytes,
		Weigher:       func(key string, content []byte) uint32 { return uint32(len(key) + len(content)) },
	})}
}

// Look is how a blog with these settings looks.
func (s *Service) Look(settings blog.Settings) *theme.Look {
	if s.Workshop != nil {
		p, faults := s.Workshop.current()
		look := theme.NewLook(p.Theme, settings, s.base)
		look.Faults = faults
		return look
	}
	if last := s.last.Load(); last != nil && last.version == settings.LookVersion {
		return last.look
	}
	look := theme.NewLook(s.Worn(settings), settings, s.base)
	s.last.Store(&versionedLook{settings.LookVersion, look})
	return look
}

// Worn is the theme that a blog with these settings is shown in.
func (s *Service) Worn(settings blog.Settings) blog.Theme {
	if s.Workshop != nil {
		p, _ := s.Workshop.current()
		return p.Theme
	}
	worn, _ := theme.Named(settings, settings.Theme) // the default stands in for one that is gone
	return worn
}

// Install adds a theme, or replaces the installed one that has its name.
func (s *Service) Install(ctx context.Context, p *theme.Package) error {
	if err := CheckName(p); err != nil {
		return err
	}
	settings, err := s.store.ReloadSettings(ctx)
	if err != nil {
		return err
	}
	if _, isInstalled := theme.Named(settings, p.Name); !isInstalled && len(settings.Themes) >= MostThemes {
		return blog.Refusal("themes.tooMany", "Limit", MostThemes)
	}
	return s.store.InstallTheme(ctx, p.Theme, p.Files)
}

// CheckName refuses a theme that has the name of a built-in one.
func CheckName(p *theme.Package) error {
	if theme.BuiltInNamed(p.Name) != nil {
		return theme.Faults{{File: theme.ManifestFile, Message: "themeFault.nameTaken", Args: []any{"Name", p.Name}}}
	}
	return nil
}

// Remove deletes an installed theme that is not in use.
func (s *Service) Remove(ctx context.Context, name string) error {
	settings, err := s.store.ReloadSettings(ctx)
	if err != nil {
		return err
	}
	if name = strings.ToLower(name); theme.BuiltInNamed(name) != nil {
		return blog.Refusal("themes.notRemovable", "Name", name)
	}
	if !slices.ContainsFunc(settings.Themes, func(t blog.Theme) bool { return t.Name == name }) {
		return &blog.Error{Kind: blog.Missing, Message: "themes.unknown", Args: []any{"Name", name}}
	}
	return s.store.RemoveTheme(ctx, name)
}
