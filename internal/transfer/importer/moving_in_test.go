package importer_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/transfer/importer"
)

type tree = map[string]string

// moveIn returns the report as text.
func moveIn(t testing.TB, b *apptest.Blog, files tree, options importer.Options) string {
	report, err := b.Importer.Import(t.Context(), saved(t, "site.zip", string(apptest.Zip(files))), options)
	require.NoError(t, err)
	return report.Text(i18n.For("en"), blog.BaseURL{})
}

func arrive(b *apptest.Blog, path string) *apptest.Reply {
	reply := b.Visitor().Get(path)
	for hops := 0; reply.Status == http.StatusMovedPermanently && hops < 3; hops++ {
		reply = b.Visitor().Get(reply.Header.Get("Location"))
	}
	return reply
}

var hexoSite = tree{
	"_config.yml": "title: 柳园\nlanguage: zh-CN\ntimezone: Asia/Shanghai\nsecret: SECRET",
	"source/_posts/trip.md": "---\ntitle: Trip\ndate: 2024-03-01 00:30\n---\n春风吹\n柳叶飞\n\n" + `![](trip\two.png) ` +
		"[c](/files/a.c) [no](/_config.yml) [next](../../02/next/) [md](next.md#top) [gone](/gone/) [in](#none) `](next.md)`",
	"source/_posts/trip/two.png": string(apptest.Picture(900, 600)),
	"source/_posts/next.md":      "---\ntitle: Next\ndate: 2024-03-02 12:00\n---\n![](lost.png)",
	"source/files/a.c":           "int main;",
	"source/about/index.md":      "---\ntitle: About\n---\nMe",
}

func TestLinkedFilesComeAlongAndTheReportNamesWhatIsAmiss(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	report := moveIn(t, b, hexoSite, importer.Options{})
	for _, line := range []string{
		"lead nowhere: #none, /_config.yml, /gone/\n    /admin/article/2\n", "lost.png was not found",
		"Files: 2 imported, 1 skipped", "settings: Asia/Shanghai",
	} {
		assert.Contains(t, report, line)
	}
	b.Settle()
	arrive(b, "/2024/03/01/trip/index.html").Expect(http.StatusOK).Has("March 1, 2024", "春风吹<br", "-360w",
		`href="/2024/03/02/next/"`, `href="/2024/03/02/next/#top"`, "<code>](next.md)</code>")
	assert.Contains(t, arrive(b, "/files/a.c").Has("int main;").Header.Get("Content-Disposition"), "filename=a.c")
	arrive(b, "/2024/03/01/trip/trip/two.png").Expect(http.StatusOK)
	arrive(b, "/_config.yml").Expect(http.StatusNotFound)

	b.API().JSON("/api/admin/article/2/edit", apptest.Object{"content": b.Stored(2).Source + "\n新\n行"})
	arrive(b, "/article/2").Has("新<br")
}

func TestAZipFromWindowsIsReadAndADraftsPictureGetsNoAddress(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	report := moveIn(t, b, tree{
		`z\articles\a.md`:   "---\ntitle: A\ntopics: [go]\npublished: false\n---\n![](/images/plan.jpg)",
		`z\images\plan.jpg`: string(apptest.Picture(9, 9)),
	}, importer.Options{})
	assert.Contains(t, report, "Drafts: 1\nPosts: 1 imported\nFiles: 1 imported")
	arrive(b, "/images/plan.jpg").Expect(http.StatusNotFound)
}

func TestOnlyANewBlogIsOfferedTheOldSettings(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	author := b.Author()
	page, id := review(t, b, author, "a.zip", string(apptest.Zip(hexoSite)))
	page.Has("settings: 柳园 · zh-CN · Asia/Shanghai")
	author.Form("/admin/import/confirm", "upload", id, "adoptSettings", "on")
	b.Settle()
	b.API().Get("/api/admin/settings").Has("柳园", "zh-CN", "Asia/Shanghai")

	b = apptest.New(t)
	b.API().JSON("/api/admin/article/add", apptest.Object{"title": "About", "type": "page", "status": blog.Published})
	report := moveIn(t, b, hexoSite, importer.Options{Adopt: importer.AdoptAll})
	assert.Contains(t, report, "another day here: 1.")
	assert.Contains(t, report, "/about is taken here, so it is at /about-2")
	b.API().Get("/api/admin/settings").Lacks("柳园", "Asia/Shanghai")
}

