package importer_test

import (
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/transfer/importer"
)

// typography undoes the generators' curly quotes and dashes, which this blog leaves as they are typed.
var typography = strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`, "—", "---", "–", "--", "…", "...")

// reading is what a reader would notice of a text, apart from its styles.
type reading struct {
	Words                           string
	Headings                        []string
	Breaks, Pictures, Cells, Linked int
}

func readingOf(text *goquery.Selection) reading {
	text.Find(".anchor, .headerlink").Remove()
	words := text.Clone()
	words.Find("pre br").Remove()
	return reading{
		Words: strings.Join(strings.Fields(typography.Replace(words.Text())), ""),
		Headings: text.Find("h2, h3").Map(func(_ int, heading *goquery.Selection) string {
			return heading.AttrOr("id", "")
		}),
		Breaks: words.Find("br").Length(), Pictures: text.Find("img").Length(), Cells: text.Find("td, th").Length(),
		Linked: text.Find("a[href]").Length(),
	}
}

// TestTheGeneratorsAgree compares each site in testdata with what scripts/compare-generators has built of it.
func TestTheGeneratorsAgree(t *testing.T) {
	built := os.Getenv("BUILT_SITES")
	if built == "" {
		t.Skip("scripts/compare-generators runs it")
	}
	for _, generator := range []string{"hugo", "jekyll", "hexo"} {
		t.Run(generator, func(t *testing.T) {
			b, pages := apptest.New(t), 0
			report, err := b.Importer.Import(t.Context(), filepath.Join("testdata", generator), importer.Options{})
			require.NoError(t, err)
			site := os.DirFS(filepath.Join(built, generator))
			require.NoError(t, fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
				if err == nil && !entry.IsDir() {
					pages += comparePage(t, b, site, name)
				}
				return err
			}))
			assert.Equal(t, report.Count(importer.Public), pages)
			t.Logf("%d pages compared", pages)
		})
	}
}

// comparePage counts 1 for an article, and 0 for any other file, whose address must only lead somewhere.
func comparePage(t *testing.T, b *apptest.Blog, site fs.FS, name string) int {
	content, err := fs.ReadFile(site, name)
	require.NoError(t, err)
	page, err := goquery.NewDocumentFromReader(strings.NewReader(string(content)))
	require.NoError(t, err)
	ours := arrive(b, (&url.URL{Path: "/" + strings.TrimSuffix(name, "index.html")}).EscapedPath())
	if !assert.Equal(t, http.StatusOK, ours.Status, name) || page.Find("article").Length() == 0 {
		return 0
	}
	assert.Equal(t, readingOf(page.Find("article")), readingOf(ours.Find(".prose")), name)
	if written, isDated := page.Find("time").Attr("datetime"); isDated {
		want, err := time.Parse(time.RFC3339, written)
		require.NoError(t, err)
		assert.Equal(t, want.Format("January 2, 2006"), ours.Find("time").First().Text(), name)
		got, err := time.Parse(time.RFC3339, ours.Find("time").AttrOr("datetime", ""))
		require.NoError(t, err)
		assert.True(t, want.Equal(got), "%s: %s, want %s", name, got, want)
	}
	return 1
}
