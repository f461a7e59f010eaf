package theme_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/content/theme"
	"example.com/redink/internal/platform/i18n"
	"example.com/redink/internal/testkit/apptest"
)

func read(packed []byte) (*theme.Package, string) {
	p, err := theme.ReadZip(bytes.NewReader(packed), int64(len(packed)), "tide.zip")
	faults, _ := err.(theme.Faults) //nolint:errorlint // nothing wraps them
	return p, strings.Join(faults.Lines(i18n.For("en").T), "\n")
}

func tideWith(files map[string]string) []byte {
	all := apptest.Tide()
	maps.Copy(all, files)
	return apptest.Zip(all)
}

func TestAThemeIsTheSameHoweverItWasZipped(t *testing.T) {
	t.Parallel()
	plain, faults := read(tideWith(nil))
	require.Empty(t, faults)
	for _, folder := range []string{"tide/", `tide-main\`, "./", "themes/tide/"} {
		files := map[string]string{"__MACOSX/tide/._theme.css": "\x00", folder + ".DS_Store": "\x00",
			folder + ".git/a.js": ""}
		for name, content := range apptest.Tide() {
			files[folder+name] = content
		}
		files[folder+"theme.json"] = "\ufeff" + files[folder+"theme.json"]
		p, faults := read(apptest.Zip(files))
		require.Empty(t, faults, folder)
		assert.Equal(t, plain.Digest, p.Digest, folder)
	}
}

func TestEachFaultIsNamedWithItsFile(t *testing.T) {
	t.Parallel()
	manifest := func(fields string) [2]string {
		return [2]string{"theme.json", `{"name": "a", "title": "A", "version": "1", ` + fields + "}"}
	}
	for want, file := range map[string][2]string{
		"a.js: A theme holds":                      {"a.js", "alert(1)"},
		"b/A.HTML: A theme holds":                  {"b/A.HTML", "hello"},
		"a.txt: A theme holds":                     {"a.txt", "<!doctype html><p>"},
		"a.svg: This drawing holds":                {"a.svg", `<svg xmlns="http://www.w3.org/2000/svg" onload="a()"/>`},
		"a.woff2: It is not the picture or font":   {"a.woff2", "Not found"},
		"../a.css: It is a link, or leads out":     {"../a.css", ""},
		"/etc/a.css: It is a link, or leads out":   {"/etc/a.css", ""},
		"a/../../.b: It is a link, or leads out":   {`a\..\..\.b`, ""},
		"theme.css: There is a mistake of syntax":  {"theme.css", "a { color: red }\nb {"},
		"theme.css: Line 2 names b.png":            {"theme.css", "\na { background: URL( 'b.png' ) }"},
		"theme.css: Line 1 loads https://a.test/b": {"theme.css", `@import "https://a.test/b";`},
		"theme.css: Save it as UTF-8":              {"theme.css", "/* \x89\x4a */"},
		"theme.json: There is a mistake of syntax": manifest(""),
		`theme.json: "layout" is not a field`:      manifest(`"layout": {}`),
		"theme.json: name must be a name":          manifest(`"name": "../b"`),
		"theme.json: version has a value of the":   manifest(`"version": 1`),
		"theme.json: layouts.header must be one":   manifest(`"layouts": {"header": "top"}`),
		"theme.json: widths.column must be from":   manifest(`"widths": {"column": 40}`),
		"theme.json: colors.dark.ink must be a":    manifest(`"colors": {"dark": {"ink": "red"}}`),
		"theme.json: In colors.light, text would":  manifest(`"colors": {"light": {"paper": "#000"}}`),
		"theme.json: options[0].default is not":    manifest(`"options": [{"name": "a", "label": "A", "type": "choice"}]`),
	} {
		p, faults := read(tideWith(map[string]string{file[0]: file[1]}))
		assert.Nil(t, p, want)
		assert.Contains(t, faults, want)
	}
	_, badName := read(tideWith(map[string]string{"theme.json": manifest(`"name": "a b"`)[1]}))
	assert.Regexp(t, "lower-case letter.*underscores", badName)
	_, faults := read(apptest.Zip(map[string]string{"README.md": "Hello"}))
	assert.Equal(t, "theme.json: Every theme needs this file.\ntheme.css: Every theme needs this file.", faults)
}

func TestAZipThatIsNoThemeIsRefusedByName(t *testing.T) {
	t.Parallel()
	many := map[string]string{}
	for i := range theme.MaxFiles {
		many[fmt.Sprint(i, ".txt")] = ""
	}
	var linking bytes.Buffer
	archive, link := zip.NewWriter(&linking), &zip.FileHeader{Name: "theme.css"}
	link.SetMode(fs.ModeSymlink)
	_, err := archive.CreateHeader(link)
	require.NoError(t, err)
	require.NoError(t, archive.Close())
	for want, packed := range map[string][]byte{
		"tide.zip: It is not a zip":               []byte("Hello"),
		"tide.zip: A theme has at most 500 files": tideWith(many),
		"tide.zip: A theme is at most 20 MB": tideWith(map[string]string{"a.txt": strings.Repeat("a",
			theme.MaxBytes)}),
		"theme.css: It is a link": linking.Bytes(),
	} {
		_, faults := read(packed)
		assert.Contains(t, faults, want)
	}
}
