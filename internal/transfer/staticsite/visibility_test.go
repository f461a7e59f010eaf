package staticsite_test

import (
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/markup"
)

const (
	hugoConfig = "baseURL = 'https://example.com/'\n"
	hexoPost   = "source/_posts/a.md"
	hugoPost   = "content/posts/a.md"
)

// visibility is "public", or the reason for which the one post of the site is a draft.
func visibility(t *testing.T, site files) string {
	t.Helper()
	found, _ := read(t, site.under("blog"))
	require.Len(t, found.Posts, 1, site)
	post := found.Posts[0]
	if post.Status == blog.Published {
		return "public"
	}
	require.NotEmpty(t, post.Notes, site)
	return post.Notes[0].Message
}

func expectVisibilities(t *testing.T, sites map[string][]files) {
	t.Helper()
	for want, list := range sites {
		for _, site := range list {
			assert.Equal(t, want, visibility(t, site), site)
		}
	}
}

func hexoWith(config string, front ...string) files {
	return files{"_config.yml": config, hexoPost: titled("A", front...)}
}

func hugoWith(config string, front ...string) files {
	return files{"hugo.toml": hugoConfig + config, hugoPost: titled("A", front...)}
}

func (f files) and(name, text string) files {
	more := maps.Clone(f)
	more[name] = text
	return more
}

func TestFrontMatterThatKeepsAPostFromReaders(t *testing.T) {
	for want, lines := range map[string][]string{
		"staticsite.locked": {
			"encrypted: true", "Protected: yes", "isLocked: true", "passphrase: tea", "members_only: true", "paywall: true",
			"encrypt: {key: x}", "params: {premium: true}", "layout: password-page", "密码: 1234",
		},
		"staticsite.private": {
			"hidden: false\nunlisted: true", "status: publish\nvisibility: members", "public: false", "access: [staff]",
			"build: {list: never}", "a: &a {private: true}\n<<: *a",
		},
		"import.wasDraft": {"published: true\npublish: false", "isDraft: true", "status: Unpublished"},
		"public": {
			"encrypt: false", "encrypt: {enable: false}", "visibility: public", "status: evergreen", "hide: [toc]",
			"hide_title: true", "blockquote: true", "clock: 1", "secretary: Ann", "tags: [password, encryption, 加密]",
		},
	} {
		for _, line := range lines {
			assert.Equal(t, want, visibility(t, hugoWith("", line)), line)
		}
	}
}

func TestTagsThatLookLikeALock(t *testing.T) {
	with := func(text string) files { return files{"_config.yml": "title: B", hexoPost: titled("A") + text} }
	expectVisibilities(t, map[string][]files{
		"staticsite.locked": {
			with(`{{% hugo-encryptor "x" %}}Secret{{% /hugo-encryptor %}}`), with(`{% encrypt x %}Secret{% endencrypt %}`),
			with(`{{< box password="x" >}}Secret{{< /box >}}`), with(`{% vault password=x %}Secret{% endvault %}`),
			with(`{% quote %}{% secret %}Secret{% endsecret %}{% endquote %}`), with(`{% include locked.html %}`),
			with(`{% if false %}Secret{% endif %}`), with(`{% if jekyll.environment == "development" %}Secret{% endif %}`),
		},
		"public": {
			with("```\n{% encrypt x %}\n```"), with("`{{< secret >}}`"), with(`{% blockquote %}Password{% endblockquote %}`),
			with(`{% note %}Lock the door{% endnote %}`), with(`{% if page.toc %}a{% endif %}`), with(`{% img /lock.png %}`),
		},
	})
}

func TestCommentsOfTemplatesStayHidden(t *testing.T) {
	for _, site := range []files{
		{hexoPost: titled("A") + "One {# note #} two"},
		{"_posts/2021-01-01-a.md": titled("A") + "One {::comment} note {:/comment} two"},
	} {
		_, posts := read(t, site.under("."))
		assert.Equal(t, "Text\nOne <!--  note  --> two", strings.TrimPrefix(posts["A"].Text, markup.KeepBreaks))
	}
}

