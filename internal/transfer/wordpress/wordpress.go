// Package wordpress reads a WordPress export (WXR 1.0 to 1.2).
package wordpress

import (
	"cmp"
	"context"
	"fmt"
	"html"
	"net/url"
	"strings"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

var (
	tagDomains = map[string]bool{"": true, "category": true, "tag": true, "post_tag": true}
	// noCategory names the category that WordPress gives a post which has none.
	noCategory = foreign.Set("Uncategorized Uncategorised 未分類 未分类")
)

type reader struct {
	*site
	file       string
	zone       *time.Location // the new blog's
	sink       source.Sink
	redirected map[string]bool
}

// Read gives the sink all that a WordPress export holds.
func Read(ctx context.Context, in source.Input, sink source.Sink) error {
	s, err := survey(ctx, in)
	if err != nil {
		return err
	}
	r := reader{site: s, file: in.File, zone: in.Zone, sink: sink, redirected: map[string]bool{}}
	sink.Site(source.Site{URL: s.rawURL, Title: s.title, Language: s.language})
	r.redirectPages()
	s.members.warn(sink, in.HasOtherParts)
	err = walk(ctx, in, func(e element) error {
		if e.Name.Local != "item" {
			return e.skip()
		}
		var it item
		if err := e.decode(&it); err != nil {
			return err
		}
		return r.item(&it)
	})
	r.redirectFeeds() // last, since a language may have taken some
	return err
}

func (r *reader) item(it *item) error {
	var why source.Note
	switch {
	case it.Status == "auto-draft":
		why = source.Say("wordpress.skipAutoDraft")
	case it.Type == "post" || it.Type == "page" || it.Type == "":
		return r.post(it)
	case it.Type == "attachment" && it.fileURL() != "":
		r.skipComments(it)
		r.redirectAttachment(it)
		return r.sink.File(it.fileURL())
	case it.Type == "nav_menu_item" || it.Type == "wp_navigation":
		why = source.Say("wordpress.skipMenu")
	case it.Type == "revision":
		why = source.Say("wordpress.skipRevision")
	case it.Type == "wp_block":
		why = source.Say("wordpress.skipPattern")
	default:
		why = source.Say("wordpress.skipType", "Type", string(it.Type))
	}
	r.sink.Skip(it.label(), why)
	r.skipComments(it)
	return nil
}

func (it *item) label() string { return cmp.Or(it.title(), "#"+string(it.ID)) }

func (r *reader) post(it *item) error {
	login := strings.TrimSpace(it.Creator)
	body := r.body(it)
	post := source.Post{
		Key: r.key(it), File: r.file, GUID: cmp.Or(strings.TrimSpace(it.GUID), it.link()),
		Title: it.title(), Slug: it.slug(), Author: cmp.Or(r.names[login], login), Description: foreign.Plain(it.excerpt()),
		Text: body.html, Format: blog.HTML, Tags: it.tags(),
		IsPage: it.Type == "page", Pinned: it.Sticky == "1", AllowComment: it.CommentStatus != "closed", AllowShare: true,
		OldURLs: r.oldURLs(it, body.pages),
	}
	if err := r.date(it, &post); err != nil {
		return err
	}
	if why, isWithheld := r.reasonToWithhold(it, body, post.Published); isWithheld {
		post.Notes = []source.Note{why}
	} else {
		post.Status = blog.Published
	}
	if post.Password = strings.TrimSpace(it.Password); post.Password != "" {
		post.Access, post.Notes = blog.ByPassword, append(post.Notes, source.Say("wordpress.password"))
		if post.Description != "" { // WordPress kept the excerpt behind the password, and a description is public
			post.Text, post.Description = foreign.Wrap("p", html.EscapeString(post.Description))+post.Text, ""
		}
	} else if _, isCovered := r.ruleOver(it); isCovered || body.isRestricted || r.members.isRestricted(it) {
		post.Access = blog.ForMembers // a draft, which the author may publish as it is
	}
	post.Notes = append(post.Notes, body.notes()...)
	if id := word(it.meta("_thumbnail_id")); r.attachments[id] != nil {
		post.Cover = r.attachments[id].rawURL
	} else if id != "" && id != "0" {
		post.Notes = append(post.Notes, source.Say("wordpress.noCover"))
	}
	r.setLanguage(it, &post)
	r.setSeries(it, &post)
	if post.Status == blog.Published {
		r.redirectTerms(it)
	}
	if post.Status == blog.Published && it.Status == "publish" && !post.IsPage && !post.Published.IsZero() {
		r.redirectArchives(post.Published.In(cmp.Or(post.Zone, r.zone)))
		r.redirectAuthor(login)
	}
	var err error
	if post.Comments, err = r.comments(it); err != nil {
		return err
	}
	return r.sink.Post(post)
}

// key leaves out the parts of the blog's address that change without it becoming another blog.
func (r *reader) key(it *item) string {
	home := strings.ToLower(cmp.Or(r.rawURL, strings.TrimSpace(it.GUID)))
	if _, rest, found := strings.Cut(home, "://"); found {
		home = rest
	}
	id := cmp.Or(string(it.ID), strings.TrimSpace(it.GUID), it.link(), it.Date+" "+it.title())
	return fmt.Sprintf("wordpress:%s:%s", strings.TrimPrefix(home, "www."), id)
}

func (r *reader) date(it *item, post *source.Post) (err error) {
	gmt := it.DateGMT
	if strings.TrimSpace(it.Date+gmt) == "" {
		gmt = it.PubDate
	}
	if post.Created, err = r.clock.read(it.Date, gmt, it.line); err != nil {
		return err
	}
	if it.Status == "publish" || it.Status == "future" || it.Status == "private" {
		post.Published = post.Created
	}
	post.Zone = r.clock.zoneOf(it.Date)
	post.Modified, err = r.clock.read(it.Modified, it.ModifiedGMT, it.line)
	return err
}

// reasonToWithhold says why not everyone could read the post.
func (s *site) reasonToWithhold(it *item, b *body, published time.Time) (source.Note, bool) {
	switch rule, isCovered := s.ruleOver(it); {
	case it.Status == "trash":
		return source.Say("wordpress.trashed"), true
	case it.Status == "private":
		return source.Say("wordpress.private"), true
	case b.isRestricted || s.members.isRestricted(it):
		return source.Say("wordpress.members"), true
	case isCovered:
		return source.Say("wordpress.memberPressRule", "Name", rule.name), true
	case b.hasDisabled:
		return source.Say("import.hiddenPart"), true
	case it.Status == "publish" || it.Status == "future" && !published.IsZero():
		return source.Note{}, false
	case it.Status == "draft":
		return source.Say("import.wasDraft"), true
	}
	return source.Say("wordpress.unpublished", "Status", string(it.Status)), true
}

func (it *item) slug() string {
	slug := strings.TrimSuffix(strings.TrimSpace(it.Name), "__trashed")
	if decoded, err := url.PathUnescape(slug); err == nil {
		return strings.ToValidUTF8(decoded, "") // WordPress may cut a long slug within a character.
	}
	return slug
}

// tagName is the tag that a term becomes, if any.
func (term field) tagName() string {
	if name := foreign.Plain(term.Value); tagDomains[term.Domain] && !noCategory[name] {
		return name
	}
	return ""
}

func (it *item) tags() []string {
	var tags []string
	seen := map[string]bool{}
	for _, term := range it.Terms {
		if name := term.tagName(); name != "" && !seen[blog.TagSlug(name)] {
			seen[blog.TagSlug(name)] = true
			tags = append(tags, name)
		}
	}
	return tags
}
