package importer

import (
	"cmp"
	"slices"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/transfer/source"
	"example.com/redink/internal/transfer/staticsite"
	"example.com/redink/store"
)

// followMove gives a draft the key of the post that it was before its file lost its date, as one does on its way
// from Jekyll's _posts to _drafts. That post has the same name and title, and has gone from the source.
func (r *run) followMove(post *source.Post, own store.ImportRecord) (store.ImportRecord, error) {
	if post.Status == blog.Published || r.isPart {
		return own, nil
	}
	namesakes := r.namesakes[blog.CleanLine(post.Title)]
	for _, article := range namesakes {
		isAnother := len(namesakes) > 1 && blog.TagSlug(article.Slug) != blog.TagSlug(post.Slug)
		if isAnother || own.ArticleID != 0 && !article.Status.IsOut() {
			continue
		}
		// A scheduled post was not created at its date, and the date of any post may have been changed here.
		keys := append(staticsite.DatedKeys(post.Key, article.Created), staticsite.DatedKeys(post.Key, article.IssueTime)...)
		keys = slices.DeleteFunc(keys, func(key string) bool { return r.survey.keys[key] || r.seen[key] })
		records, err := r.Store.ImportRecords(r.ctx, keys)
		if err != nil {
			return own, err
		}
		for _, record := range records {
			if record.ArticleID == article.ID {
				post.Key, r.seen[record.Key] = record.Key, true
				post.Published = cmp.Or(post.Published, article.IssueTime)
				return record, nil
			}
		}
	}
	return own, nil
}

// learnArticles notes those of the blog's articles that a post of the source may turn out to be.
func (r *run) learnArticles() error {
	r.guids, r.namesakes = map[string]int64{}, map[string][]blog.Article{}
	r.isNewBlog = true
	return r.Store.EachArticle(r.ctx, func(article blog.Article) {
		r.isNewBlog = r.isNewBlog && publish.IsSample(article)
		r.guids[article.GUID] = article.ID
		if r.survey.draftTitles[article.Title] {
			r.namesakes[article.Title] = append(r.namesakes[article.Title], article)
		}
	})
}
