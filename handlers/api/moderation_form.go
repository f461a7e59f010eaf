package api

import (
	"strings"

	"example.com/redink/handlers/param"
	"example.com/redink/internal/audience/comment"
	"example.com/redink/internal/blog"
)

// ReadCommentFilter reads what narrows the author's queue.
func ReadCommentFilter(p *param.Values) comment.Filter {
	filter := comment.Filter{Query: p.Query()}
	if p.Literal("status") != "" {
		filter.Status = ReadCommentStatus(p)
	}
	return filter
}

// ReadCommentBulk reads an action on several comments.
func ReadCommentBulk(p *param.Values) (comment.Action, []int64) {
	return comment.Action(p.Literal("action")), p.IDs("ids")
}

// ReadCommentUndo reads what an action on comments gave as its undo.
func ReadCommentUndo(p *param.Values) comment.Undo {
	undo := comment.Undo{}
	for _, part := range comment.UndoParts {
		if ids := p.IDs(part); len(ids) > 0 {
			undo[part] = ids
		}
	}
	return undo
}

// ReadModeration reads changes to the rules for comments. What is omitted stays.
func ReadModeration(p *param.Values, rules blog.Moderation) blog.Moderation {
	if mode := p.Literal("mode"); mode != "" {
		rules.Mode = blog.ModerationMode(mode)
	}
	rules.Words = param.Or(p.List("words", splitWords), rules.Words)
	return rules
}

func splitWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("\r\n\t,;，；、", r) })
}

// ReadCommentStatus reads the status by which the author lists comments.
func ReadCommentStatus(p *param.Values) blog.CommentStatus {
	switch status := blog.CommentStatus(p.Literal("status")); status {
	case blog.Pending, blog.Approved, blog.Spam:
		return status
	case "":
	default:
		p.Fail(blog.InvalidField("status", "invalid.commentStatus"))
	}
	return blog.Approved
}