func TestWhatAConfigurationLocks(t *testing.T) {
	const byTag = "encrypt: {tags: [{name: diary, password: x}]}"
	expectVisibilities(t, map[string][]files{
		"staticsite.locked": {
			hexoWith(byTag, "tags: [tea, Diary]"), hexoWith(byTag, "tags: diary"),
			hexoWith("encrypt: {tags: {日記: x}}", "tags: [日記]"), hexoWith("protect: {categories: [Home]}", "categories: Home"),
			hexoWith("encrypt: {blogs: [{title: A, password: x}]}"), hexoWith("", "tags: [private]"),
			hexoWith("encrypt: {enable: false, tags: [diary]}", "tags: [diary]"),
		},
		"staticsite.private": {hexoWith("hide_posts: {filter: sage}", "sage: true")},
		"staticsite.unbuilt": {
			hexoWith("skip_render: _posts/a.md"), hexoWith("ignore: ['**/source/_posts/**']"),
			hexoWith("exclude: ['**/{a,b}.md']"),
			hugoWith("disableLanguages = ['en']"),
			hugoWith("[[module.mounts]]\nsource = 'content'\nexcludeFiles = 'posts/**'"),
		},
		"public": {
			hexoWith(byTag, "tags: [tea, password, name]"), hexoWith("skip_render: '*.md'"),
		},
	})
}

func TestALockOfUnknownReachIsAWarning(t *testing.T) {
	for want, sites := range map[int][]files{
		1: {hexoWith("encrypt: {password: x}"),
			hugoWith("").and("package.json", `{"scripts": {"build": "staticrypt public"}}`)},
		0: {hexoWith("encrypt: {password: x}", "encrypt: true"),
			hexoWith("deploy: {password: x}\ngitalk: {client_secret: x}")},
	} {
		for _, site := range sites {
			found, _ := read(t, site.under("."))
			assert.Len(t, found.Warnings, want, site)
		}
	}
}

func TestHugosCascade(t *testing.T) {
	draft := func(target string, front ...string) files {
		return hugoWith("[[cascade]]\ndraft = true\n[cascade.target]\n"+target, front...)
	}
	expectVisibilities(t, map[string][]files{
		"staticsite.cascade": {
			draft("path = '/posts/**'"), draft("path = '{/Posts,/x}'"), draft("path = '/posts/a.md'\nkind = 'page'"),
			draft("environment = '{staging,production}'"), draft("path = '{'"), hugoWith("[cascade]\ndraft = true"),
			hugoWith("[[cascade]]\n[cascade._target]\npath = '/posts/*'\n[cascade.build]\nrender = 'never'"),
			hugoWith("[languages.en.cascade.params]\npassword = 'x'"),
			hugoWith("").and("config/_default/cascade.yaml", "- draft: true"),
			hugoWith("").and("config/production/hugo.toml", "[cascade]\ndraft = true"),
			hugoWith("").and("content/_index.md", titled("Home", "cascade: [{draft: true, target: {path: '/posts/**'}}]")),
			{"hugo.toml": "contentDir = 'docs'\n[cascade]\ndraft = true", "docs/a.md": titled("A")},
		},
		"staticsite.expired": {hugoWith("[cascade]\nexpiryDate = 2001-01-01")},
		"public": {
			draft("path = '/notes/**'"), draft("path = '/posts/**'", "draft: false"), draft("lang = 'ja'"),
			draft("environment = 'development'"), draft("kind = '{taxonomy,term}'"),
			hugoWith("[[cascade]]\n[cascade.target]\nkind = 'section'\n[cascade.build]\nrender = 'never'"),
		},
	})
}