func TestTheZipOfGhostsBackupIsReadWithItsFilesAndMembers(t *testing.T) {
	t.Parallel()
	export := func(made int, slug string) string {
		return fmt.Sprintf(`{"db":[{"meta":{"exported_on":%d},"data":{"posts":[{"id":"%s","title":"T","slug":"%[2]s",`+
			`"status":"published","html":"<audio src=\"__GHOST_URL__/content/media/a.mp3\"></audio>"}]}}]}`, made, slug)
	}
	b := apptest.New(t)
	report := moveIn(t, b, tree{
		"a/b/data/old.json": export(1, "deleted"), "a/b/data/content-from-v5.json": export(2, "tea"),
		"a/b/data/members-from-v5.csv": "email\nann@example.test", "a/b/media/a.mp3": string(apptest.Silence(1)),
	}, importer.Options{})
	assert.Contains(t, report, "Posts: 1 imported\nFiles: 1 imported\nSubscribers: 1 imported")
	arrive(b, "/content/media/a.mp3").Expect(http.StatusOK)
	arrive(b, "/deleted/").Expect(http.StatusNotFound)
}

func TestWordPresssOtherAddressesLeadSomewhere(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	attachment := `<item><link>https://old.example/2021/1/cup/</link><wp:post_id>9</wp:post_id><wp:post_type>attachment` +
		`</wp:post_type><wp:attachment_url>https://old.example/wp-content/uploads/cup.jpg</wp:attachment_url></item>`
	moveIn(t, b, tree{
		"a.xml":           wxr(post(1, "Words", "<creator>ann</creator>"), attachment),
		"uploads/cup.jpg": string(apptest.Picture(9, 9)),
	}, importer.Options{})
	for _, path := range []string{
		"/page/2/", "/author/ann/", "/author/ann/feed/", "/comments/feed/", "/2021/1/feed/", "/2021/1/cup/",
		"/?attachment_id=9",
	} {
		arrive(b, path).Expect(http.StatusOK)
	}
}

const hatenaExport = `AUTHOR: ann
TITLE: お茶
BASENAME: 2024/03/01/090000
STATUS: Publish
CONVERT BREAKS: 0
DATE: 03/01/2024 09:00:00
CATEGORY: 日記
-----
BODY:
<p><a class="keyword" href="https://d.hatena.ne.jp/keyword/x">緑茶</a>です</p>
<p><img src="https://chart.apis.google.com/chart?cht=tx&chl=x%5E2"></p>
<pre class="code">a
-----
--------
b</pre>
-----
COMMENT:
AUTHOR: bob
DATE: 03/02/2024 01:00:00 PM
NOTE: おいしい<br>ね
-----
COMMENT:
AUTHOR: eve
SECRET: 1
DATE: 03/02/2024 02:00:00 PM
SECRET
-----
--------
TITLE: SECRET
STATUS: Draft
CONVERT BREAKS: __default__
DATE: 03/03/2024 09:00:00
-----
BODY:
one
two
-----
--------
`

func TestAnExportOfHatenaBlog(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		hatenaExport, "\uFEFF" + strings.ReplaceAll(hatenaExport, "\n", "\r\n"), strings.ReplaceAll(hatenaExport, "\n", "\r"),
	} {
		b := apptest.New(t)
		assert.Equal(t, counts{importer.Imported: 2}, posts(t, b, saved(t, "a.export.txt", text), importer.Options{}))
		arrive(b, "/entry/2024/03/01/090000").Has("緑茶です", "<msup>", "a\n-----\n--------\nb", "NOTE: おいしい").
			Lacks("SECRET", "d.hatena")
		arrive(b, "/archive/category/日記").Has("お茶")
		assert.Equal(t, "2024-03-01 00:00:00 +0000 UTC", b.Stored(1).IssueTime.String())
		assert.Equal(t, blog.Draft, b.Stored(2).Status)
		assert.Equal(t, "<p>one<br>\ntwo</p>", b.Stored(2).Content)
	}
}

func TestSubstacksZipKeepsItsAudiences(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	report := moveIn(t, b, tree{
		"posts.csv": "sep=,\npost_id,post_date,is_published,audience,title\n" +
			"1.a,2024-03-01T09:00:00.000Z,true,everyone,\"A, b\"\n" +
			"2.b,2024-03-02T09:00:00.000Z,true,only_free,B\n" +
			"3.c,2024-03-03T09:00:00.000Z,true,only_paid,C\n4.d,,false,everyone,D\n",
		"posts/1.a.html": `<p>Open</p><div class="subscription-widget-wrap">SECRET</div>` +
			`<div class="tweet" data-attrs='{"url":"https://x.com/a/status/1"}'></div>`,
		"posts/2.b.html": `<p>Lead</p><div class="poll-embed" data-attrs="{}"></div>` +
			`<div class="paywall-jump"></div><p>SECRET</p>`,
		"posts/3.c.html": "<p>SECRET</p>", "posts/4.d.html": "<p>SECRET</p>", "posts/5.e.html": "<p>SECRET</p>",
		"email_list.a.csv": "email,email_disabled\nann@example.test,false\nbob@example.test,true\n",
	}, importer.Options{})
	assert.Contains(t, report, "Posts: 4 imported\nSubscribers: 2 imported")
	assert.Contains(t, report, "in its export: poll-embed")
	arrive(b, "/p/a").Has("A, b", "x.com/a/status/1").Lacks("SECRET")
	arrive(b, "/p/b").Has("Lead").Lacks("SECRET")
	arrive(b, "/p/c").Expect(http.StatusNotFound)
	arrive(b, "/p/d").Expect(http.StatusNotFound)
}

