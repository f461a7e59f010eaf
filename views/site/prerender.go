package site

import (
	"context"
	"strings"

	"github.com/a-h/templ"

	"example.com/redink/views/ui"
)

// Prerender renders each comment as a stranger sees it, for the readers who will share this Reading.
// It returns about how many bytes the Reading then holds.
func (r *Reading) Prerender(ctx context.Context) (size int, err error) {
	const fieldBytes = 4000
	size = fieldBytes + len(r.Body.HTML)
	for _, c := range r.Comments.Items {
		var html strings.Builder
		if err := comment(c, r.Article.AllowComment, r.Now).Render(ctx, &html); err != nil {
			return 0, err
		}
		r.prerendered, size = append(r.prerendered, html.String()), size+html.Cap()+len(c.Content)
	}
	return size, nil
}

// commentAt is the i-th comment, rendered anew only if it looks different to this viewer.
func (r Reading) commentAt(ctx context.Context, i int) templ.Component {
	c := r.Comments.Items[i]
	if i < len(r.prerendered) && !c.Liked && !ui.EnvOf(ctx).Viewer.CanDelete(c) {
		return templ.Raw(r.prerendered[i])
	}
	return comment(c, r.Article.AllowComment, r.Now)
}
