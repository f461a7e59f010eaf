// Package ghost reads the JSON export of Ghost 2 to 6.
package ghost

import (
	"cmp"
	"context"
	"net/url"
	"strings"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

// ownURL makes the addresses that Ghost writes for itself start at the root, since an export does not tell its host.
var ownURL = strings.NewReplacer("__GHOST_URL__/", "/", "__GHOST_URL__", "/")

type post struct {
	ID          value `json:"id"`
	UUID        value `json:"uuid"`
	Title       value `json:"title"`
	Slug        value `json:"slug"`
	HTML        value `json:"html"`
	Lexical     value `json:"lexical"`
	Mobiledoc   value `json:"mobiledoc"`
	Plaintext   value `json:"plaintext"`
	Excerpt     value `json:"custom_excerpt"`
	Description value `json:"meta_description"`
	Cover       value `json:"feature_image"`
	Featured    value `json:"featured"`
	Page        value `json:"page"`
	Type        value `json:"type"`
	Status      value `json:"status"`
	Visibility  value `json:"visibility"`
	Locale      value `json:"locale"`
	AuthorID    value `json:"author_id"`
	Created     value `json:"created_at"`
	Updated     value `json:"updated_at"`
	Published   value `json:"published_at"`
	Head        value `json:"codeinjection_head"`
	Foot        value `json:"codeinjection_foot"`
}

type reader struct {
	*site
	sink       source.Sink
	redirected map[value]bool
}

// Read gives the sink the posts and pages of a Ghost export.
func Read(ctx context.Context, in source.Input, sink source.Sink) error {
	r := reader{site: newSite(), sink: sink, redirected: map[value]bool{}}
	if err := walk(ctx, in, r.gather); err != nil {
		return err
	}
	sink.Site(r.about)
	sink.Redirect("/rss/", "/rss.xml")
	sink.Redirect("/feed/", "/rss.xml")
	return walk(ctx, in, func(table string, e *export) error {
		if table != "posts" {
			return nil
		}
		var p post
		if err := e.decode(&p); err != nil || p == (post{}) {
			return err
		}
		return r.post(&p, e)
	})
}

func (r *reader) post(p *post, e *export) error {
	meta := r.meta[p.ID]
	out := source.Post{
		Key: "ghost:" + string(cmp.Or(p.UUID, p.ID+":"+p.Slug)), File: e.file, GUID: string(p.ID),
		Title: strings.TrimSpace(string(p.Title)), Slug: string(p.Slug), Author: r.authorsOf(p), Lang: string(p.Locale),
		Description: string(cmp.Or(p.Excerpt, meta.Description, p.Description)), Cover: ownURL.Replace(string(p.Cover)),
		Format: blog.HTML, IsPage: p.Page.isTrue() || p.Type.word() == "page", AllowShare: true,
	}
	out.AllowComment = !out.IsPage
	if err := p.date(&out, e); err != nil {
		return err
	}
	why, isRestricted := r.restriction(p)
	if status := p.Status.word(); isRestricted {
		out.Notes = append(out.Notes, why)
	} else if status == "published" || status == "scheduled" && !out.Published.IsZero() {
		out.Status = blog.Published
	} else {
		out.Notes = append(out.Notes, source.Say("import.wasDraft"))
	}
	visibility := p.Visibility.word()
	if visibility != "public" && visibility != "" { // also of a draft, which the author may publish as it is
		out.Access = blog.ForMembers
	}
	if visibility == "members" && !isRestricted {
		out.Notes = append(out.Notes, source.Say("ghost.members"))
	}
	b := body{
		keepsGated: isRestricted, isForMembers: out.Access == blog.ForMembers, unknownCards: map[string]bool{},
	}
	var err error
	if out.Text, err = b.render(p); err != nil {
		return e.problem(source.Say("ghost.brokenPost", "Title", out.Title, "Cause", err.Error()))
	}
	out.Notes = append(out.Notes, b.notes()...)
	if caption := foreign.Plain(string(meta.CoverCaption)); caption != "" {
		out.Notes = append(out.Notes, source.Say("ghost.coverCaption", "Caption", caption))
	}
	if p.Featured.isTrue() {
		out.Notes = append(out.Notes, source.Say("ghost.featured"))
	}
	if (p.Head + p.Foot).word() != "" {
		out.Notes = append(out.Notes, source.Say("ghost.codeInjection"))
	}
	if p.Slug != "" {
		out.OldURLs = []string{"/" + url.PathEscape(out.Slug) + "/"}
	}
	r.tag(p, &out)
	return r.sink.Post(out)
}

// date reads dates without a zone as UTC, in which Ghost stores them.
func (p *post) date(out *source.Post, e *export) error {
	for _, date := range []struct {
		text value
		into *time.Time
	}{{p.Created, &out.Created}, {p.Updated, &out.Modified}, {p.Published, &out.Published}} {
		t, err := foreign.Time(string(date.text), time.UTC)
		if err != nil {
			return e.problem(source.Say("ghost.badDate", "Date", string(date.text)))
		}
		*date.into = t.UTC()
	}
	return nil
}

// restriction says why the post can only be a draft here, whatever its status.
func (s *site) restriction(p *post) (source.Note, bool) {
	switch visibility := p.Visibility.word(); {
	case p.Status.word() == "sent" || s.meta[p.ID].EmailOnly.isTrue():
		return source.Say("ghost.emailOnly"), true
	case visibility != "public" && visibility != "members" && visibility != "":
		return source.Say("ghost.paid"), true
	case s.isPrivate:
		return source.Say("ghost.privateSite"), true
	}
	return source.Note{}, false
}

// tag redirects only the tags and authors of public posts: a redirect would tell the name of a tag that has no other.
func (r *reader) tag(p *post, out *source.Post) {
	for _, author := range r.postAuthors[p.ID] {
		if slug := r.users[author.Author].Slug; slug != "" && out.Status == blog.Published {
			r.sink.Redirect("/author/"+url.PathEscape(string(slug))+"/", "/")
		}
	}
	for _, tag := range r.tagsOf(p) {
		out.Tags = append(out.Tags, string(tag.Name))
		if out.Status == blog.Published && tag.Slug != "" && !r.redirected[tag.Slug] {
			r.redirected[tag.Slug] = true
			r.sink.Redirect("/tag/"+url.PathEscape(string(tag.Slug))+"/", blog.TagPath(string(tag.Name)))
		}
	}
}
