package wordpress

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/source"
	"example.com/redink/internal/transfer/sourcetest"
)

func export(items ...string) string {
	return `<?xml version="1.0" encoding="UTF-8"?>
<rss xmlns:wp="https://wordpress.org/export/1.2/" ` +
		`xmlns:excerpt="https://wordpress.org/export/1.2/excerpt/" xmlns:content="http://purl.org/rss/1.0/modules/content/">
<channel><link>https://example.com/blog</link><wp:wxr_version>1.2</wp:wxr_version>
` + strings.Join(items, "\n") + "\n</channel></rss>"
}

// entry is an item whose further fields are given as name, value, name, value. A later field outranks an earlier one.
func entry(id int, content string, fields ...string) string {
	return fmt.Sprintf("<item><content:encoded><![CDATA[%s]]></content:encoded>%s</item>",
		content, wp(append([]string{"post_id", fmt.Sprint(id), "post_type", "post", "status", "publish"}, fields...)...))
}

func wp(fields ...string) (out string) {
	for i := 0; i < len(fields); i += 2 {
		if name := fields[i]; name == "" {
			out += fields[i+1]
		} else {
			out += "<wp:" + name + ">" + fields[i+1] + "</wp:" + name + ">"
		}
	}
	return out
}

func try(file string) (*sourcetest.Recorder, error) {
	var found sourcetest.Recorder
	in := source.Input{FS: fstest.MapFS{"old.xml": {Data: []byte(file)}}, File: "old.xml", Zone: time.UTC}
	return &found, Read(context.Background(), in, &found)
}

func read(t *testing.T, file string) *sourcetest.Recorder {
	t.Helper()
	found, err := try(file)
	require.NoError(t, err)
	return found
}

var wholeBlog = export(
	entry(7, "一段目\n\n二段目", "post_name", "%e7%8c%ab", "is_sticky", "1", "comment_status", "closed",
		"post_date", "2021-01-10 08:30:00", "post_date_gmt", "2021-01-09 23:30:00",
		"postmeta", wp("meta_key", "_thumbnail_id", "meta_value", "9"), "postmeta",
		wp("meta_key", "_wp_old_slug", "meta_value", "cat"),
		"", `<title>Tea &amp;amp; &lt;em>List&lt;T>&lt;/em></title><link>https://example.com/blog/2021/%e7%8c%ab/</link>
		<guid>http://example.com/?p=7</guid><dc:creator>ann</dc:creator><excerpt:encoded>In short.</excerpt:encoded>
		<category domain="category" nicename="tea">Tea &amp;amp; more</category><category domain="post_tag" `+
			`nicename="c">C++</category>
		<category domain="category" nicename="uncategorized">Uncategorized</category><category `+
			`domain="post_format">Aside</category>`),
	entry(8, "", "status", "draft", "post_date", "2021-02-01 12:00:00", "post_date_gmt", "0000-00-00 00:00:00",
		"", `<category domain="post_tag" nicename="secret">Secret</category>`),
	entry(9, "", "post_type", "attachment", "post_parent", "7", "attachment_url", "https://example.com/a.jpg"),
	entry(10, "", "post_type", "nav_menu_item"), entry(11, "", "post_type", "revision"),
	entry(12, "", "post_type", "product"),
	wp("author", wp("author_id", "1", "author_login", "ann", "author_display_name", "Ann")),
	wp("category", wp("term_id", "3", "category_nicename", "tea", "category_parent", "drink")),
)

func TestAPostArrivesWithAllThatBelongsToIt(t *testing.T) {
	t.Parallel()
	found, published := read(t, wholeBlog), time.Date(2021, 1, 9, 23, 30, 0, 0, time.UTC)
	require.Len(t, found.Posts, 2)
	assert.Equal(t, source.Post{
		Key: "wordpress:example.com/blog:7", File: "old.xml", GUID: "http://example.com/?p=7", Title: "Tea & List<T>",
		Slug: "猫", Author: "Ann", Zone: time.FixedZone("", 9*3600),
		Description: "In short.", Cover: "https://example.com/a.jpg", Tags: []string{"Tea & more", "C++"},
		Text: "<p>一段目</p>\n<p>二段目</p>", Format: blog.HTML, Status: blog.Published, Pinned: true, AllowShare: true,
		Created: published, Published: published,
		OldURLs: []string{"https://example.com/blog/2021/%e7%8c%ab/", "https://example.com/blog/?p=7",
			"https://example.com/blog/2021/cat/"},
	}, found.Posts[0])
	assert.Equal(t, time.Date(2021, 2, 1, 3, 0, 0, 0, time.UTC), found.Posts[1].Created,
		"a draft takes the offset of the others")
	assert.Equal(t, "https://example.com/blog", found.URL)
	assert.Equal(t, []string{"https://example.com/a.jpg"}, found.Files)
	assert.Len(t, found.Skipped, 3)
	assert.Subset(t, found.Redirects, map[string]string{
		"/blog/feed/": "/rss.xml", "/blog/?feed=rss2": "/rss.xml", "/blog/feed/atom/": "/atom.xml",
		"/blog/tag/c/":              blog.TagPath("C++"),
		"/blog/category/drink/tea/": blog.TagPath("Tea & more"), "/blog/?cat=3": blog.TagPath("Tea & more"),
	})
	assert.NotContains(t, found.Redirects, "/blog/tag/secret/")
}

