package handlers_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/app"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/transfer/backup"
)

const installTheme = "/api/admin/theme/install"

func themeStyles(b *apptest.Blog) *apptest.Reply {
	return b.Visitor().Get(b.Visitor().Get("/").Find("link[href$='theme.css']").AttrOr("href", "")).Expect(200)
}

func expectTide(t *testing.T, b *apptest.Blog) {
	t.Helper()
	b.Settle()
	styles := themeStyles(b).Has("letter-spacing: 3px", "--column: 50rem", "--option-depth: 2")
	assert.Contains(t, styles.Header.Get("Cache-Control"), "immutable")
	picture := regexp.MustCompile(`/blog/static/themes/\S+/sea\.jpg`).FindString(styles.Body)
	assert.Equal(t, apptest.Tide()["pictures/sea.jpg"], b.Visitor().Get(picture).Body)
	b.Visitor().Get("/").Has(`data-layout="cards"`, `data-option-seastate="rough"`, `data-option-waves="true"`)
}

func TestAnInstalledThemeReachesEveryInstanceAndEveryBackup(t *testing.T) {
	t.Parallel()
	underPath := withBase("http://blog.test", "/blog")
	b := apptest.New(t, underPath)
	other := b.Instance(underPath, func(cfg *app.ServerConfig) { cfg.MediaDir = t.TempDir() })
	other.Visitor().Get("/")
	authorUnderPath(b).File("/admin/theme/install", "tide.zip", apptest.Zip(apptest.Tide())).Expect(303)
	b.Set(object{"theme": "tide", "themeOptions": object{"seaState": "rough", "foam": "0AF"}})
	expectTide(t, other)
	other.Visitor().Get("/custom.css").Has("--option-foam: #00aaff")
	authorUnderPath(b).Get("/admin/appearance").Has("Waves", "Foam", "Depth", "Rough")
	authorUnderPath(b).Get("/admin/article/new").Has("letter-spacing: 3px").Lacks("display: flex")
	b.API().JSON(editSettings, object{"themeOptions": object{"depth": 10}}).Expect(400).Has("1 to 9")

	path, restored := filepath.Join(t.TempDir(), "backup.zip"), apptest.Unclaimed(t, underPath)
	_, err := b.Backups.Write(t.Context(), path, b.Clock.Now())
	require.NoError(t, err)
	archive, err := backup.Open(t.Context(), path)
	require.NoError(t, err)
	defer archive.Close()
	require.NoError(t, restored.Backups.Restore(t.Context(), archive))
	expectTide(t, restored)

	newer := apptest.Tide()
	newer["theme.css"] = "p { order: 7 }"
	b.API().File(installTheme, "tide.zip", apptest.Zip(newer)).Expect(200)
	other.Settle()
	themeStyles(other).Has("order: 7").Lacks("sea.jpg")

	b.API().JSON("/api/admin/theme/tide/del", nil).Expect(409).Has("in use")
	b.API().JSON("/api/admin/theme/ink/del", nil).Expect(409).Has("built in")
	b.Set(object{"theme": "ink"})
	b.API().JSON("/api/admin/theme/tide/del", nil).Expect(200)
	assert.Empty(t, b.Raw.Keys(t.Context(), "theme:*").Val())
	b.API().Get("/api/admin/theme/list").Has("journal").Lacks("tide")
}

func TestARefusedThemeLeavesTheBlogAsItWas(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api, author, files := b.API(), b.Author(), apptest.Tide()
	files["<b>.js"] = "alert(1)"
	b.ExpectNoWrite("a refusal", func() {
		api.File(installTheme, "tide.zip", apptest.Zip(files)).Expect(400).Has(".js: A theme holds")
		author.File("/admin/theme/install", "tide.zip", apptest.Zip(files)).Expect(400).Has("&lt;b&gt;.js: A theme holds")
		api.File(installTheme, "ink.zip", apptest.Zip(map[string]string{
			"theme.json": `{"name": "Ink", "title": "Mine", "version": "1"}`, "theme.css": "",
		})).Expect(400).Has("built-in")
	})
}

func TestAThemeThatIsBeingWorkedOnIsReadForEachPage(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	write := func(name, content string) {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	}
	write("theme.json", apptest.Tide()["theme.json"])
	write("theme.css", "p { order: 1 }")
	b := apptest.New(t, func(cfg *app.ServerConfig) { cfg.ThemeDir = folder })
	themeStyles(b).Has("order: 1")
	write("theme.css", "p { order: 2 }")
	themeStyles(b).Has("order: 2")
	write("theme.css", "p { order: 3")
	b.Visitor().Get("/").Has("theme.css: There is a mistake of syntax at line 1.")
	themeStyles(b).Has("order: 2")
}
