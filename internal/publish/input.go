package publish

import (
	"context"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/markup"
	"example.com/redink/store"
)

// Input is what an author sends. A nil field keeps its stored or default value.
type Input struct {
	Title        *string
	Content      *string
	Author       *string
	Slug         *string // empty makes one from the title
	Tags         *[]string
	Status       *blog.Status
	Pinned       *bool
	AllowComment *bool
	AllowShare   *bool
	IssueTime    *time.Time // zero means "when it is published"
	Version      *int64
	RequestID    string
}

// edit is an Input that has been cleaned and checked.
type edit struct {
	Input
	body *preparedBody
}

func (s *Service) prepare(ctx context.Context, id int64, in Input) (edit, error) {
	e := edit{Input: in}
	for _, line := range []struct {
		field string
		value **string
		limit int
	}{{"title", &e.Title, blog.MaxTitle}, {"author", &e.Author, blog.MaxName}, {"slug", &e.Slug, blog.MaxSlug}} {
		if *line.value != nil {
			clean, err := blog.OptionalLine(line.field, **line.value, line.limit)
			if err != nil {
				return e, err
			}
			*line.value = &clean
		}
	}
	if in.Status != nil && (*in.Status < blog.Draft || *in.Status > blog.Scheduled) {
		return e, blog.InvalidField("status", "invalid.status")
	}
	err := blog.CheckLength("requestId", in.RequestID, blog.MaxRequestID)
	if err == nil && in.Tags != nil {
		e.Tags, err = s.prepareTags(ctx, id, *in.Tags)
	}
	if err == nil && in.Content != nil {
		e.body, err = s.prepareBody(*in.Content)
	}
	return e, err
}

func (s *Service) prepareTags(ctx context.Context, id int64, typed []string) (*[]string, error) {
	tags, err := blog.CleanTags(typed)
	if err == nil {
		tags, err = s.Store.SpellTags(ctx, id, tags)
	}
	return &tags, err
}

func (e edit) applyTo(doc *store.Document, now time.Time) error {
	// Until readers may have seen the address, a slug that was made from the title follows it.
	followsTitle := !doc.WasPublic && doc.Slug == blog.TitleSlug(doc.Title)
	assign(&doc.Title, e.Title)
	assign(&doc.Author, e.Author)
	assign(&doc.Tags, e.Tags)
	assign(&doc.Pinned, e.Pinned)
	assign(&doc.AllowComment, e.AllowComment)
	assign(&doc.AllowShare, e.AllowShare)
	switch {
	case e.Slug != nil && *e.Slug != "":
		doc.Slug = blog.Slugify(*e.Slug)
	case e.Slug != nil || followsTitle:
		doc.Slug = blog.TitleSlug(doc.Title)
	}
	if e.body != nil {
		doc.Content, doc.Summary, doc.Excerpt = e.body.Content, e.body.summary, e.body.excerpt
	}
	if doc.Title == "" && markup.IsBlank(doc.Content) {
		return blog.InvalidField("title", "invalid.emptyArticle")
	}
	if e.IssueTime != nil && (!e.IssueTime.IsZero() || !doc.WasPublic) {
		doc.IssueTime = e.IssueTime.UTC().Truncate(time.Second)
	}
	status := doc.Status
	assign(&status, e.Status)
	if status == blog.Scheduled && doc.IssueTime.IsZero() {
		return blog.InvalidField("issueTime", "invalid.scheduleNeedsTime")
	}
	setStatus(&doc.Article, status, now)
	return nil
}

func assign[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}
