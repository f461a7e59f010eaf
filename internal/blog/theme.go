package blog

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// DefaultTheme is the theme of a blog that has chosen none.
const DefaultTheme = "ink"

// Theme is what a theme.json says, and which files came with it.
type Theme struct {
	Name        string            `json:"name"`
	Title       Words             `json:"title"`
	Version     string            `json:"version"`
	Description Words             `json:"description,omitempty"`
	Author      string            `json:"author,omitempty"`
	Layouts     map[string]Scalar `json:"layouts,omitempty"`
	Widths      Widths            `json:"widths,omitzero"`
	Colours     Schemes           `json:"colors,omitzero"`
	Features    []string          `json:"features,omitempty"`
	Options     []ThemeOption     `json:"options,omitempty"`
	Digest      string            `json:"digest,omitempty"` // of all its files
}

// ThemeName is the form of a theme's name, and of an option's.
var ThemeName = regexp.MustCompile(`^[a-z][a-zA-Z0-9_-]{0,39}$`)

// Words are a text by language. In JSON, one string stands for all.
type Words map[string]string

// UnmarshalJSON reads either form.
func (w *Words) UnmarshalJSON(encoded []byte) error {
	var text string
	if json.Unmarshal(encoded, &text) == nil {
		*w = Words{"en": text}
		return nil
	}
	return json.Unmarshal(encoded, (*map[string]string)(w))
}

// In gives the text in a language, or else in English.
func (w Words) In(language string) string { return cmp.Or(w[language], w["en"], w["ja"], w["zh-Hans"]) }

// Scalar is a string, a number or a switch of JSON, as text.
type Scalar string

// UnmarshalJSON leaves a list or an object as its source, which no choice accepts.
func (s *Scalar) UnmarshalJSON(encoded []byte) error {
	if json.Unmarshal(encoded, (*string)(s)) != nil {
		*s = Scalar(encoded)
	}
	return nil
}

// Widths are in CSS pixels. Only Gallery may be 0, which is the whole window.
type Widths struct {
	Column  int `json:"column,omitempty"`
	Wide    int `json:"wide,omitempty"`
	Gallery int `json:"-"`
}

// DefaultWidths are those of the style sheets without a theme.
var DefaultWidths = Widths{Column: 680, Wide: 960, Gallery: 680}

// Sizes tells a browser how wide an image is that takes a share of a width, or with 0 of the window.
func Sizes(width int, share float64) string {
	if width == 0 {
		return fmt.Sprintf("%.0fvw", 100*share)
	}
	return fmt.Sprintf("(max-width: %dpx) %.0fvw, %.0fpx", width, 100*share, float64(width)*share)
}

// Schemes are a theme's colours, by the names of their custom properties.
type Schemes struct {
	Light map[string]string `json:"light,omitempty"`
	Dark  map[string]string `json:"dark,omitempty"`
}

// The types of a theme's option.
const (
	SwitchOption = "switch"
	ChoiceOption = "choice"
	ColourOption = "color"
	NumberOption = "number"
)

// ThemeOption is a control that a theme adds to the admin.
type ThemeOption struct {
	Name    string         `json:"name"`
	Label   Words          `json:"label"`
	Type    string         `json:"type"`
	Default Scalar         `json:"default"`
	Choices []OptionChoice `json:"choices,omitempty"`
	Min     float64        `json:"min,omitempty"`
	Max     float64        `json:"max,omitempty"`
}

// OptionChoice is one value of an option.
type OptionChoice struct {
	Value string `json:"value"`
	Label Words  `json:"label"`
}

// Field is the option's name in a form.
func (o ThemeOption) Field() string { return ThemeOptionsSetting + "." + o.Name }

// Clean returns a value of the option as it is stored.
func (o ThemeOption) Clean(typed string) (string, error) {
	switch o.Type {
	case SwitchOption:
		return cleanSwitch(o.Field(), typed)
	case ColourOption:
		return ParseColour(o.Field(), cmp.Or(typed, string(o.Default)))
	case NumberOption:
		number, err := strconv.ParseFloat(strings.Replace(foldLine(typed), ",", ".", 1), 64)
		if isWithin := number >= o.Min && number <= o.Max; err != nil || !isWithin {
			return "", InvalidField(o.Field(), "invalid.notBetween", "Least", o.Min, "Most", o.Max)
		}
		return strconv.FormatFloat(number, 'f', -1, 64), nil
	}
	var values []string
	for choice := range slices.Values(o.Choices) {
		values = append(values, choice.Value)
	}
	return oneOf(o.Field(), typed, values)
}
