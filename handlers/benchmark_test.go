package handlers_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/redink/internal/testkit/apptest"
)

func longBody(bytes int) string {
	section := `<h2>A heading</h2>` +
		strings.Repeat("<p>"+strings.Repeat(`Plain words, <em>some stressed</em> and 日本語の文. `, 8)+"</p>", 20) +
		"<pre><code class=\"language-go\">" + strings.Repeat("if err := run(ctx, 42); err != nil {\n\treturn err\n}\n", 5) +
		"</code></pre>"
	return strings.Repeat(section, bytes/len(section)+1)
}

// BenchmarkSave saves over HTTP, each time with new text, so each save also keeps a revision.
func BenchmarkSave(b *testing.B) {
	for _, kilobytes := range []int{10, 100} {
		b.Run(fmt.Sprintf("%dKB", kilobytes), func(b *testing.B) {
			site := apptest.New(b)
			api, body, round := site.API(), longBody(kilobytes<<10), 0
			site.Post("Long", body)
			for b.Loop() {
				round++
				api.JSON("/admin/article/1/edit", apptest.Object{"content": fmt.Sprint(body, round)}).Expect(200)
			}
		})
	}
}

// BenchmarkRoundTrips reports how often a page waits for Redis in a blog of 1,000 articles, for a reader with a
// session.
func BenchmarkRoundTrips(b *testing.B) {
	site := apptest.New(b)
	for i := range 1000 {
		site.Post(fmt.Sprint("Post ", i+1), "<p>Text</p>")
	}
	reader := site.Visitor()
	reader.JSON("/article/500/comment/add", apptest.Object{"userName": "Reader", "content": "Hello"}).Expect(200)
	for name, path := range map[string]string{"list": "/page/50", "article": "/article/500-post-500"} {
		b.Run(name, func(b *testing.B) {
			reader.Get(path)
			before := site.Store.RoundTrips()
			for b.Loop() {
				reader.Get(path).Expect(200)
			}
			b.ReportMetric(float64(site.Store.RoundTrips()-before)/float64(b.N), "trips/op")
		})
	}
}
