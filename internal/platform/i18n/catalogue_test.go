package i18n

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	placeholder = regexp.MustCompile(`{{\.\w+}}|{\w+}`) // the second kind is filled in by scripts
	keyLiteral  = regexp.MustCompile("[\"'`]([a-z]\\w*(?:\\.\\w+)+)[\"'`]")
	fileName    = regexp.MustCompile(`\.(css|js|json|html|xml|txt|svg|png|ico|md|zip|toml|tmpl)$`)
	sourceFile  = regexp.MustCompile(`\.(go|templ|tmpl|js)$`)
	notOurs     = regexp.MustCompile(
		`^static/editor$|_test\.go$|_templ\.go$|(^|/)(vendor|testdata|node_modules|\w+test|\.\w+)$`)
)

// catalogue gives each language's keys, with the placeholders of each.
func catalogue(t *testing.T) map[string]map[string][]string {
	languages := map[string]map[string][]string{}
	names, err := fs.Glob(files, "locales/*.toml")
	require.NoError(t, err)
	for _, name := range names {
		content, err := files.ReadFile(name)
		require.NoError(t, err)
		file, err := goi18n.ParseMessageFileBytes(content, name, map[string]goi18n.UnmarshalFunc{"toml": toml.Unmarshal})
		require.NoError(t, err)
		lang := file.Tag.String()
		if languages[lang] == nil {
			languages[lang] = map[string][]string{}
		}
		for _, m := range file.Messages {
			_, repeated := languages[lang][m.ID]
			assert.False(t, repeated, "%s defines %s again", name, m.ID)
			forms := m.Zero + m.One + m.Two + m.Few + m.Many + m.Other
			assert.NotEmpty(t, m.Other, "%s leaves %s empty", name, m.ID)
			assert.NotRegexp(t, `{{|}}`, placeholder.ReplaceAllString(forms, ""), "%s: %s may hold only {{.Name}} placeholders",
				name, m.ID)
			used := placeholder.FindAllString(forms, -1)
			slices.Sort(used)
			languages[lang][m.ID] = slices.Compact(used)
		}
	}
	require.NotEmpty(t, languages["en"])
	return languages
}

// keyLiterals finds each string in the source that has the form of a key, with a file that holds it.
func keyLiterals(t *testing.T) map[string]string {
	root, found := os.DirFS("../../.."), map[string]string{}
	require.NoError(t, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch skip := notOurs.MatchString(name); {
		case err != nil:
			return err
		case skip && entry.IsDir():
			return fs.SkipDir
		case skip || !sourceFile.MatchString(path.Base(name)):
			return nil
		}
		source, err := fs.ReadFile(root, name)
		for _, match := range keyLiteral.FindAllSubmatch(source, -1) {
			found[string(match[1])] = name
		}
		return err
	}))
	return found
}

func TestTheSourceAndTheEnglishCatalogueHaveTheSameKeys(t *testing.T) {
	english, literals, areas := catalogue(t)["en"], keyLiterals(t), map[string]bool{}
	for key := range english {
		area, _, _ := strings.Cut(key, ".")
		areas[area] = true
		assert.NotEmpty(t, literals[key], "%s is never used", key)
	}
	for key, file := range literals {
		if area, _, _ := strings.Cut(key, "."); areas[area] && !fileName.MatchString(key) {
			_, defined := english[key]
			assert.True(t, defined, "%s uses %s, which the catalogue lacks", file, key)
		}
	}
}

func TestEveryLanguageHasTheEnglishKeysAndPlaceholders(t *testing.T) {
	languages := catalogue(t)
	require.ElementsMatch(t, []string{"en", "ja", "zh-Hans"}, slices.Collect(maps.Keys(languages)))
	for lang, messages := range languages {
		for key, english := range languages["en"] {
			if translated, ok := messages[key]; assert.True(t, ok, "%s lacks %s", lang, key) {
				assert.Equal(t, english, translated, "the placeholders of %s in %s", key, lang)
			}
		}
		for key := range messages {
			_, ok := languages["en"][key]
			assert.True(t, ok, "%s has %s, which English lacks", lang, key)
		}
	}
}

func TestEveryEnglishFileHasItsTranslations(t *testing.T) {
	names, err := fs.Glob(files, "locales/*.en.toml")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		for _, suffix := range []string{"ja.toml", "zh-Hans.toml"} {
			assert.FileExists(t, strings.TrimSuffix(name, "en.toml")+suffix)
		}
	}
}
