package ghost

import (
	"context"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/transfer/source"
	"example.com/redink/internal/transfer/sourcetest"
)

const wholeBlog = `{"meta": {"version": "5.0.0"}, "data": {
"posts": [
  {"id": "p1", "uuid": "u1", "title": "Tea & toast", "slug": "tea", "status": "published", "visibility": ` +
	`"public", "featured": 1,
   "html": "<a href=\"__GHOST_URL__/about/\">猫</a>", "feature_image": "__GHOST_URL__/content/images/a.jpg",
   "published_at": "2021-01-10 08:30:00", "created_at": null},
  {"id": "p2", "slug": "about", "page": true, "status": "draft", "author_id": 1}],
"posts_meta": [{"post_id": "p1", "meta_description": "In short."}],
"tags": [{"id": "a", "name": "C++", "slug": "c"}, {"id": "b", "name": "Tea", "slug": "tea"}, {"id": "c", ` +
	`"name": "#own", "visibility": "internal"}],
"posts_tags": [{"post_id": "p1", "tag_id": "a", "sort_order": 10}, {"post_id": "p1", "tag_id": "b", ` +
	`"sort_order": 2}, {"post_id": "p1", "tag_id": "c"}],
"users": [{"id": 1, "name": "Ann", "password": "hash"}],
"posts_authors": [{"post_id": "p1", "author_id": "1"}],
"settings": [{"key": "is_private", "value": "false"}]}}`

func try(file string) (*sourcetest.Recorder, error) {
	var found sourcetest.Recorder
	in := source.Input{FS: fstest.MapFS{"old.json": {Data: []byte(file)}}, File: "old.json",
		Zone: time.FixedZone("", 3600)}
	return &found, Read(context.Background(), in, &found)
}

func read(t *testing.T, file string) *sourcetest.Recorder {
	t.Helper()
	found, err := try(file)
	require.NoError(t, err)
	return found
}

func TestAPostArrivesWithAllThatBelongsToIt(t *testing.T) {
	t.Parallel()
	found := read(t, wholeBlog)
	assert.Equal(t, []source.Post{{
		Key: "ghost:u1", File: "old.json", GUID: "p1", Title: "Tea & toast", Slug: "tea", Author: "Ann",
		Description: "In short.",
		Cover:       "/content/images/a.jpg", Tags: []string{"Tea", "C++"}, Text: `<a href="/about/">猫</a>`,
		Format:       blog.HTML,
		Status:       blog.Published,
		Notes:        []source.Note{source.Say("ghost.featured")},
		AllowComment: true, AllowShare: true, Published: time.Date(2021, 1, 10, 8, 30, 0, 0, time.UTC),
		OldURLs: []string{"/tea/"},
	}, {
		Key: "ghost:p2:about", File: "old.json", GUID: "p2", Slug: "about", Author: "Ann", Format: blog.HTML, IsPage: true,
		AllowShare: true,
		OldURLs:    []string{"/about/"},
		Notes:      []source.Note{source.Say("import.wasDraft")},
	}}, found.Posts)
	assert.Subset(t, found.Redirects, map[string]string{"/rss/": "/rss.xml", "/tag/c/": blog.TagPath("C++")})
}

func TestOtherEnvelopesAndSpellingsReadTheSame(t *testing.T) {
	t.Parallel()
	for _, file := range []string{
		`{"db": [` + wholeBlog + `]}`, "\ufeff" + strings.ReplaceAll(wholeBlog, "\n", "\r\n"),
		strings.Replace(wholeBlog, `"2021-01-10 08:30:00"`, `"2021-01-10T17:30:00.000+09:00"`, 1),
		strings.Replace(wholeBlog, `"2021-01-10 08:30:00"`, `1610267400000`, 1),
		strings.Replace(wholeBlog, `"featured": 1`, `"Featured": 1.0`, 1),
	} {
		assert.Equal(t, read(t, wholeBlog), read(t, file))
	}
}

func TestWhatWasNotPublicIsADraftWithANote(t *testing.T) {
	t.Parallel()
	for _, change := range [][3]string{
		{`"public"`, `"paid"`, "ghost.paid"},
		{`"public"`, `"tiers"`, "ghost.paid"},
		{`"published"`, `"sent"`, "ghost.emailOnly"}, {`"In short."`, `"", "email_only": 1`, "ghost.emailOnly"},
		{`"false"`, `"true"`, "ghost.privateSite"},
	} {
		found := read(t, strings.Replace(wholeBlog, change[0], change[1], 1))
		assert.Equal(t, blog.Draft, found.Posts[0].Status, change)
		assert.Equal(t, source.Say(change[2]), found.Posts[0].Notes[0])
		assert.NotContains(t, found.Redirects, "/tag/c/")
	}
}

func TestAMembersPostKeepsItsAudienceAndItsPreview(t *testing.T) {
	t.Parallel()
	gated := func(segment, text string) string {
		return `<!--kg-gated-block:begin nonMember:false memberSegment:` + segment + ` --><p>` + text +
			`</p><!--kg-gated-block:end-->`
	}
	text := gated("status:free", "Early") + `<p>Above</p><!--members-only--><p>Below</p>` +
		gated("status:free", "Free") + gated("status:-free", "Paid")
	post := func(visibility string) source.Post {
		fields := `"title": "A", "status": "published", "visibility": "` + visibility + `", "html": "` + text + `"`
		return read(t, `{"posts": [{`+fields+`}]}`).Posts[0]
	}
	members := post("members")
	assert.Equal(t, []any{blog.Published, blog.ForMembers}, []any{members.Status, members.Access})
	assert.Equal(t, "<p>Above</p>"+markup.Divider+"<p>Below</p><p>Free</p>", members.Text)
	assert.Equal(t, "<p>Above</p><p>Below</p>", post("public").Text)
	assert.Equal(t, blog.Draft, post("paid").Status)
	assert.Equal(t, blog.ForMembers, post("paid").Access, "publishing the draft opens no more than its preview")
}

func TestABrokenFileIsToldWithItsLineAndCause(t *testing.T) {
	t.Parallel()
	for file, want := range map[string]string{
		strings.Replace(wholeBlog, "null", "nil", 1):              "old.json:5: The JSON is broken",
		strings.Replace(wholeBlog, `"users":`, `users:`, 1):       "old.json:10: The JSON is broken",
		strings.Replace(wholeBlog, "2021-01-10", "01/10/2021", 1): "old.json:3: The date “01/10/2021 08:30:00”",
		strings.Replace(wholeBlog, "猫", "\xff", 1):                "old.json:3: The text is not UTF-8",
		strings.TrimSuffix(wholeBlog, "}"):                        "old.json:12: The file ends too soon",
		wholeBlog + "{}":                                          "old.json:12: There is more text",
		`{"posts": [{"title": "Tea", "lexical": "{"}]}`:           "old.json:1: The text of “Tea” cannot be read",
		`{"name": "other"}`:                                       "old.json: This is not a Ghost export",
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
