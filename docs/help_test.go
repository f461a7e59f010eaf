package docs_test

import (
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/docs"
	"example.com/redink/internal/testkit/apptest"
)

func TestEveryPageOfHelpIsReachedByLinksThatWorkUnderAPath(t *testing.T) {
	t.Parallel()
	const help = "/blog/admin/help"
	author := apptest.New(t, underPath).Author()
	ids, links := map[string][]string{}, []string{help}
	for i := 0; i < len(links); i++ {
		link, err := url.Parse(links[i])
		require.NoError(t, err)
		if link.IsAbs() {
			continue
		}
		require.True(t, strings.HasPrefix(link.Path, help), "%s leaves Help", link)
		if _, seen := ids[link.Path]; !seen {
			reply := author.Get(link.Path)
			ids[link.Path] = nil
			switch path.Ext(link.Path) {
			case ".json":
				assert.Equal(t, "/blog/api/openapi.json", reply.Header.Get("Location"))
			case ".png":
				assert.Equal(t, "image/png", reply.Expect(http.StatusOK).Header.Get("Content-Type"))
			default:
				page := reply.Expect(http.StatusOK).Find("main")
				assert.Equal(t, 1, page.Find("h1").Length(), link)
				assert.Zero(t, page.Find("img:not([width]), img[alt='']").Length(), link)
				ids[link.Path] = attributes(page, "id")
				links = append(append(links, attributes(page, "href")...), attributes(page, "src")...)
			}
		}
		if link.Fragment != "" {
			assert.Contains(t, ids[link.Path], link.Fragment, link)
		}
	}
	require.NoError(t, fs.WalkDir(docs.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		_, reached := ids[help+"/"+name]
		assert.True(t, reached || entry.IsDir(), "no link in Help leads to %s", name)
		return err
	}))
	for _, name := range []string{"guide", "guide/none.md", "docs.go", "guide/%2e%2e/%2e%2e/README.md"} {
		author.Get(help + "/" + name).Expect(http.StatusNotFound)
	}
}

func attributes(within *goquery.Selection, name string) []string {
	return within.Find("[" + name + "]").Map(func(_ int, s *goquery.Selection) string { return s.AttrOr(name, "") })
}

func TestHelpOpensInTheBlogsLanguage(t *testing.T) {
	t.Parallel()
	author := apptest.New(t).Author()
	for _, c := range []struct{ blog, page, title string }{
		{"ja", "ja", "はじめに"}, {"zh-Hans", "zh-Hans", "快速上手"}, {"zh-TW", "zh-Hans", "快速上手"},
		{"en", "en", "Getting started"}, {"de", "en", "Getting started"},
	} {
		author.JSON("/api/admin/settings/edit", apptest.Object{"language": c.blog}).Expect(http.StatusOK)
		reply := author.Get("/admin/help").Expect(http.StatusOK)
		assert.Equal(t, []string{c.title}, reply.Texts("h1"), c.blog)
		assert.Equal(t, c.page, reply.Find("article").AttrOr("lang", ""), c.blog)
	}
}
