package foreign

import (
	"slices"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/transfer/source"
)

// WithholdDoubtful makes a draft of a post that says it is public, but shows a sign that not all of it was meant to be.
func WithholdDoubtful(post source.Post) source.Post {
	why := post.Doubt
	if !post.IsExported() && HoldsAny(strings.ToLower(post.Text), "hidden", "display", "visibility", "preview") {
		body := post.Text
		if post.Format == blog.Markdown {
			body, _ = markup.FromMarkdown(body) // saving refuses what cannot be converted
		}
		switch isHidden := HidesContent(body); { // such a part would show once its attributes are sanitized
		case isHidden && post.Status != blog.Published:
			post.Notes = append(slices.Clone(post.Notes), source.Say("import.hiddenPartToo"))
		case isHidden:
			why = source.Say("import.hiddenPart")
		case post.Access == "" && markup.HasDivider(body):
			why = source.Say("import.strayDivider")
		}
	}
	if why.Message != "" && post.Status == blog.Published {
		post.Status, post.Notes = blog.Draft, slices.Concat([]source.Note{why}, post.Notes)
	}
	return post
}
