package site

import (
	"github.com/a-h/templ"

	"example.com/redink/internal/blog"
)

// ThreadState is what a thread shows because of what the viewer has just done.
type ThreadState struct {
	Focus string // the id of the element that takes the focus
}

func (r Reading) comment(c blog.Comment) templ.Component {
	return comment(c, r.Article.AllowComment, r.Now)
}
