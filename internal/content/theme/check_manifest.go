package theme

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/redink/internal/blog"
)

const (
	mostOptions                 = 50
	mostManifestText            = 300
	narrowestWidth, widestWidth = 320, 2400
)

// manifestCheck names what is wrong with a theme.json, and leaves its values as they are stored.
type manifestCheck struct {
	*blog.Theme
	faults *Faults
}

func (c manifestCheck) want(isSo bool, field, message string, args ...any) {
	if !isSo {
		c.faults.add(ManifestFile, message, append(args, "Field", field)...)
	}
}

func (c manifestCheck) wantOneOf(field, value string, values []string) {
	c.want(slices.Contains(values, value), field, "themeFault.notOneOf", "Values", strings.Join(values, ", "))
}

func (c manifestCheck) wantText(field, text string) {
	c.want(text != "" && blog.CheckLength(field, text, mostManifestText) == nil, field, "themeFault.required",
		"Limit", mostManifestText)
}

func (c manifestCheck) run() {
	c.Name = strings.ToLower(c.Name)
	c.want(blog.ThemeName.MatchString(c.Name), "name", "themeFault.name")
	c.wantText("title", c.Title.In("en"))
	c.wantText("version", c.Version)
	c.layouts()
	for field, width := range map[string]int{"widths.column": c.Widths.Column, "widths.wide": c.Widths.Wide} {
		c.want(width == 0 || width >= narrowestWidth && width <= widestWidth, field, "themeFault.notBetween",
			"Least", narrowestWidth, "Most", widestWidth)
	}
	c.colours("colors.light", c.Colours.Light, light)
	c.colours("colors.dark", c.Colours.Dark, dark)
	for _, feature := range c.Features {
		c.wantOneOf("features", feature, Features)
	}
	c.want(len(c.Options) <= mostOptions, "options", "themeFault.notBetween", "Least", 0, "Most", mostOptions)
	for i := range c.Options[:min(len(c.Options), mostOptions)] {
		c.option(i)
	}
}

func (c manifestCheck) layouts() {
	for _, name := range slices.Sorted(maps.Keys(c.Layouts)) {
		at := slices.IndexFunc(blog.LayoutChoices, func(choice blog.LayoutChoice) bool { return choice.Name == name })
		if c.want(at >= 0, "layouts."+name, "themeFault.unknown"); at >= 0 {
			value, _ := blog.LayoutChoices[at].Clean(name, string(c.Layouts[name])) // a wrong one comes back empty
			c.wantOneOf("layouts."+name, value, blog.LayoutChoices[at].Values)
			c.Layouts[name] = blog.Scalar(value)
		}
	}
}

func (c manifestCheck) colours(field string, colours map[string]string, s scheme) {
	before := len(*c.faults)
	for _, name := range slices.Sorted(maps.Keys(colours)) {
		colours[name], _ = blog.ParseColour(name, colours[name]) // a wrong one comes back empty
		c.want(slices.Contains(colourNames, name), field+"."+name, "themeFault.unknown")
		c.want(colours[name] != "", field+"."+name, "themeFault.notColour")
	}
	if len(*c.faults) == before {
		c.want(s.isReadable(s.palette(colours, "", "")), field, "themeFault.contrast")
	}
}

func (c manifestCheck) option(i int) {
	option, field := &c.Options[i], fmt.Sprintf("options[%d].", i)
	isFirst := i == slices.IndexFunc(c.Options, func(o blog.ThemeOption) bool {
		return strings.EqualFold(o.Name, option.Name)
	})
	c.want(blog.ThemeName.MatchString(option.Name) && isFirst, field+"name", "themeFault.name")
	c.wantText(field+"label", option.Label.In("en"))
	c.wantOneOf(field+"type", option.Type,
		[]string{blog.SwitchOption, blog.ChoiceOption, blog.ColourOption, blog.NumberOption})
	for j, choice := range option.Choices {
		c.wantText(fmt.Sprintf("%schoices[%d].value", field, j), choice.Value)
	}
	if option.Type == blog.SwitchOption {
		option.Default = cmp.Or(option.Default, "false")
	}
	value, _ := option.Clean(string(option.Default)) // a wrong one comes back empty
	c.want(value != "", field+"default", "themeFault.default")
	option.Default = blog.Scalar(value)
}