func TestKeysTellPostsAndBlogsApartButOutliveAMoveToHTTPS(t *testing.T) {
	t.Parallel()
	twin := []string{"", "<title>日記</title>", "post_date", "2021-01-01 00:00:00"}
	file := export(entry(7, "", twin...), entry(8, "", twin...))
	posts := read(t, file).Posts
	assert.NotEqual(t, posts[0].Key, posts[1].Key)
	assert.Equal(t, posts[0].Key, read(t, strings.ReplaceAll(file, "https://example", "http://www.example")).Posts[0].Key)
	assert.NotEqual(t, posts[0].Key, read(t, strings.ReplaceAll(file, "example.com", "example.org")).Posts[0].Key)
}

func TestWhatWasNotPublicIsADraftWithANote(t *testing.T) {
	t.Parallel()
	for _, item := range []string{
		entry(1, "secret", "status", "private"), entry(1, "secret", "status", "trash"),
		entry(1, "secret", "status", "pending"),
		entry(1, "free [restrict paid=true]secret[/restrict]"),
		entry(1, "free <!-- wp:jetpack/paywall /--> secret"),
		entry(1, "<!-- wp:premium-content/subscriber-view -->secret<!-- /wp:premium-content/subscriber-view -->"),
		entry(1, "secret", "postmeta", wp("meta_key", "_jetpack_newsletter_access", "meta_value", "subscribers")),
	} {
		post := read(t, export(item)).Posts[0]
		assert.Equal(t, blog.Draft, post.Status, item)
		assert.NotEmpty(t, post.Notes, item)
		assert.Contains(t, post.Text, "secret", item)
	}
}

func TestCommentsKeepTheirThreadAndStatus(t *testing.T) {
	t.Parallel()
	var fields []string
	for i, c := range [][2]string{{"1", ""}, {"trash", ""}, {"0", "comment"}, {"spam", ""}, {"1", "pingback"},
		{"1", "note"}} {
		fields = append(fields, "comment",
			wp("comment_id", fmt.Sprint(i+1), "comment_parent", fmt.Sprint(i), "comment_user_id", fmt.Sprint(i+1),
				"comment_approved", c[0], "comment_type", c[1]))
	}
	found := read(t, export(wp("author", wp("author_id", "1")), entry(1, "", fields...)))
	assert.Equal(t, []source.Comment{
		{Key: "1", Status: blog.Approved, ByAuthor: true}, {Key: "3", ParentKey: "1", Status: blog.Pending},
		{Key: "4", ParentKey: "3", Status: blog.Spam},
	}, found.Posts[0].Comments)
	assert.Len(t, found.Skipped, 3)
}

func TestFilesAsPeopleSaveThemReadLikeCleanOnes(t *testing.T) {
	t.Parallel()
	shiftJIS, err := japanese.ShiftJIS.NewEncoder().String(strings.Replace(wholeBlog, "UTF-8", "Shift_JIS", 1))
	require.NoError(t, err)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().
		String(strings.Replace(wholeBlog, "UTF-8", "UTF-16", 1))
	require.NoError(t, err)
	for name, file := range map[string]string{
		"mark": "\ufeff" + wholeBlog, "CRLF": strings.ReplaceAll(wholeBlog, "\n", "\r\n"),
		"blank first line": "\n" + wholeBlog,
		"Shift JIS":        shiftJIS, "UTF-16": utf16, "control": strings.Replace(wholeBlog, "一段", "一\b段", 1),
		"dates": strings.NewReplacer("2021-01-09 23:30:00", "2021-01-09T23:30:00Z", "2021-02-01", "2021/02/01").
			Replace(wholeBlog),
	} {
		assert.Equal(t, read(t, wholeBlog), read(t, file), name)
	}
}

func TestABrokenFileIsToldWithItsLineAndCause(t *testing.T) {
	t.Parallel()
	for file, want := range map[string]string{
		export("<item>", "<title></item>"):              "old.xml:5: The XML is broken: element <title> closed by </item>",
		strings.TrimSuffix(export(), "</rss>"):          "old.xml:5: The XML is broken: unexpected EOF",
		export(entry(1, "", "post_date", "01/02/2021")): "old.xml:4: The date “01/02/2021”",
		"<rss><channel><item/></channel></rss>":         "old.xml: This is not a WordPress export",
	} {
		_, err := try(file)
		var problem *source.Problem
		require.ErrorAs(t, err, &problem)
		assert.Contains(t, problem.Error(), want)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(wholeBlog)
	f.Fuzz(func(t *testing.T, file string) {
		if _, err := try(file); err != nil {
			var problem *source.Problem
			require.ErrorAs(t, err, &problem)
		}
	})
}
