package web

import (
	"strings"

	"example.com/redink/internal/audience/comment"
	"example.com/redink/internal/blog"
)

// CommentFilter reads what narrows the author's queue.
func (p *Params) CommentFilter() comment.Filter {
	filter := comment.Filter{Query: p.Query()}
	if p.literal("status") != "" {
		filter.Status = p.CommentStatus()
	}
	return filter
}

// CommentBulk reads an action on several comments.
func (p *Params) CommentBulk() (comment.Action, []int64) {
	return comment.Action(p.literal("action")), p.ids("ids")
}

// CommentUndo reads what an action on comments gave as its undo.
func (p *Params) CommentUndo() comment.Undo {
	undo := comment.Undo{}
	for _, part := range comment.UndoParts {
		if ids := p.ids(part); len(ids) > 0 {
			undo[part] = ids
		}
	}
	return undo
}

// Moderation reads changes to the rules for comments. What is omitted stays.
func (p *Params) Moderation(rules blog.Moderation) blog.Moderation {
	if mode := p.literal("mode"); mode != "" {
		rules.Mode = blog.ModerationMode(mode)
	}
	rules.Words = Or(p.List("words", splitWords), rules.Words)
	return rules
}

func splitWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("\r\n\t,;，；、", r) })
}
