package staticsite_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/transfer/source"
)

// shown imports one post of a site, and returns it with the HTML that its readers get.
func shown(t *testing.T, file, text string, more files) (source.Post, string) {
	t.Helper()
	site := files{file: front + text}
	site[map[bool]string{true: "hugo.yaml", false: "_config.yml"}[file == hugoFile]] = "title: Blog\n" + more["config"]
	maps.Copy(site, more)
	_, posts := read(t, site.under("."))
	converted, err := markup.FromMarkdown(posts["Tea"].Text)
	require.NoError(t, err)
	clean, _, err := markup.Sanitize(converted)
	require.NoError(t, err)
	rendering, err := markup.Render(clean, markup.RenderOptions{})
	require.NoError(t, err)
	return posts["Tea"], clean + rendering.HTML
}

func TestMarkdownIsReadAsItsGeneratorDid(t *testing.T) {
	const tex = `\bar{x}_{1} + \bar{y}_{2} \\ \{a*b*c\}`
	for _, c := range []struct{ file, config, text, want string }{
		{hexoFile, "", "春风吹\n柳叶飞", "春风吹<br"},
		{hexoFile, "marked: {breaks: false}", "春风吹\n柳叶飞", "春风吹柳叶飞"},
		{hugoFile, "markup: {goldmark: {renderer: {hardWraps: true}}}", "a\nb", "a<br"},
		{jekyllFile, "kramdown: {hard_wrap: true}", "a\nb", "a<br"},
		{jekyllFile, "", "a\nb", "a\nb"},
		{hexoFile, "", "$$" + tex + "$$", tex},
		{hugoFile, "", "$$" + tex + "$$", tex},
		{jekyllFile, "", "$$\na\n=\n\\frac{{b}}{c}\n$$", "a\n=\n\\frac{{b}}{c}"},
		{jekyllFile, "", "<div>\n$$\na\\_b &lt; c\n$$\n</div>\n*d*", `<pre class="rd-math">a\_b &lt; c</pre>`},
		{hexoFile, "", `$x\_1 \\\\ y$`, `x_1 \\ y`},
		{jekyllFile, "", `So \\(a^2\\).`, `<code class="rd-math">a^2</code>`},
		{hugoFile, "markup: {goldmark: {extensions: {passthrough: {enable: true, delimiters: {inline: [['@', '@']]}}}}}",
			"So @a_b@.", `<code class="rd-math">a_b</code>`},
		{hugoFile, "", "## my_func v1.2", `id="my_func-v12"`},
		{jekyllFile, "", "## A - `b`\n\n## A - `b`", `id="a---b-1"`},
		{hexoFile, "", "## Excel导入 ##", `id="Excel导入">Excel导入</h2>`},
		{jekyllFile, "", "## Tea\n{: #own .big}", `id="own"`},
		{jekyllFile, "", "* TOC\n{:toc}\n\n## Tea", `<p class="rd-toc">[toc]</p>` + "\n<h2"},
		{jekyllFile, "", "|---+---|\n| a | b |\n|---|--:|\n| `c|` | d |", `<th>a</th>`},
		{jekyllFile, "", "| a | *b* |\n| c | d |", "<td>a</td><td><em>b</em></td>"},
		{jekyllFile, "", "<br />\n![a](a b.png)", `<img src="a%20b.png"`},
		{jekyllFile, "", "<div>\n\n    <b>a</b>\n</div>\n*b*", "<b>a</b>\n</div>\n<p><em>b</em>"},
		{jekyllFile, "", "<div markdown=\"1\">\n*a*\n</div>", "<em>a</em>"},
		{jekyllFile, "", "![a](a.png){: width=\"40\"}", `width="40"`},
		{jekyllFile, "", "> Hot\n{: .prompt-warning }", `<aside class="rd-warning">`},
		{jekyllFile, "", "Tea\n: A drink", "<dt>Tea</dt><dd>A drink</dd>"},
		{jekyllFile, "markdown: redcarpet", "##Packing", "Packing</h2>"},
		{hugoFile, "enableEmoji: true", ":tea: `:tea:`", "🍵 <code>:tea:</code>"},

		{hexoFile, "", "{% note warning Mind %}\n*Hot*\n{% endnote %}", `<aside class="rd-warning"><header>Mind</header>`},
		{hexoFile, "", "{% tabs T %}\n<!-- tab Go@fa -->\nOne\n<!-- endtab -->\n{% endtabs %}", "<strong>Go</strong>"},
		{hexoFile, "", "{% mermaid %}\ngraph TD\nA{{b}}\n{% endmermaid %}", "rd-diagram\">graph TD\nA{{b}}"},
		{hugoFile, "", "{{< details summary=\"More\" >}}\n    *a*\n{{< /details >}}", "<summary>More</summary><p><em>a"},
		{hugoFile, "", "{{< katex display >}}\na_b\n{{< /katex >}}", `<pre class="rd-math">a_b`},
		{hugoFile, "", `{{< x user="a" id="1" >}}`, `href="https://x.com/a/status/1"`},

		{hexoFile, "", `<div class="iframely-embed"><a href="https://a.example/x" data-iframely-url="y"></a></div>` +
			"<script src=\"//b\"></script>\n*a*", "https://a.example/x</a></p>"},
		{jekyllFile, "", "<script src=\"https://gist.github.com/a/12.js\"></script>\n*a*",
			`href="https://gist.github.com/a/12"`},
		{hugoFile, "", `<script class="speakerdeck-embed" data-id="ab"></script>`, "speakerdeck.com/player/ab"},
		{hugoFile, "", `<iframe src="//hatenablog-parts.com/embed?url=https%3A%2F%2Fa.example%2F" title="A"></iframe>`,
			`<a href="https://a.example/">A</a>`},
	} {
		_, html := shown(t, c.file, c.text, files{"config": c.config})
		assert.Contains(t, html, c.want, c.text)
	}
}