func TestMediumsZip(t *testing.T) {
	t.Parallel()
	story := `<html><body><article class="h-entry"><h1 class="p-name">Tea</h1>` +
		`<section data-field="body" class="e-content">` +
		`<section><div class="section-divider"><hr></div><div><h3 class="graf--title">Tea</h3><h3>Brew</h3>` +
		`<pre>a<br>b</pre></div></section></section><footer><time class="dt-published" datetime="2024-03-01T09:00:00.000Z">` +
		`</time><a class="p-canonical" href="https://medium.com/@ann/tea-0123456789ab"></a></footer></article></body></html>`
	b := apptest.New(t)
	moveIn(t, b, tree{
		"posts/2024-03-01_Tea-0123456789ab.html": story, "posts/draft_Tea-ba9876543210.html": story,
		"profile/profile.html": "<p>SECRET</p>",
	}, importer.Options{})
	assert.Equal(t, "<h2>Brew</h2><pre><code>a\nb</code></pre>", b.Stored(1).Content)
	assert.Equal(t, []any{"tea", blog.Published, blog.Draft},
		[]any{b.Stored(1).Slug, b.Stored(1).Status, b.Stored(2).Status})
	arrive(b, "/tea-0123456789ab").Expect(http.StatusOK)
	b.API().Get("/api/admin/article/3").Expect(http.StatusNotFound)
}

// BenchmarkPictures ends when the blog can be read, before any job has made a copy.
func BenchmarkPictures(b *testing.B) {
	site, photo := tree{"_config.yml": ""}, image.NewGray(image.Rect(0, 0, 2000, 1500))
	for i := range photo.Pix {
		photo.Pix[i] = byte(i*i>>9&15 + i%2000/10)
	}
	for i := range 500 {
		var encoded bytes.Buffer
		photo.SetGray(i, i, color.Gray{Y: 255})
		require.NoError(b, jpeg.Encode(&encoded, photo, nil))
		name := fmt.Sprintf("_posts/2024-03-01-%d.md", i%37)
		site[fmt.Sprint(i, ".jpg")], site[name] = encoded.String(), site[name]+fmt.Sprintf("![](/%d.jpg)\n\n", i)
	}
	path := saved(b, "site.zip", string(apptest.Zip(site)))
	for b.Loop() {
		report, err := apptest.New(b).Importer.Import(b.Context(), path, importer.Options{})
		require.NoError(b, err)
		require.Equal(b, 500, report.Counts[importer.FileItem][importer.Imported])
	}
}

func BenchmarkStaticSite(b *testing.B) {
	site := tree{"_config.yml": ""}
	text := strings.Repeat("## A heading_1\n\n"+strings.Repeat("Tea and toast here. ", 122)+"*See* [more](/tags)\n\n", 4)
	for i := range 10_000 {
		site[fmt.Sprintf("_posts/2024-03-01-%d.md", i)] = "---\ntitle: Tea\ntags: [a, b]\n---\n" + text
	}
	path := saved(b, "site.zip", string(apptest.Zip(site)))
	for b.Loop() {
		require.Equal(b, 10_000, posts(b, apptest.New(b), path, importer.Options{})[importer.Imported])
	}
}

func TestTheReportNamesWhatGetsTodaysDate(t *testing.T) {
	t.Parallel()
	report := moveIn(t, apptest.New(t), tree{
		"hugo.toml": `title = "Tea"`, "content/about.md": "---\ntitle: About\n---\nMe",
		"content/posts/a.md": "---\ntitle: Undated\n---\nA",
		"content/posts/b.md": "---\ntitle: Dated\ndate: 2024-03-01\n---\nB",
	}, importer.Options{})
	assert.Equal(t, 2, strings.Count(report, "It has no date"), report)
	assert.Regexp(t, `About.*\s+It has no date`, report)
}
