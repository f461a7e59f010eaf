package handlers_test

import (
	"testing"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/testkit/apptest"
)

// blogOfSize has 200 small tags and one on a third of its articles. A tenth are drafts, and 20 are pages.
func blogOfSize(b *testing.B, size int) *apptest.Client {
	b.Helper()
	site := apptest.New(b)
	for n := range size {
		in := publish.Input{
			Title: new(numbered("Note", n)), Content: new("<p>" + numbered("Rain on day", n%97) + "</p>"),
			Status: new(blog.Published), Tags: &[]string{numbered("topic", n%200), numbered("third", n%3)}, IsPage: new(n < 20),
		}
		if n%10 == 0 {
			in.Status = new(blog.Draft)
		}
		site.Add(in)
	}
	site.Settle()
	return site.API().HTMX()
}

// BenchmarkArticleList times each kind of list over HTTP at 1,000 and 10,000 articles, in turns.
func BenchmarkArticleList(b *testing.B) {
	authors := []*apptest.Client{blogOfSize(b, 1_000), blogOfSize(b, 10_000)}
	for _, kind := range []struct{ name, query string }{
		{"all", ""}, {"status", "status=0"}, {"posts", "type=post"}, {"pages", "type=page"},
		{"last page of posts", "type=post&pageNo=1000"}, {"small tag", "tag=topic-7"},
		{"large tag and status", "tag=third-1&status=1"},
		{"search", "q=42"}, {"search matching all", "q=rain"}, {"everything", "q=rain&tag=third-1&status=1&type=post"},
	} {
		b.Run(kind.name, func(b *testing.B) {
			var spent [2]time.Duration
			for b.Loop() {
				for i, author := range authors {
					start := time.Now()
					author.Get("/admin/article/list?" + kind.query).Expect(200).Has("row-title")
					spent[i] += time.Since(start)
				}
			}
			b.ReportMetric(spent[0].Seconds()*1000/float64(b.N), "ms@1k")
			b.ReportMetric(spent[1].Seconds()*1000/float64(b.N), "ms@10k")
			b.ReportMetric(float64(spent[1])/float64(spent[0]), "10k/1k")
		})
	}
}