func TestASitesOwnSimpleTemplatesAreExpanded(t *testing.T) {
	post, html := shown(t, hugoFile, `See {{< external_link url="https://a.example" title="A & *B*" >}}.`, files{
		"layouts/shortcodes/external_link.html": "<a href=\"{{ .Get \"url\" }}\">\n" +
			"    {{ .Get \"title\" | markdownify }}</a>\n",
	})
	assert.Contains(t, html, `<p>See <a href="https://a.example"> A &amp; <em>B</em></a>.</p>`)
	assert.Empty(t, post.Notes)

	post, html = shown(t, jekyllFile, `{% capture c %}*Hot*{% endcapture %}{% include fig.html src="a.png" caption=c %}`,
		files{
			"config": "image_dir: img/",
			"_includes/fig.html": `<figure><img src="{{ include.src | prepend: site.image_dir | relative_url }}">` +
				"{% if include.caption %}\n\n    <figcaption>{{ include.caption | markdownify }}</figcaption>{% endif %}</figure>",
		})
	assert.Contains(t, html, `<img src="/img/a.png"`)
	assert.Contains(t, html, "<figcaption><em>Hot</em></figcaption>")
	assert.Empty(t, post.Notes)
}

func TestATemplateThatLoopsReadsOrGrowsIsNotRun(t *testing.T) {
	for _, template := range []string{
		`{{ range 999999999 }}SECRET{{ end }}`, `{{ readFile "hugo.yaml" }}SECRET`,
		`{{ define "a" }}{{ template "a" }}{{ end }}SECRET`, `{{ printf "%999999d" 1 }}SECRET`,
		`{{ $a := "SECRET" }}` + strings.Repeat(`{{ $a = print $a $a }}`, 60),
	} {
		post, _ := shown(t, hugoFile, "{{< own >}}Words{{< /own >}}", files{"layouts/shortcodes/own.html": template})
		assert.Equal(t, "Words", post.Text, template)
		assert.Equal(t, []source.Note{source.Say("staticsite.unconverted", "Names", "own")}, post.Notes)
	}
	for _, template := range []string{
		`{% for a in (1..999999999) %}SECRET{% endfor %}`, `{% include ../_config.yml %}`, `{{ (1..999999999) | size }}`,
		`{% assign a = "SECRET" %}` + strings.Repeat(`{% assign a = a | append: a %}`, 60),
	} {
		post, _ := shown(t, jekyllFile, "Words{% include own.html %}", files{"_includes/own.html": template})
		assert.Equal(t, "Words", post.Text, template)
		assert.Len(t, post.Notes, 1)
	}
}

func TestATagThatSoundsLikeACommentShowsNothing(t *testing.T) {
	_, html := shown(t, hugoFile, "Open\n{{< commentout >}}\n\nSECRET\n{{< /commentout >}}", nil)
	assert.Contains(t, html, "Open")
	assert.NotContains(t, html, "SECRET")
}

