package importer_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/transfer/importer"
)

const (
	teaTag       = `<category domain="post_tag" nicename="tea">Tea</category>`
	withLock     = "<wp:status>private</wp:status>"
	withPassword = "<wp:post_password>x</wp:post_password>"
	membership   = "<item><title>Gold</title><wp:post_type>memberpressproduct</wp:post_type></item>"
)

func imported(t *testing.T, b *apptest.Blog, options importer.Options, items ...string) *importer.Report {
	t.Helper()
	report, err := b.Importer.Import(t.Context(), saved(t, "a.xml", wxr(items...)), options)
	require.NoError(t, err)
	return report
}

// forgetDigests leaves the records as the first release wrote them.
func forgetDigests(t *testing.T, b *apptest.Blog) {
	for key, stored := range b.Raw.HGetAll(t.Context(), "import:posts").Val() {
		var record struct {
			ID           string `json:"id"`
			Version      string `json:"version"`
			Digest       string `json:"digest"`
			MissingFiles string `json:"missingFiles"`
		}
		require.NoError(t, json.Unmarshal([]byte(stored), &record))
		early, _ := json.Marshal(record)
		require.NoError(t, b.Raw.HSet(t.Context(), "import:posts", key, early).Err())
	}
}

func TestOnlyAnEditOfTheArticleKeepsItFromBeingWithdrawn(t *testing.T) {
	t.Parallel()
	for _, isEarly := range []bool{false, true} {
		b, plain := apptest.New(t), importer.Options{}
		version := func(text, more string) []string {
			return []string{post(1, text, teaTag+more), post(2, text, more), post(3, text, more), post(4, text, more)}
		}
		imported(t, b, plain, version("zero", "")...)
		imported(t, b, plain, version("one", "")...)
		if isEarly {
			forgetDigests(t, b)
		}
		plan, err := b.Publish.PlanRename(t.Context(), "tea", "Chai")
		require.NoError(t, err)
		_, err = b.Publish.RenameTag(t.Context(), plan)
		require.NoError(t, err)
		b.API().JSON("/api/admin/article/2/top", nil).Expect(200)
		b.API().JSON("/api/admin/article/3/edit", apptest.Object{"content": "Mine"}).Expect(200)

		for _, text := range []string{"two", "three"} {
			report := imported(t, b, plain, version(text, withLock)...)
			assert.Equal(t, counts{importer.Changed: 3, importer.Skipped: 1}, report.Counts[importer.PostItem], isEarly)
			assert.Equal(t, 1, report.Count(importer.StillPublic))
			for _, id := range []int64{1, 2, 4} {
				assert.Equal(t, blog.Draft, b.Stored(id).Status)
				assert.Contains(t, b.Stored(id).Content, text)
			}
			assert.Equal(t, []string{"Chai"}, b.Stored(1).Tags)
			assert.True(t, b.Stored(2).Pinned)
			assert.Contains(t, b.Stored(3).Content, "Mine")
		}
		b.ExpectConsistent()
	}
}

func TestASecondImportPublishesNothingThatWasKeptBackHere(t *testing.T) {
	t.Parallel()
	b, plain := apptest.New(t), importer.Options{}
	imported(t, b, plain, post(1, "one", ""), post(2, "one", ""), post(3, "one", ""), post(4, "one", withLock),
		post(5, "one", withLock))
	asDrafts := imported(t, b, importer.Options{Drafts: true}, post(6, "one", ""))
	assert.Contains(t, asDrafts.Text(i18n.For("en"), blog.BaseURL{}), "because you asked for drafts")
	api := b.API()
	for _, action := range []string{"1/retract", "2/del", "4/pub"} {
		api.JSON("/api/admin/article/"+action, nil).Expect(200)
	}
	api.JSON("/api/admin/article/3/edit", apptest.Object{"issueTime": "2999-01-01T00:00:00Z"}).Expect(200)

	imported(t, b, plain,
		post(1, "two", ""), post(2, "two", ""), post(3, "two", ""), post(4, "SECRET", withLock), post(5, "two", ""),
		post(6, "two", ""))
	statuses := []blog.Status{blog.Draft, blog.Trashed, blog.Scheduled, blog.Published, blog.Published, blog.Draft}
	for i, want := range statuses {
		assert.Equal(t, want, b.Stored(int64(i+1)).Status, i+1)
	}
	assert.NotContains(t, b.Stored(4).Content, "SECRET")
	b.ExpectConsistent()
}

