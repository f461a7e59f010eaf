package appearance

import (
	"context"
	"slices"

	"github.com/maypok86/otter/v2"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/theme"
	"example.com/redink/static"
)

// Find returns the theme whose files are served under a name. A page from another instance may know a newer
// version than this one does, so a folder that is not the theme's has the settings read again.
func (s *Service) Find(ctx context.Context, name, folder string) (blog.Theme, error) {
	if s.Workshop != nil {
		if p, _ := s.Workshop.current(); p.Name == name {
			return p.Theme, nil
		}
	}
	if p := theme.BuiltInNamed(name); p != nil {
		return p.Theme, nil
	}
	settings, err := s.store.Settings(ctx)
	if found, exists := theme.Named(settings, name); err == nil && (!exists || theme.FolderOf(found) != folder) {
		settings, err = s.store.ReloadSettings(ctx)
	}
	found, exists := theme.Named(settings, name)
	if err == nil && !exists {
		err = blog.ErrMissing
	}
	return found, err
}

// File returns a file of a theme as it is sent. Its style sheet comes after the blog's own, so that a page needs
// only one. An empty encoding is none.
func (s *Service) File(ctx context.Context, t blog.Theme, name, encoding string) ([]byte, error) {
	prepare := func(ctx context.Context, _ string) ([]byte, error) {
		content, err := s.read(ctx, t, name)
		if err != nil {
			return nil, err
		}
		if name == theme.StyleFile {
			imports, rules := theme.Styles(t, content, s.base)
			site, err := static.Read("site.css")
			if err != nil {
				return nil, err
			}
			if content = slices.Concat([]byte(imports), site); theme.BuiltInNamed(t.Name) != nil {
				content, rules = append(content, rules...), ""
			}
			// The minifier does not know all that an author may write.
			content = append(static.Minify(name, content), rules...)
		}
		return static.Compress(content, encoding)
	}
	return s.files.Get(ctx, t.Digest+" "+encoding+" "+name, otter.LoaderFunc[string, []byte](prepare))
}

func (s *Service) read(ctx context.Context, t blog.Theme, name string) ([]byte, error) {
	p := theme.BuiltInNamed(t.Name)
	if s.Workshop != nil {
		if worked, _ := s.Workshop.current(); worked.Digest == t.Digest {
			p = worked
		}
	}
	if p == nil {
		return s.store.ThemeFile(ctx, t, name)
	}
	if content, exists := p.Files[name]; exists && p.Digest == t.Digest {
		return content, nil
	}
	return nil, blog.ErrMissing
}

// Typography is what a look says of type, for the text within an element.
func (s *Service) Typography(ctx context.Context, look *theme.Look, within string) string {
	// The editor must open even if the theme's own rules cannot be had.
	own, _ := s.read(ctx, look.Theme, theme.StyleFile)
	return look.Typography(own, within)
}
