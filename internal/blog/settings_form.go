package blog

import (
	"strconv"
	"strings"
)

// Limits on settings.
const (
	MaxBio       = 2000
	MaxCustomCSS = 100_000
	MaxSnippet   = 20_000
	MaxLinks     = 20
)

// SettingsForm holds some of the settings, by the names that the form, the API and Redis share.
type SettingsForm struct {
	Texts map[string]string
	Links map[string][]Link
}

// TextSetting is a setting that is typed into one field.
type TextSetting struct {
	Name  string
	show  func(Settings) string
	clean func(field, typed string) (string, error)
}

// TextSettings and LinkSettings list all that the author can set.
var (
	TextSettings = append([]TextSetting{
		{"title", func(s Settings) string { return s.Title }, limited(RequiredLine, MaxTitle)},
		{"description", func(s Settings) string { return s.Description }, limited(OptionalLine, MaxDescription)},
		{"language", func(s Settings) string { return s.Language }, cleanLanguage},
		{"timeZone", func(s Settings) string { return s.Zone.String() }, cleanZone},
		{"pageSize", func(s Settings) string { return strconv.Itoa(s.PageSize) }, cleanPageSize},

		{"icon", func(s Settings) string { return s.Icon }, cleanImage},
		{"headSnippet", func(s Settings) string { return s.HeadSnippet }, limited(cleanLines, MaxSnippet)},
		{"footSnippet", func(s Settings) string { return s.FootSnippet }, limited(cleanLines, MaxSnippet)},

		{"authorName", func(s Settings) string { return s.AuthorName }, limited(RequiredLine, MaxName)},
		{"authorPicture", func(s Settings) string { return s.AuthorPicture }, cleanImage},
		{"authorBio", func(s Settings) string { return s.AuthorBio }, limited(cleanLines, MaxBio)},

		{"markdownBreaks", func(s Settings) string { return strconv.FormatBool(s.MarkdownBreaks) }, cleanSwitch},
		{"linkCards", func(s Settings) string { return strconv.FormatBool(s.LinkCards) }, cleanSwitch},

		{"newsletter", func(s Settings) string { return strconv.FormatBool(s.Newsletter) }, cleanSwitch},
		{"newsletterPitch", func(s Settings) string { return s.NewsletterPitch }, limited(OptionalLine, MaxTitle)},
		{"onlyMembersComment", func(s Settings) string { return strconv.FormatBool(s.OnlyMembersComment) }, cleanSwitch},

		{"podcastTitle", func(s Settings) string { return s.Podcast.Title }, limited(OptionalLine, MaxTitle)},
		{"podcastDescription", func(s Settings) string {
			return s.Podcast.Description
		}, limited(cleanLines, MaxDescription)},
		{"podcastArtwork", func(s Settings) string { return s.Podcast.Artwork }, cleanImage},
		{"podcastCategory", func(s Settings) string { return s.Podcast.Category }, cleanPodcastCategory},
		{"podcastExplicit", func(s Settings) string { return strconv.FormatBool(s.Podcast.IsExplicit) }, cleanSwitch},
		{"podcastEmail", func(s Settings) string { return s.Podcast.Email }, cleanOptionalEmail},
	}, lookSettings...)
	LinkSettings = []string{"navigation", "authorLinks", "footerLinks"}
)

// ImageSettings are the text settings that name an uploaded image.
var ImageSettings = []string{"icon", "authorPicture", "podcastArtwork", "logo"}

// FileSettings are those, and the ones that name an uploaded font.
var FileSettings = append([]string{"headingFont", "textFont"}, ImageSettings...)

// SwitchSettings are the text settings that are "true" or "false".
var SwitchSettings = []string{
	"markdownBreaks", "linkCards", "podcastExplicit", "schemeSwitch", "newsletter", "onlyMembersComment",
}

// Form holds all the settings.
func (s Settings) Form() SettingsForm {
	form := s.LookForm()
	form.Links["navigation"], form.Links["authorLinks"] = s.Navigation, s.AuthorLinks
	for _, setting := range TextSettings {
		form.Texts[setting.Name] = setting.show(s)
	}
	return form
}

// Problems are all that is wrong with a form.
type Problems []*Error

// Add records an error, unless it is nil.
func (p *Problems) Add(err error) {
	if err != nil {
		*p = append(*p, Explain(err))
	}
}

// Of returns the first problem with a field, or nil.
func (p Problems) Of(field string) *Error {
	for _, problem := range p {
		if problem.Field == field {
			return problem
		}
	}
	return nil
}

// Clean returns the form as it is stored, or what is wrong with it.
func (f SettingsForm) Clean() (SettingsForm, Problems) {
	clean := SettingsForm{Texts: map[string]string{}, Links: map[string][]Link{}}
	var problems Problems
	for _, setting := range TextSettings {
		if typed, given := f.Texts[setting.Name]; given {
			value, err := setting.clean(setting.Name, typed)
			clean.Texts[setting.Name] = value
			problems.Add(err)
		}
	}
	for _, name := range LinkSettings {
		if typed, given := f.Links[name]; given {
			clean.Links[name] = cleanLinks(name, typed, &problems)
		}
	}
	return clean, problems
}

func limited(
	clean func(field, typed string, limit int) (string, error), limit int,
) func(field, typed string) (string, error) {
	return func(field, typed string) (string, error) { return clean(field, typed, limit) }
}

func cleanLines(field, typed string, limit int) (string, error) {
	text := strings.TrimSpace(CleanText(typed))
	return text, CheckLength(field, text, limit)
}

func cleanLanguage(field, typed string) (string, error) {
	tag, err := ParseLanguage(field, typed)
	if err == nil && tag == "" {
		err = InvalidField(field, "invalid.required")
	}
	return tag, err
}

func cleanSwitch(field, typed string) (string, error) {
	isOn, err := strconv.ParseBool(typed)
	if err != nil {
		return "", InvalidField(field, "invalid.notSwitch")
	}
	return strconv.FormatBool(isOn), nil
}

func cleanOptionalEmail(field, typed string) (string, error) {
	if CleanLine(typed) == "" {
		return "", nil
	}
	return ParseEmail(field, typed)
}

func cleanZone(field, typed string) (string, error) {
	zone, err := ParseZone(field, typed)
	return zone.String(), err
}

func cleanPageSize(field, typed string) (string, error) {
	size, err := strconv.Atoi(foldLine(typed))
	if err != nil || size < 1 || size > MaxPageSize {
		return "", InvalidField(field, "invalid.notNumber", "Least", 1, "Most", MaxPageSize)
	}
	return strconv.Itoa(size), nil
}

// cleanImage keeps only the path of an upload's address, so that it outlives a move to another domain.
func cleanImage(field, typed string) (string, error) {
	path := mediaURL.FindString(typed)
	if path == "" && CleanLine(typed) != "" {
		return "", InvalidField(field, "invalid.notUploadedImage")
	}
	return path, nil
}