func TestAWarningStopsAnImportUntilTheAuthorChooses(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	b.ExpectNoWrite("an import with a warning", func() {
		_, err := b.Importer.Import(t.Context(), saved(t, "a.xml", wxr(post(1, "one", ""), membership)), importer.Options{})
		require.ErrorIs(t, err, importer.ErrDoubtful)
		report := imported(t, b, importer.Options{DryRun: true}, post(1, "one", ""), membership)
		assert.Regexp(t, "(?s)It will be public.*used MemberPress.*Public: 1", report.Text(i18n.For("en"), blog.BaseURL{}))
	})
	assert.Equal(t, 1, imported(t, b, importer.Options{Drafts: true}, post(1, "one", ""),
		membership).Count(importer.Draft))
	assert.Equal(t, 1, imported(t, b, importer.Options{PublishAnyway: true}, post(2, "one", ""),
		membership).Count(importer.Public))
}

func TestAPostIsADraftIfAnyCopyOfItIs(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	imported(t, b, importer.Options{}, post(1, "one", ""), post(1, "one", withLock))
	assert.Equal(t, blog.Draft, b.Stored(1).Status)
}

func TestAPasswordComesWithItsPostAtEveryImport(t *testing.T) {
	t.Parallel()
	for _, isEarly := range []bool{false, true} {
		b, plain := apptest.New(t), importer.Options{}
		imported(t, b, plain, post(1, "one", ""), post(2, "one", ""))
		if isEarly {
			forgetDigests(t, b)
		}
		b.API().JSON("/api/admin/article/1/top", nil).Expect(200)
		b.API().JSON("/api/admin/article/2/edit", apptest.Object{"content": "Mine"}).Expect(200)
		report := imported(t, b, plain, post(1, "SECRET", withPassword), post(2, "SECRET", withPassword),
			post(3, "SECRET", ""), post(3, "SECRET", withPassword))
		assert.Equal(t, []int{2, 1}, []int{report.Count(importer.Restricted), report.Count(importer.StillPublic)})
		for _, id := range []int64{1, 3} {
			guest := b.Visitor()
			guest.Get(b.Stored(id).Path()).Expect(200).Lacks("SECRET")
			guest.Form(blog.ArticlePath(id, "/unlock"), "password", "x").Expect(303)
			guest.Get(b.Stored(id).Path()).Has("SECRET")
		}
	}
}

func TestAPartOfASiteIsJudgedByTheWhole(t *testing.T) {
	t.Parallel()
	b, dir := apptest.New(t), t.TempDir()
	text := &fstest.MapFile{Data: []byte("---\ntitle: A\ntags: [diary]\n---\nText")}
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{
		"hexo/_config.yml":        {Data: []byte("encrypt: {tags: [{name: diary, password: x}]}")},
		"hexo/source/_posts/a.md": text,
		"hugo/hugo.toml":          {Data: []byte("[cascade]\ndraft = true")}, "hugo/content/posts/a.md": text,
		"hugo/content/b.md":   text,
		"jekyll/_drafts/a.md": text, "jekyll/_posts/a.md": text,
	}))
	for part := range strings.FieldsSeq(`hexo/source hexo/source/_posts hexo/source/_posts/a.md hugo/content/posts
		jekyll/_drafts jekyll/_drafts/a.md jekyll/_posts`) {
		report, err := b.Importer.Import(t.Context(), filepath.Join(dir, part), importer.Options{DryRun: true})
		require.NoError(t, err)
		require.Len(t, report.Items, 1, part)
		assert.Equal(t, importer.Draft, report.Items[0].Visibility, part)
	}
}

