package docs_test

import (
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/pelletier/go-toml/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/content/markup"
)

var root = os.DirFS("..")

// pages parses the Markdown files that match, by their paths from the repository's root.
func pages(t *testing.T, patterns ...string) map[string]*goquery.Document {
	t.Helper()
	parsed := map[string]*goquery.Document{}
	for _, pattern := range patterns {
		names, err := fs.Glob(root, pattern)
		require.NoError(t, err)
		require.NotEmpty(t, names, pattern)
		for _, name := range names {
			source, err := fs.ReadFile(root, name)
			require.NoError(t, err)
			html, err := markup.FromMarkdown(string(source))
			require.NoError(t, err, name)
			parsed[name], err = goquery.NewDocumentFromReader(strings.NewReader(html))
			require.NoError(t, err, name)
		}
	}
	return parsed
}

var notInAnchor = regexp.MustCompile(`[^\p{L}\p{N}\p{M}_ -]`)

// anchors are the ids that GitHub gives a page's headings. The tests of Help follow the same links in the admin.
func anchors(page *goquery.Document) []string {
	return page.Find("h1, h2, h3, h4").Map(func(_ int, heading *goquery.Selection) string {
		return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading.Text()), ""), " ", "-")
	})
}

func TestEveryLinkAnchorAndPictureResolvesAndNoFileIsOrphaned(t *testing.T) {
	t.Parallel()
	all, linked := pages(t, "README.md", "docs/*.md", "docs/*/*.md"), map[string]bool{}
	for name, page := range all {
		for _, element := range page.Find("a[href], img").EachIter() {
			written := element.AttrOr("href", element.AttrOr("src", ""))
			link, err := url.Parse(written)
			require.NoError(t, err, name)
			if link.IsAbs() {
				continue
			}
			target := name
			if link.Path != "" {
				target = path.Join(path.Dir(name), link.Path)
				linked[target] = true
			}
			_, err = fs.Stat(root, target)
			if assert.NoError(t, err, "%s links to %s", name, written) && link.Fragment != "" {
				require.Contains(t, all, target, "%s links to %s", name, written)
				assert.Contains(t, anchors(all[target]), link.Fragment, "%s links to %s", name, written)
			}
		}
	}
	require.NoError(t, fs.WalkDir(root, "docs", func(name string, _ fs.DirEntry, err error) error {
		if kind := path.Ext(name); kind == ".md" || kind == ".png" {
			assert.True(t, linked[name], "nothing links to %s", name)
		}
		return err
	}))
}

// labels returns every message of the interface in one language.
func labels(t *testing.T, language string) map[any]bool {
	t.Helper()
	names, err := fs.Glob(root, "internal/platform/i18n/locales/*."+language+".toml")
	require.NoError(t, err)
	found := map[any]bool{}
	for _, name := range names {
		source, err := fs.ReadFile(root, name)
		require.NoError(t, err)
		var messages map[string]any
		require.NoError(t, toml.Unmarshal(source, &messages))
		for _, message := range messages {
			if text, isPlain := message.(string); isPlain {
				found[text] = true
			}
		}
	}
	return found
}

// The guide keeps bold type for the interface's labels, so a renamed button fails here.
func TestTheGuideNamesOnlyLabelsThatTheInterfaceHas(t *testing.T) {
	t.Parallel()
	known := map[string]map[any]bool{"": labels(t, "en"), ".ja": labels(t, "ja"), ".zh-Hans": labels(t, "zh-Hans")}
	for name, page := range pages(t, "docs/guide/*.md") {
		language := path.Ext(strings.TrimSuffix(name, ".md"))
		for _, bold := range page.Find("strong").EachIter() {
			label := strings.Join(strings.Fields(bold.Text()), " ")
			assert.True(t, known[language][label], "%s names %q", name, label)
		}
	}
}

func TestTheGuideHasNoRedisKeyAndNoAPIRoute(t *testing.T) {
	t.Parallel()
	internals := regexp.MustCompile(`/api/|^[a-z]+:[a-z{]`)
	for name, page := range pages(t, "docs/guide/*.md") {
		for _, code := range page.Find("code").EachIter() {
			assert.NotRegexp(t, internals, code.Text(), name)
		}
	}
}
