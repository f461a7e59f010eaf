package staticsite_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/transfer/source"
)

const (
	jekyllFile = "_posts/2021-01-10-a.md"
	hugoFile   = "content/posts/a.md"
	hexoFile   = "source/_posts/a.md"
	front      = "---\ntitle: Tea\ndate: 2021-01-10\n---\n"
)

var conversions = []struct{ file, text, want string }{
	{jekyllFile, "Run:\n{% highlight ruby linenos %}\nputs `{{ a }}`\n{% endhighlight %}\nDone",
		"Run:\n\n```ruby\nputs `{{ a }}`\n```\n\nDone"},
	{jekyllFile, "{% highlight md %}\n{% raw %}\n```\n{{ a }}\n{% endraw %}\n{% endhighlight %}",
		"````md\n```\n{{ a }}\n````"},
	{jekyllFile, "1. Run\n\n    {% highlight sh %}\n    ls\n    {% endhighlight %}\n\n2. Rest",
		"1. Run\n\n    ```sh\n    ls\n    ```\n\n2. Rest"},
	{jekyllFile, "{% raw %}{{ a }}{% endraw %} and `{% raw %}{{ b }}{% endraw %}`", "{{ a }} and `{{ b }}`"},
	{jekyllFile, "![]({{ site.baseurl }}/a.png){: .wide}\n{:toc}\n[b]({{ 'b/' | relative_url }}) {:ok} {{ page.title }}",
		"![](/a.png)\n{:toc}\n[b](/b/) {:ok} Tea"},
	{jekyllFile, `{{ page.date | date: "%b %-d, %Y" }}`, "Jan 10, 2021"},
	{jekyllFile, "a {% comment %}b --> c{% endcomment %}", "a <!-- b --&gt; c -->"},
	{"_posts/2021-01-10-a.html", "{% highlight c %}\na < b\n{% endhighlight %}",
		`<pre><code class="language-c">a &lt; b</code></pre>`},
	{hugoFile, "{{< highlight go \"linenos=table\" >}}\nx := 1\n{{< / highlight >}}", "```go\nx := 1\n```"},
	{hugoFile, `{{< figure src="a.png" alt="A \"cup\"" caption="*Hot* tea" >}}`,
		`<figure><img src="a.png" alt="A &#34;cup&#34;"><figcaption><em>Hot</em> tea</figcaption></figure>`},
	{hugoFile, `{{< youtube id="a_b" >}}`, `<iframe src="https://www.youtube-nocookie.com/embed/a_b" title="YouTube" ` +
		`width="560" height="315" allowfullscreen></iframe>`},
	{hugoFile, "`{{</* figure */>}}` {{ .Title }}", "`{{< figure >}}` {{ .Title }}"},
	{hexoFile, "{% codeblock Map lang:js mark:1 %}\na.map()\n{% endcodeblock %}", "Map\n\n```js\na.map()\n```"},
	{hexoFile, "{% blockquote Basho https://example.com Frogs %}\nOld pond\n{% endblockquote %}",
		"> Old pond\n>\n> — Basho [Frogs](https://example.com)"},
	{hexoFile, `{% asset_img "my cup.png" A cup %} {% img wide /b.png 40 30 %}`, "![A cup](my%20cup.png) ![](/b.png)"},
}

func TestTagsWithAPlainEquivalentAreConverted(t *testing.T) {
	for _, c := range conversions {
		post := readOne(t, c.file, front+c.text)
		assert.Equal(t, c.want, strings.TrimPrefix(post.Text, markup.KeepBreaks))
		assert.Empty(t, post.Notes, c.text)
	}
}

func TestCodeIsLeftAlone(t *testing.T) {
	tags := "{% youtube a %} {{< youtube a >}} {{ site.baseurl }} {: .wide}"
	for _, file := range []string{jekyllFile, hugoFile, hexoFile} {
		for _, shape := range []string{"`@`", "`` ` @ ``", "```\n@\n```", "~~~~\n~~~\n@\n~~~~", "> ```\n> @\n> ```",
			"- ```\n  @\n  ```", "a\n\n    @", "<pre>\n\n@</pre>"} {
			text := strings.ReplaceAll(shape, "@", tags)
			post := readOne(t, file, front+text)
			assert.Equal(t, text, strings.TrimPrefix(post.Text, markup.KeepBreaks))
			assert.Empty(t, post.Notes, text)
		}
	}
}

func TestOtherTagsKeepTheirTextAndAddressesAndAreNamed(t *testing.T) {
	post := readOne(t, hugoFile, front+`{{<odd "a">}}Hot{{< /odd >}} {{< shop url="https://a.example/" title="Tea" >}}.`)
	assert.Equal(t, `Hot [Tea](https://a.example/).`, post.Text)
	assert.Equal(t, []source.Note{source.Say("staticsite.unconverted", "Names", "odd, shop")}, post.Notes)
}

func FuzzRead(f *testing.F) {
	for _, c := range conversions {
		f.Add(front+c.text, "permalink: /:year/:title/")
	}
	f.Add("+++\ndate = 2021-01-01\naliases = ['a']\n+++\nText", "timezone: Asia/Tokyo")
	f.Add("date: March 3rd, 2021 3:04 pm\ntags: &a [b, *a]\n---\nText", "url: //a")
	f.Fuzz(func(t *testing.T, text, config string) {
		found, err := try(t, files{
			"a/" + hugoFile: text, "b/" + jekyllFile: text, "c/" + hexoFile: text, "c/source/b.html": text,
			"a/hugo.yaml": config, "b/_config.yml": config, "c/_config.yml": config,
		}.under("."), ".")
		if err != nil {
			var problem *source.Problem
			require.ErrorAs(t, err, &problem)
			return
		}
		require.Equal(t, 4, len(found.Posts)+len(found.Skipped))
		keys := map[string]bool{}
		for _, post := range found.Posts {
			require.True(t, utf8.ValidString(post.Text))
			keys[post.Key] = true
		}
		require.Len(t, keys, len(found.Posts))
	})
}