func TestAddressesFollowEachGeneratorsRules(t *testing.T) {
	const hugo, jekyll = "hugo.yaml", "_config.yml"
	for _, c := range []struct{ config, settings, file, keys, want string }{
		{hugo, "", "content/posts/acme.sh.md", "", "/posts/acme.sh/"},
		{hugo, "frontmatter: {date: [':filename']}", "content/posts/2024-03-01-tea.md", "", "/posts/tea/"},
		{hugo, "removePathAccents: true\npermalinks: {posts: '/:2006/:01/:slug/'}", "content/posts/a.md",
			"slug: Café\npublished: 2024-03-01", "/2024/03/cafe/"},
		{hugo, "permalinks: {a: '/:sections[last]/:year/:filename/'}", "content/a/b/c.md", "lastmod: 2020-01-01",
			"/b/2020/c/"},
		{jekyll, "", "source/_posts/y.md", "slug: x\ndate: 2024-03-01", "/2024/03/01/y/"},
		{jekyll, "", "source/_posts/sub/index.md", "date: 2024-03-01", "/2024/03/01/sub/index/"},
		{jekyll, "", "about/index.md", "layout: post", "/about/"},
	} {
		_, posts := read(t, files{c.config: "title: Blog\n" + c.settings, c.file: titled("A", c.keys)}.under("."))
		require.NotEmpty(t, posts["A"].OldURLs, c.file)
		assert.Equal(t, c.want, posts["A"].OldURLs[0])
		assert.Equal(t, c.want == "/about/", posts["A"].IsPage, c.file)
	}
}

func TestStubsAreNotPublishedAndLeadToOurLists(t *testing.T) {
	found, posts := read(t, files{
		"_config.yml": "", jekyllFile: titled("A", "tags: [Go]", "mood: calm", "toc: false"),
		"tag/go.md": "---\ntag: Go\n---\n", "tag/gone.md": "---\ntitle: Gone\n---\n",
		"archive.html": "---\ntitle: All\n---\n<ul>{% for post in site.posts %}<li>{{ post.title }}{% endfor %}</ul>",
	}.under("."))
	assert.Len(t, posts, 1)
	assert.Subset(t, found.Redirects,
		map[string]string{"/tag/go.html": "/tag/go", "/tag/gone.html": "/tags", "/archive.html": "/archive"})
	assert.Equal(t, []source.Note{source.Say("staticsite.unusedKeys", "Names", "mood")}, posts["A"].Notes)
}

func TestRepositoriesOfZennAndQiita(t *testing.T) {
	_, posts := read(t, files{
		"z/articles/a.md": titled("Out", "topics: [go]", "published: true", "published_at: 2024-03-01 09:00") +
			"{{ a }}\n@[youtube](abcdefghijk)\n![](/images/a.png =250x)\n*Cup*^[Mine]",
		"z/articles/b.md": titled("Draft", "topics: [go]", "published: false"), "z/articles/c.md": titled("Silent"),
		"q/qiita.config.json": "{}", "q/public/a.md": titled("Open", "private: false", "id: ab12", "tags: [Go]"),
		"q/public/b.md":            titled("Limited", "private: true", "id: cd"),
		"q/public/c.md":            titled("New", "private: false", "id:"),
		"q/public/.remote/ab12.md": titled("Copy"),
	}.under("."))
	statuses := map[string]blog.Status{}
	for title, post := range posts {
		statuses[title] = post.Status
	}
	assert.Equal(t, map[string]blog.Status{
		"Out": blog.Published, "Open": blog.Published, "Draft": blog.Draft, "Silent": blog.Draft, "Limited": blog.Draft,
		"New": blog.Draft,
	}, statuses)
	assert.Equal(t, []string{"go"}, posts["Draft"].Tags)
	assert.Equal(t, "2024-03-01 00:00:00 +0000 UTC", posts["Out"].Published.String())
	assert.Equal(t, markup.KeepBreaks+"Text\n{{ a }}\n\nhttps://www.youtube.com/watch?v=abcdefghijk\n\n"+
		`<img src="/images/a.png" width="250" alt="">`+"\n\n*Cup*[^inline-1]\n\n[^inline-1]: Mine", posts["Out"].Text)
}
