package blog

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
	"golang.org/x/text/unicode/norm"
)

// Appearance is how the author has dressed the blog. Whatever is empty is left to the theme.
type Appearance struct {
	Theme        string
	Layouts      map[string]string // by the names of LayoutChoices
	ThemeOptions map[string]string

	Accent, Background    string // #rrggbb
	HeadingFont, TextFont string // the paths of uploaded fonts
	HasSchemeSwitch       bool
	Logo                  string // the path of an uploaded image
	Introduction          string // plain text
	HomePage              int64  // the standalone page that is the front page
	FooterText            string
	FooterLinks           []Link
	CustomCSS             string
}

// LayoutChoice is something that a theme chooses and the author may change. Its first value is the default.
type LayoutChoice struct {
	Name   string
	Values []string
}

var shownOrNot = []string{"true", "false"}

// LayoutChoices lists them all.
var LayoutChoices = []LayoutChoice{
	{"frontPage", []string{"list", "cards", "magazine", "grid", "posts", "index"}},
	{"header", []string{"left", "centered", "sidebar"}},
	{"covers", []string{"wide", "column", "full"}},
	{"galleries", []string{"column", "wide", "full"}},
	{"showDate", shownOrNot}, {"showByline", shownOrNot}, {"showReadingTime", shownOrNot}, {"showCounts", shownOrNot},
	{"fonts", []string{"classic", "system", "editorial", "technical", "geometric"}},
	{"textSize", []string{"medium", "small", "large", "larger"}},
	{"scheme", []string{"system", "light", "dark"}},
}

// Clean returns one of the values, or nothing for the theme's choice.
func (c LayoutChoice) Clean(field, typed string) (string, error) {
	if CleanLine(typed) == "" {
		return "", nil
	}
	return oneOf(field, strings.Replace(strings.ToLower(typed), "centred", "centered", 1), c.Values)
}

// ThemeOptionsSetting holds the values of themes' options as a JSON object.
const ThemeOptionsSetting = "themeOptions"

// lookSettings are the text settings that make up an Appearance.
var lookSettings = append(layoutSettings(), []TextSetting{
	{"theme", func(s Settings) string { return s.Theme }, cleanThemeName},
	{ThemeOptionsSetting, showOptions, limited(OptionalLine, MaxCustomCSS)},
	{"accent", func(s Settings) string { return s.Accent }, ParseColour},
	{"background", func(s Settings) string { return s.Background }, ParseColour},
	{"headingFont", func(s Settings) string { return s.HeadingFont }, cleanFont},
	{"textFont", func(s Settings) string { return s.TextFont }, cleanFont},
	{"schemeSwitch", func(s Settings) string { return strconv.FormatBool(s.HasSchemeSwitch) }, cleanSwitch},
	{"logo", func(s Settings) string { return s.Logo }, cleanImage},
	{"introduction", func(s Settings) string { return s.Introduction }, limited(cleanLines, MaxBio)},
	{"homePage", func(s Settings) string { return strconv.FormatInt(s.HomePage, 10) }, cleanID},
	{"footerText", func(s Settings) string { return s.FooterText }, limited(cleanLines, MaxDescription)},
	{"customCss", func(s Settings) string { return s.CustomCSS }, limited(cleanLines, MaxCustomCSS)},
}...)

func layoutSettings() (settings []TextSetting) {
	for _, choice := range LayoutChoices {
		show := func(s Settings) string { return s.Layouts[choice.Name] }
		settings = append(settings, TextSetting{choice.Name, show, choice.Clean})
	}
	return settings
}

// LookForm holds the settings of the appearance alone.
func (s Settings) LookForm() SettingsForm {
	form := SettingsForm{Texts: map[string]string{}, Links: map[string][]Link{"footerLinks": s.FooterLinks}}
	for _, setting := range lookSettings {
		form.Texts[setting.Name] = setting.show(s)
	}
	return form
}

func showOptions(s Settings) string { return EncodeOptions(s.ThemeOptions) }

// EncodeOptions spells the setting that holds the values of options.
func EncodeOptions(values map[string]string) string {
	if len(values) == 0 {
		return "{}"
	}
	encoded, _ := json.Marshal(values) // they are strings
	return string(encoded)
}

// DecodeOptions reads that setting. Like any malformed field, it may read as empty.
func DecodeOptions(setting string) map[string]string {
	values := map[string]string{}
	_ = json.Unmarshal([]byte(setting), &values)
	return values
}

func foldLine(typed string) string { return CleanLine(norm.NFKC.String(typed)) }

func oneOf(field, typed string, values []string) (string, error) {
	if at := slices.IndexFunc(values, func(value string) bool {
		return strings.EqualFold(value, foldLine(typed))
	}); at >= 0 {
		return values[at], nil
	}
	return "", InvalidField(field, "invalid.notOneOf", "Values", strings.Join(values, ", "))
}

func cleanThemeName(_, typed string) (string, error) {
	if name := strings.ToLower(foldLine(typed)); name != "" {
		return name, nil
	}
	return DefaultTheme, nil
}

var hexColour = regexp.MustCompile(`^#([0-9a-f]{3}){1,2}$`)

// ParseColour returns #rrggbb, or nothing for nothing.
func ParseColour(field, typed string) (string, error) {
	digits := strings.TrimPrefix(strings.ToLower(foldLine(typed)), "#")
	if digits == "" {
		return "", nil
	}
	colour, err := colorful.Hex("#" + digits)
	if err != nil || !hexColour.MatchString("#"+digits) {
		return "", InvalidField(field, "invalid.colour")
	}
	return colour.Hex(), nil
}

func cleanFont(field, typed string) (string, error) {
	path := mediaURL.FindString(typed)
	if !strings.HasSuffix(path, ".woff2") && CleanLine(typed) != "" {
		return "", InvalidField(field, "invalid.notFont")
	}
	return path, nil
}

func cleanID(field, typed string) (string, error) {
	id, err := strconv.ParseUint("0"+foldLine(typed), 10, 63)
	if err != nil {
		return "", InvalidField(field, "invalid.notPage")
	}
	return strconv.FormatUint(id, 10), nil
}