func TestAtomGetsAnIRIAndRSSTheOldID(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	withID := func(id int, guid string) string {
		return strings.Replace(post(id, "one", ""), "<guid>old-", "<guid>"+guid, 1)
	}
	imported(t, b, importer.Options{}, withID(1, "5f3a"), withID(2, "https://old.example/?p="), withID(3, "a b%"),
		withID(4, "x"))
	require.NoError(t, b.Raw.HSet(t.Context(), "article:4", "guid", "served4").Err()) // as the first release stored it
	imported(t, b, importer.Options{}, strings.Replace(withID(4, "x"), "one", "two", 1))
	b.Settle()
	b.Visitor().Get("/atom.xml").Has(
		"<id>urn:redink:imported:5f3a1<", "<id>https://old.example/?p=2<", "<id>urn:redink:imported:a%20b%253<",
		"<id>served4<")
	b.Visitor().Get("/rss.xml").Has(">5f3a1</guid>", ">a b%3</guid>", ">served4</guid>")
}

func folderOf(t *testing.T, texts map[string]string) string {
	dir, files := t.TempDir(), fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	require.NoError(t, os.CopyFS(dir, files))
	return dir
}

func TestAHiddenPartMakesADraftInEveryFormat(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	report := imported(t, b, importer.Options{}, post(1, `a <span style="display:none">b</span>`, ""))
	assert.Contains(t, report.Text(i18n.For("en"), blog.BaseURL{}), "A part of it was hidden")
	posts(t, b, folderOf(t, map[string]string{
		"_posts/2021-01-01-a.md": "<div hidden>\n\nb\n\n</div>", "_posts/2021-01-02-b.md": "`<p hidden>b</p>`",
	}), importer.Options{})
	for i, want := range []blog.Status{blog.Draft, blog.Draft, blog.Published} {
		assert.Equal(t, want, b.Stored(int64(i+1)).Status, i+1)
	}
}

func TestAFolderWithinANotebookIsNotPublishedOnAGuess(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	dir := folderOf(t, map[string]string{".obsidian/app.json": "{}", "days/a.md": "---\ndate: 2021-01-01\n---\nText"})
	for _, part := range []string{".", "days"} {
		_, err := b.Importer.Import(t.Context(), filepath.Join(dir, part), importer.Options{})
		require.ErrorIs(t, err, importer.ErrDoubtful, part)
	}
}

func TestAPostThatMovesToJekyllsDraftsIsWithdrawn(t *testing.T) {
	t.Parallel()
	const text, dated, draft = "---\ntitle: Tea\n---\nText", "_posts/2021-01-01-tea.md", "_drafts/tea.md"
	for _, isEarly := range []bool{false, true} {
		b := apptest.New(t)
		run := func(part string, names ...string) string {
			texts := map[string]string{"_config.yml": "timezone: Asia/Tokyo"}
			for _, name := range names {
				texts[name] = text
			}
			// A dry run leaves nothing of the cases in which the draft is a post of its own.
			options := importer.Options{DryRun: len(names) > 1}
			report, err := b.Importer.Import(t.Context(), filepath.Join(folderOf(t, texts), part), options)
			require.NoError(t, err)
			return report.Text(i18n.For("en"), blog.BaseURL{})
		}
		run(".", dated)
		if isEarly {
			forgetDigests(t, b)
		}
		assert.Contains(t, run(".", dated, draft), "Posts: 1 imported, 1 already there")
		assert.Contains(t, run("_drafts", dated, draft), "Posts: 1 imported")
		assert.Contains(t, run(".", draft), "changed: Tea\n    It has been withdrawn")
		assert.Equal(t, blog.Draft, b.Stored(1).Status)
		assert.Contains(t, run(".", draft), "Posts: 1 already there")
		assert.Contains(t, run(".", dated), "Posts: 1 changed")
		assert.Equal(t, blog.Published, b.Stored(1).Status)
		b.ExpectConsistent()
	}
}

func TestWhatWordPressRestrictedStaysSoOncePublished(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	imported(t, b, importer.Options{PublishAnyway: true}, post(1, "[members]SECRET[/members]", ""),
		post(2, "Text", withPassword+"<excerpt:encoded>SECRET</excerpt:encoded>"))
	b.API().JSON("/api/admin/article/1/pub", nil).Expect(200)
	for _, id := range []int64{1, 2} {
		assert.Contains(t, b.Stored(id).Content, "SECRET")
		b.Visitor().Get(b.Stored(id).Path()).Expect(200).Lacks("SECRET")
	}
}
