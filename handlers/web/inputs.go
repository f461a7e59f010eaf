package web

import (
	"time"

	"example.com/redink/internal/audience/comment"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/views/site"
)

// ArticleInput reads what the editor and the API send to save an article.
func (p *Params) ArticleInput(zone *time.Location) publish.Input {
	in := publish.Input{
		Title: p.Text("title"), Content: p.Text("content"), Author: p.Text("author"), Slug: p.Text("slug"),
		Tags: p.List("tags", blog.SplitTags), Status: p.Status(), IssueTime: p.Time("issueTime", zone),
		Pinned: p.Bool("istop"), AllowComment: p.Bool("allowComment"), AllowShare: p.Bool("allowShare"),
		Version: p.Int("version", 0, MaxID), RequestID: p.String("requestId"),
		Format: p.format(), IsPage: p.isPage(), Description: p.Text("description"), Cover: p.Text("cover"), Lang: p.Text("lang"),
		DraftVersion: p.Text("draftVersion"), Checkpoint: Or(p.Bool("checkpoint"), false), DateMay: p.dateMay(),
	}
	// A program that sends back an article it has read sends the HTML too, beside the Markdown.
	if source := p.String("source"); source != "" && Or(in.Format, blog.Markdown) == blog.Markdown {
		in.Content, in.Format = &source, new(blog.Markdown)
	}
	return in
}

// Manuscript reads a text that is to be looked at, not saved.
func (p *Params) Manuscript() blog.Manuscript {
	return blog.Manuscript{Title: p.String("title"), Format: Or(p.format(), blog.HTML), Text: p.String("content")}
}

// ManuscriptOver reads a version of an article that is not to be saved. Settings that it leaves out are the article's.
func (p *Params) ManuscriptOver(article blog.Article, zone *time.Location) blog.Manuscript {
	manuscript, in := p.Manuscript(), p.ArticleInput(zone)
	manuscript.Settings = in.SettingsOver(article)
	return manuscript
}

func (p *Params) dateMay() publish.DateMay {
	switch may := publish.DateMay(p.literal("dateMay")); may {
	case "", publish.DateMayKeep, publish.DateMayPublish, publish.DateMayWithdraw:
		return may
	}
	p.Fail(blog.InvalidField("dateMay", "editor.date.invalidMay"))
	return ""
}

func (p *Params) format() *blog.Format {
	switch format := blog.Format(p.literal("format")); format {
	case blog.HTML, blog.Markdown:
		return &format
	case "":
	default:
		p.Fail(blog.InvalidField("format", "invalid.format"))
	}
	return nil
}

func (p *Params) isPage() *bool {
	switch kind := p.literal("type"); kind {
	case "post", "page":
		return new(kind == "page")
	case "":
	default:
		p.Fail(blog.InvalidField("type", "invalid.type"))
	}
	return nil
}

// Status reads an article's status.
func (p *Params) Status() *blog.Status {
	if number := p.Int("status", int64(blog.Draft), int64(blog.Scheduled)); number != nil {
		return new(blog.Status(*number))
	}
	return nil
}

// CommentInput reads a new comment.
func (p *Params) CommentInput(articleID int64) comment.Input {
	return comment.Input{
		ArticleID: articleID, ParentID: Or(p.Int("parentId", 0, MaxID), 0), Content: p.String("content"),
		UserName: p.String("userName"), Email: p.String("email"), RequestID: p.String("requestId"),
		WantsReplies: Or(p.Bool("notify"), false), Honeypot: p.String(site.HoneypotField),
	}
}

// CommentStatus reads the status by which the author lists comments.
func (p *Params) CommentStatus() blog.CommentStatus {
	switch status := blog.CommentStatus(p.literal("status")); status {
	case blog.Pending, blog.Approved, blog.Spam:
		return status
	case "":
	default:
		p.Fail(blog.InvalidField("status", "invalid.commentStatus"))
	}
	return blog.Approved
}

// Query reads a search. It is not trimmed: a final space says that the last word is complete.
func (p *Params) Query() string {
	query := blog.CleanText(p.String("q"))
	if err := blog.CheckLength("q", query, blog.MaxQuery); err != nil {
		p.Fail(err)
	}
	return query
}