func TestAFileIsPublicOnlyWhereItsGeneratorBuiltIt(t *testing.T) {
	expectVisibilities(t, map[string][]files{
		"staticsite.undated": {
			{"_config.yml": "title: B", "_posts/idea.md": titled("A", "date: 2021-01-01 10:00:00")},
			{"_config.yml": "title: B", "_posts/2021-01-01.md": titled("A")}, {"_posts/idea.md": titled("A", "layout: post")},
		},
		"staticsite.unrecognised": {
			{"posts.csv": "post_id,is_published\n1.a,false", "posts/1.a.html": "<p>Paid</p>"}, {"note.md": "# Note\nText"},
			{"content/a.md": "Text", "config.json": "{}"}, {"note.md": "---\ntags: [a]\n---\nText"},
		},
		"staticsite.privateFolder": {{"Drafts/a.md": titled("A")}},
		"public": {
			{"_posts/idea.md": titled("A", "date: 2021-01-01 10:00:00")}, {hexoPost: "Text"}, {"a.md": titled("A")},
			{"_config.yml": "title: B", "_posts/2021-1-1-a.md": "Text"}, {"hugo.toml": hugoConfig, hugoPost: "Text"},
			{"hugo.toml": hugoConfig, "content/posts/private/index.md": titled("A")},
		},
	})
	_, posts := read(t, hugoWith("").and("content/b/index.md", titled("B")).and("content/b/c/d.md",
		titled("D")).under("."))
	assert.Equal(t, []blog.Status{blog.Published, blog.Draft}, []blog.Status{posts["B"].Status, posts["D"].Status})
}

func TestEachOfHugosNamesForAPublishDateHoldsAPostBack(t *testing.T) {
	for _, key := range []string{"publishDate", "pubdate", "published"} {
		post := readOne(t, "a.md", titled("A", "date: 2021-01-01", key+": 2999-01-01"))
		assert.Equal(t, time.Date(2999, 1, 1, 0, 0, 0, 0, time.UTC), post.Published, key)
	}
}

func TestSwitchesAndPatternsThatLeaveAPostOut(t *testing.T) {
	excluding := func(pattern string) files {
		return files{"_config.yml": "exclude: ['" + pattern + "']", "_posts/home/2021-01-01-a.own.md": titled("A")}
	}
	const ownExpiry = "[frontmatter]\nexpiryDate = ['ends', ':default']"
	expectVisibilities(t, map[string][]files{
		"import.wasDraft":    {hugoWith("", "dg-publish: false")},
		"import.hiddenPart":  {{hugoPost: titled("A") + `{: .note style="display: none"}`}},
		"staticsite.private": {{"a.md": titled("A", "share: false")}},
		"staticsite.unbuilt": {
			hugoWith("", "permalink: false"), excluding("*.own.md"), excluding("*/home"), excluding("_posts/*.md"),
		},
		"staticsite.expired": {
			hugoWith(ownExpiry, "ends: 2001-01-01"), hugoWith(ownExpiry, "expiryDate: 2999-01-01", "ends: 2001-01-01"),
			hugoWith("", "ends: 2001-01-01").and("config/_default/frontmatter.yaml", "expiryDate: [Ends]"),
		},
		"public": {
			hugoWith("", "share: false"), hugoWith("", "ends: 2001-01-01"), excluding("*.txt"), excluding(""),
			{hugoPost: titled("A") + "`p {display: none}`"},
		},
	})
	_, posts := read(t, hugoWith("[frontmatter]\npublishDate = ['opens']", "opens: 2999-01-01").under("."))
	assert.Equal(t, 2999, posts["A"].Published.Year())
}

func TestAFolderOfAnotherToolIsAWarning(t *testing.T) {
	post := files{"src/posts/a.md": titled("A", "date: 2021-01-01")}
	for want, sites := range map[string][]files{
		"staticsite.otherTool": {
			post.and(".obsidian/app.json", "{}"), post.and("eleventy.config.mjs", ""), post.and("package.json", "{}"),
			post.and("src/posts/posts.json", "{}"), {"pelicanconf.py": "", "content/a.md": titled("A")},
		},
		"staticsite.noSite": {{"a.md": titled("A"), "b.md": titled("B")}},
		"": {
			post, post.and("src/about.md", titled("About")), post.and("other/package.json", "{}"),
			hugoWith("").and(".obsidian/app.json", "{}").and("package.json", "{}"),
			{"package.json": "{}", "a.md": titled("A", "draft: true")},
		},
	} {
		for _, site := range sites {
			found, _ := read(t, site.under("blog"))
			var got string
			for _, warning := range found.Warnings {
				got += warning.Message
			}
			assert.Equal(t, want, got, site)
		}
	}
}
