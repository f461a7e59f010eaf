package publish

import (
	"context"
	"embed"
	"strings"
	"time"

	"example.com/redink/internal/blog"
)

//go:embed samples/*.html
var sampleFiles embed.FS

// samples are listed oldest first.
var samples = []struct {
	file, title string
	tags        []string
}{
	{"rain", "雨の日に、ことばを拾う", []string{"日本語", "Typography"}},
	{"code", "Notes with code, tables and footnotes", []string{"Typography"}},
	{"welcome", "A quiet place to write", []string{"Redink"}},
}

// IsSample reports whether an article is one that AddSamples made, as it made it.
func IsSample(article blog.Article) bool {
	for _, sample := range samples {
		if article.Title == sample.title {
			return article.Version == 1
		}
	}
	return false
}

// AddSamples publishes a few articles that show what the theme can do.
func (s *Service) AddSamples(ctx context.Context, base blog.BaseURL) error {
	for i, sample := range samples {
		content, err := sampleFiles.ReadFile("samples/" + sample.file + ".html")
		if err != nil {
			return err
		}
		age := time.Duration(len(samples)-1-i) * 24 * time.Hour
		_, err = s.Add(ctx, Input{
			Title: &sample.title, Content: new(strings.ReplaceAll(string(content), `href="/`, `href="`+base.Link("/"))),
			Tags: &sample.tags, Status: new(blog.Published),
			IssueTime: new(s.now().Add(-age)), RequestID: "sample:" + sample.file,
			Options: func(options *blog.Options) { options.AllowShare = true },
		})
		if err != nil {
			return err
		}
	}
	return nil
}
