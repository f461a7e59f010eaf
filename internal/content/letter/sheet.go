package letter

import (
	"cmp"
	"embed"
	"html/template"
	"path"
	"slices"
	"strings"

	"github.com/vanng822/go-premailer/premailer"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/content/theme"
	"example.com/redink/internal/platform/i18n"
)

//go:embed letter.html.tmpl letter.css.tmpl
var files embed.FS

var layout = template.Must(template.ParseFS(files, "*.tmpl"))

// sheet is all that the templates know of a letter.
type sheet struct {
	*i18n.Locale
	Language           string // of its own words
	Settings           blog.Settings
	Base               blog.BaseURL
	Subject, Preheader string
	Online             string // the address of the same in a browser, if there is one
	LeaveMark          string
	Stories            []story

	id   string
	look *theme.Look
}

func (s *sheet) writeIn(language string) { s.Language, s.Locale = language, i18n.For(language) }

func (s sheet) titleOf(article blog.Article) string {
	return cmp.Or(article.Title, blog.Excerpt(article.Excerpt, blog.SummaryLength), s.Settings.Title)
}

func (s sheet) storyOf(article blog.Article, picture string, files map[string]blog.Media) story {
	one := story{
		Title: article.Title, URL: s.Base.Absolute(article.Path()), Language: article.Language(s.Settings.Language),
		Direction: blog.Direction(article.Title + " " + article.Blurb()),
	}
	one.Byline = article.Byline(s.Settings) + " · " + article.Date().In(s.Settings.Zone).Format(s.T("format.date"))
	if picture != "" && path.Ext(picture) != ".svg" {
		picture, one.PictureWidth = markup.MailPicture(picture, files[blog.UploadName(picture)])
		one.Picture, one.PictureWidth = s.Base.Resolve(picture), cmp.Or(one.PictureWidth, markup.MailWidth)
	}
	return one
}

// Account is the address of the reader's own page, in the letter's language.
func (s sheet) Account() string {
	if key := blog.LanguageKey(s.Language); key != blog.LanguageKey(s.Settings.Language) {
		return s.Base.Absolute(blog.ReaderPath + "?lang=" + key)
	}
	return s.Base.Absolute(blog.ReaderPath)
}

// Colours are the blog's own, which Dark replaces in a mail reader that is dark.
func (s sheet) Colours() theme.Palette { return s.look.Colours() }
func (s sheet) Dark() theme.Palette    { return s.look.DarkColours() }

// stacks holds the sans and the serif fonts of each script. Mail readers load no others.
var stacks = map[string][2]template.CSS{
	"":   {`-apple-system,'Segoe UI',Helvetica,Arial,sans-serif`, `Georgia,'Times New Roman',serif`},
	"ja": {`'Hiragino Sans',Meiryo,'Noto Sans CJK JP',sans-serif`, `'Hiragino Mincho ProN','Yu Mincho',serif`},
	"zh": {`'PingFang SC','Microsoft YaHei','Noto Sans CJK SC',sans-serif`, `'Songti SC','Noto Serif CJK SC',serif`},
}

func (s sheet) script() string {
	if base, _, _ := strings.Cut(s.Stories[0].Language, "-"); stacks[base][0] != "" {
		return base
	}
	return ""
}

func (s sheet) font(isSerif bool) template.CSS {
	if isSerif {
		return stacks[s.script()][1]
	}
	return stacks[s.script()][0]
}

// The fonts and the spacing of lines.
func (s sheet) Sans() template.CSS        { return s.font(false) }
func (s sheet) HeadingFont() template.CSS { return s.font(s.look.HeadingFamily().IsSerif()) }
func (s sheet) TextFont() template.CSS    { return s.font(s.look.TextFamily().IsSerif() && !s.IsCJK()) }
func (s sheet) IsCJK() bool               { return s.script() != "" }

func (s sheet) letter() (letter blog.Letter, err error) {
	letter = blog.Letter{ID: s.id, Subject: s.Subject, Language: s.Stories[0].Language, LeaveMark: s.LeaveMark}
	var page strings.Builder
	if err := layout.ExecuteTemplate(&page, "letter.html.tmpl", s); err != nil {
		return letter, err
	}
	inliner, err := premailer.NewPremailerFromString(page.String(), &premailer.Options{})
	if err != nil {
		return letter, err
	}
	if letter.HTML, err = inliner.Transform(); err != nil {
		return letter, err
	}
	letter.Text, err = s.text()
	return letter, err
}

func (s sheet) text() (string, error) {
	var parts []string
	for _, one := range s.Stories {
		body, err := markup.MailText(string(one.Body))
		if err != nil {
			return "", err
		}
		parts = append(parts, strings.TrimSpace(one.Title+"\n"+one.Byline+"\n"+one.URL), one.Standfirst, body)
		if one.IsCut {
			parts = append(parts, one.ReadOn+"\n"+one.URL)
		}
	}
	parts = append(parts, "-- \n"+s.T("letter.why", "Blog", s.Settings.Title),
		s.T("letter.manage")+"\n"+s.Account(), s.T("letter.leave")+"\n"+s.LeaveMark)
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n") + "\n", nil
}
