package importer

import (
	"slices"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

// withholdHidden makes a draft of a post with a hidden part, which would show once its attributes are sanitized.
func withholdHidden(post source.Post) source.Post {
	if post.IsExported() || !foreign.HoldsAny(strings.ToLower(post.Text), "hidden", "display", "visibility") {
		return post
	}
	body := post.Text
	if post.Format == blog.Markdown {
		body, _ = markup.FromMarkdown(body) // saving refuses what cannot be converted
	}
	switch {
	case !foreign.HidesContent(body):
	case post.Status == blog.Published:
		post.Status, post.Notes = blog.Draft, slices.Concat([]source.Note{source.Say("import.hiddenPart")}, post.Notes)
	default:
		post.Notes = append(slices.Clone(post.Notes), source.Say("import.hiddenPartToo"))
	}
	return post
}
