package theme

import (
	"io/fs"
	"slices"
	"sync"

	"example.com/redink/internal/blog"
	"example.com/redink/static"
)

func embedded(name string) *Package {
	folder, err := fs.Sub(static.Themes, "themes/"+name)
	if err != nil {
		panic(err)
	}
	p, err := ReadFolder(folder, name)
	if err != nil {
		panic(err)
	}
	return p
}

// BuiltIn are the themes that every blog has, the default first.
var BuiltIn = sync.OnceValue(func() []*Package {
	return []*Package{embedded(blog.DefaultTheme), embedded("journal"), embedded("terminal"), embedded("gallery")}
})

// Starter is the theme from which an author makes their own.
func Starter() *Package { return embedded("starter") }

// BuiltInNamed returns nil for the name of any other theme.
func BuiltInNamed(name string) *Package {
	if at := slices.IndexFunc(BuiltIn(), func(p *Package) bool { return p.Name == name }); at >= 0 {
		return BuiltIn()[at]
	}
	return nil
}

// All lists a blog's themes: those that are built in, and then those that it has installed.
func All(settings blog.Settings) (themes []blog.Theme) {
	for _, p := range BuiltIn() {
		themes = append(themes, p.Theme)
	}
	return append(themes, settings.Themes...)
}

// Named finds one of those. If there is none, it returns the default.
func Named(settings blog.Settings, name string) (found blog.Theme, exists bool) {
	themes := All(settings)
	at := slices.IndexFunc(themes, func(t blog.Theme) bool { return t.Name == name })
	return themes[max(at, 0)], at >= 0
}
