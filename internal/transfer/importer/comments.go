package importer

import (
	"cmp"
	"slices"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/source"
	"example.com/redink/store"
)

// commentBatch keeps each script short, so that readers of the blog are not kept waiting.
const commentBatch = 200

func (r *run) importComments(post source.Post, item Item) error {
	var comments []store.ImportedComment
	for _, c := range parentsFirst(post.Comments) {
		content := strings.TrimSpace(blog.CleanText(c.Text))
		if content == "" {
			r.report.add(Item{Kind: CommentItem, Name: item.Name + " #" + c.Key, Outcome: Skipped,
				Notes: []source.Note{source.Say("import.emptyComment")}})
			continue
		}
		email, _ := blog.ParseEmail("email", c.Email) // one that is not valid is dropped
		comments = append(comments, store.ImportedComment{Key: c.Key, ParentKey: c.ParentKey, Comment: blog.Comment{
			ArticleID: item.ArticleID, UserName: cmp.Or(blog.Truncate(blog.CleanLine(c.Name), blog.MaxName), "?"), Email: email,
			Content: content, Status: c.Status, ByAuthor: c.ByAuthor, Created: cmp.Or(c.Created, post.Published, r.Now()),
		}})
	}
	for batch := range slices.Chunk(comments, commentBatch) {
		added, err := r.Store.ImportComments(r.ctx, item.ArticleID, batch, r.Now(), r.DryRun)
		if err != nil {
			return err
		}
		r.report.count(CommentItem, Imported, added)
		r.report.count(CommentItem, AlreadyThere, len(batch)-added)
	}
	return nil
}

// parentsFirst orders comments by date, except that none comes before the one that it answers.
func parentsFirst(comments []source.Comment) []source.Comment {
	byDate := slices.Clone(comments)
	slices.SortStableFunc(byDate, func(a, b source.Comment) int { return a.Created.Compare(b.Created) })
	waiting := map[string]source.Comment{}
	for _, c := range byDate {
		waiting[c.Key] = c
	}
	ordered := make([]source.Comment, 0, len(comments))
	for _, c := range byDate {
		start := len(ordered)
		for next, ok := waiting[c.Key]; ok; next, ok = waiting[next.ParentKey] {
			delete(waiting, next.Key)
			ordered = append(ordered, next)
		}
		slices.Reverse(ordered[start:])
	}
	return ordered
}
