package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/redink/internal/app"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/appearance"
	"example.com/redink/internal/content/theme"
)

type themeCommand struct {
	New     newThemeCommand     `cmd:"" help:"Write a starter theme into a folder."`
	Check   checkThemeCommand   `cmd:"" help:"Name each fault of a theme."`
	Install installThemeCommand `cmd:"" help:"Install a theme, or replace the one that has its name."`
	List    listThemesCommand   `cmd:"" help:"List the themes."`
	Use     useThemeCommand     `cmd:"" help:"Show the blog in a theme."`
	Remove  removeThemeCommand  `cmd:"" help:"Remove an installed theme."`
}

type newThemeCommand struct {
	Folder string `arg:"" name:"dir" type:"path" help:"A new or empty folder, after which the theme is named."`
}

var unfitForThemeNames = regexp.MustCompile(`[^a-z0-9]+`)

func (c *newThemeCommand) Run() error {
	if existing, _ := os.ReadDir(c.Folder); len(existing) > 0 {
		return fmt.Errorf("%s is not empty", c.Folder)
	}
	name := strings.Trim(unfitForThemeNames.ReplaceAllString(strings.ToLower(filepath.Base(c.Folder)), "-"), "-")
	if !blog.ThemeName.MatchString(name) || theme.BuiltInNamed(name) != nil {
		name = "my-theme"
	}
	if err := os.MkdirAll(c.Folder, 0o750); err != nil {
		return err
	}
	for file, content := range theme.Starter().Files {
		named := strings.ReplaceAll(string(content), `"starter"`, `"`+name+`"`)
		if err := os.WriteFile(filepath.Join(c.Folder, file), []byte(named), 0o600); err != nil {
			return err
		}
	}
	fmt.Printf("Wrote the theme %s. See it with: redink serve --theme-dir %q\n", name, c.Folder)
	return nil
}

type themeLocation struct {
	Path string `arg:"" type:"path" help:"The theme's folder or zip."`
}

type checkThemeCommand struct{ themeLocation }

func (c *checkThemeCommand) Run() error {
	p, err := theme.Read(c.Path)
	if err == nil {
		err = appearance.CheckName(p)
	}
	if err == nil {
		fmt.Printf("%s %s has no faults.\n", p.Name, p.Version)
	}
	return err
}

func withThemes(ctx context.Context, cfg app.Config, run func(*app.App, *appearance.Service) error) error {
	return withExistingApp(ctx, cfg, func(a *app.App) error { return run(a, appearance.New(a.Store, blog.BaseURL{})) })
}

type installThemeCommand struct{ themeLocation }

func (c *installThemeCommand) Run(ctx context.Context, cfg app.Config) error {
	p, err := theme.Read(c.Path)
	if err != nil {
		return err
	}
	return withThemes(ctx, cfg, func(_ *app.App, themes *appearance.Service) error {
		err := themes.Install(ctx, p)
		if err == nil {
			fmt.Printf("Installed %s %s. Show it with: redink theme use %[1]s\n", p.Name, p.Version)
		}
		return err
	})
}

type listThemesCommand struct{}

func (*listThemesCommand) Run(ctx context.Context, cfg app.Config) error {
	return withExistingApp(ctx, cfg, func(a *app.App) error {
		settings, err := a.Store.Settings(ctx)
		if err != nil {
			return err
		}
		for _, t := range theme.All(settings) {
			line := []string{t.Name, blog.CleanLine(t.Version), "installed"}
			if theme.BuiltInNamed(t.Name) != nil {
				line[2] = "built-in"
			}
			if t.Name == settings.Theme {
				line = append(line, "in use")
			}
			fmt.Println(strings.Join(line, "\t"))
		}
		return nil
	})
}

type themeName struct {
	Name string `arg:"" help:"The theme's name, as redink theme list shows it."`
}

type useThemeCommand struct{ themeName }

func (c *useThemeCommand) Run(ctx context.Context, cfg app.Config) error {
	return withThemes(ctx, cfg, func(a *app.App, themes *appearance.Service) error {
		form, problems := blog.SettingsForm{Texts: map[string]string{"theme": c.Name}}.Clean()
		if problems = append(problems, themes.Check(ctx, form)...); len(problems) > 0 {
			return problems[0]
		}
		_, err := a.Store.SaveSettings(ctx, form)
		return err
	})
}

type removeThemeCommand struct{ themeName }

func (c *removeThemeCommand) Run(ctx context.Context, cfg app.Config) error {
	return withThemes(ctx, cfg, func(_ *app.App, themes *appearance.Service) error { return themes.Remove(ctx, c.Name) })
}
