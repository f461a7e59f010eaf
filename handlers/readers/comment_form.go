package readers

import (
	"example.com/redink/handlers/param"
	"example.com/redink/internal/audience/comment"
	"example.com/redink/views/site"
)

// ReadCommentInput reads a new comment.
func ReadCommentInput(p *param.Values, articleID int64) comment.Input {
	return comment.Input{
		ArticleID: articleID, ParentID: param.Or(p.Int("parentId", 0, param.MaxID), 0), Content: p.String("content"),
		UserName: p.String("userName"), Email: p.String("email"), RequestID: p.String("requestId"),
		WantsReplies: param.Or(p.Bool("notify"), false), Honeypot: p.String(site.HoneypotField),
	}
}
