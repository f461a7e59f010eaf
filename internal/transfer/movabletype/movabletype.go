// Package movabletype reads Movable Type's export format, which Hatena Blog and other Japanese services write too.
package movabletype

import (
	"cmp"
	"context"
	"fmt"
	"html"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

var (
	hatenaSigns = regexp.MustCompile(`hatena-fotolife|hatenablog-parts|class="keyword" href="[^"]*hatena`)
	monthFirst  = regexp.MustCompile(`^(\d\d?)[/.-](\d\d?)[/.-](\d{4})\b`)
	blankLines  = regexp.MustCompile(`\n[ \t]*\n\s*`)
	listedTag   = regexp.MustCompile(`"([^"]*)"|([^,"]+)`)
)

type reader struct {
	in       source.Input
	sink     source.Sink
	isHatena bool
}

// Read gives the sink the entries of an export, with their comments.
func Read(ctx context.Context, in source.Input, sink source.Sink) error {
	r, isExport := reader{in: in, sink: sink}, false
	err := walk(ctx, in, func(e entry) error {
		isExport = isExport || len(e) > 1
		r.isHatena = r.isHatena || strings.Contains(e[0].get("BASENAME"), "/") || hatenaSigns.MatchString(e.text("BODY"))
		return nil
	})
	if err != nil {
		return err
	} else if !isExport {
		return &source.Problem{File: in.File, Cause: source.Say("movabletype.notExport")}
	}
	if r.in.Zone = cmp.Or(in.Zone, time.UTC); r.isHatena {
		if r.in.Zone, err = time.LoadLocation("Asia/Tokyo"); err != nil {
			return err
		}
		sink.Site(source.Site{Zone: r.in.Zone, FileHosts: []string{"cdn-ak.f.st-hatena.com", "cdn.user.blog.st-hatena.com"}})
		sink.Redirect("/feed", "/atom.xml")
		sink.Redirect("/rss", "/rss.xml")
	}
	return walk(ctx, in, r.entry)
}

func (r *reader) entry(e entry) (err error) {
	head := e[0]
	name := head.get("BASENAME")
	post := source.Post{
		File: r.in.File, Title: foreign.Plain(head.get("TITLE")), Author: head.get("AUTHOR"), Cover: head.get("IMAGE"),
		Description: foreign.Plain(e.text("EXCERPT")), Tags: tagsOf(head), AllowComment: head.get("ALLOW COMMENTS") != "0",
		AllowShare: true,
	}
	if post.Created, err = r.date(head); err != nil {
		return err
	}
	post.Key = "movabletype:" + cmp.Or(name, post.Title) + "|" + post.Created.In(r.in.Zone).Format(time.DateTime)
	if strings.ContainsFunc(path.Base(name), func(r rune) bool { return r > '9' }) {
		post.Slug = path.Base(name)
	}
	private := e.text("EXTENDED BODY PRIVATE")
	setText(&post, head.get("CONVERT BREAKS"), e.text("BODY"), e.text("EXTENDED BODY"), private)
	switch status := strings.ToLower(head.get("STATUS")); {
	case private != "":
		post.Notes = slices.Insert(post.Notes, 0, source.Say("import.hiddenPart"))
	case status == "publish" || status == "future" && !post.Created.IsZero():
		post.Status, post.Published = blog.Published, post.Created
	case status == "":
		post.Notes = slices.Insert(post.Notes, 0, source.Say("movabletype.noStatus"))
	default:
		post.Notes = slices.Insert(post.Notes, 0, source.Say("import.wasDraft"))
	}
	r.setURLs(&post, name)
	if post.Comments, err = r.comments(e, post); err != nil {
		return err
	}
	return r.sink.Post(post)
}

// date reads the month first, as the format says, unless the first number cannot be one.
func (r *reader) date(s section) (time.Time, error) {
	text := norm.NFKC.String(s.get("DATE"))
	if parts := monthFirst.FindStringSubmatch(text); parts != nil && fmt.Sprintf("%02s", parts[1]) <= "12" {
		text = fmt.Sprintf("%s-%02s-%02s%s", parts[3], parts[1], parts[2], text[len(parts[0]):])
	}
	date, err := foreign.Time(text, r.in.Zone)
	if err != nil {
		return date, &source.Problem{
			File: r.in.File, Line: s.line, Cause: source.Say("movabletype.badDate", "Value", blog.Truncate(text, 60)),
		}
	}
	return date.UTC(), nil
}

func tagsOf(head section) (tags []string) {
	names := slices.Concat(head.fields["PRIMARY CATEGORY"], head.fields["CATEGORY"])
	for _, match := range listedTag.FindAllStringSubmatch(head.get("TAGS"), -1) {
		if tag := strings.TrimSpace(match[1] + match[2]); !strings.HasPrefix(tag, "@") { // which marks a private one
			names = append(names, tag)
		}
	}
	seen := map[string]bool{"": true}
	for _, name := range names {
		if name = html.UnescapeString(name); !seen[blog.TagSlug(name)] {
			seen[blog.TagSlug(name)], tags = true, append(tags, name)
		}
	}
	return tags
}

// setText follows the entry's text filter.
func setText(post *source.Post, filter string, parts ...string) {
	text := strings.TrimSpace(strings.Join(parts, "\n\n"))
	switch filter = strings.ToLower(filter); {
	case strings.HasPrefix(filter, "markdown") || filter == "commonmark":
		post.Text, post.Format = text, blog.Markdown
		return
	case strings.HasPrefix(filter, "textile"):
		post.Notes = append(post.Notes, source.Say("movabletype.textile"))
		text = paragraphs(text)
	case filter == "1" || filter == "__default__" || filter == "default":
		text = paragraphs(text)
	}
	// Hatena links words to its own dictionary, colours code with its own classes, and has formulas drawn as pictures.
	post.Text, post.Format = foreign.Tidy(foreign.Tokenize(text).Rewrite(func(el foreign.Tokens) (string, bool) {
		if el[0].Is("pre") && el[0].Is(".code") {
			return foreign.Code(el.Text(), el.Get("data-lang")), true
		}
		if drawn, err := url.Parse(el.Get("src")); err == nil && drawn.Query().Get("cht") == "tx" {
			return foreign.Formula(drawn.Query().Get("chl")), true
		}
		if !el[0].Is(".keyword") {
			return "", false
		}
		return el.Inner().HTML(), el[0].Is("a")
	})), blog.HTML
}

// paragraphs does what Movable Type's "convert line breaks" does.
func paragraphs(text string) string {
	var out strings.Builder
	for _, piece := range splitOutsideCode(text) {
		if tokens := foreign.Tokenize(piece); len(tokens) > 0 && tokens[0].DataAtom != 0 &&
			foreign.BlockElements[tokens[0].Data] {
			out.WriteString(piece + "\n")
		} else {
			out.WriteString(foreign.Wrap("p", strings.ReplaceAll(piece, "\n", "<br>\n")) + "\n")
		}
	}
	return out.String()
}

func splitOutsideCode(text string) []string {
	return blankLines.Split(foreign.Tokenize(text).Rewrite(func(el foreign.Tokens) (string, bool) {
		if !el[0].Is("pre") {
			return "", false
		}
		return strings.ReplaceAll(el.HTML(), "\n", "&#10;"), true
	}), -1)
}

// setURLs gives Hatena's address, or those that Movable Type makes unless it is told otherwise.
func (r *reader) setURLs(post *source.Post, name string) {
	escaped := (&url.URL{Path: name}).EscapedPath()
	month := post.Created.In(r.in.Zone).Format("/2006/01/")
	switch {
	case name == "":
	case r.isHatena:
		post.OldURLs = []string{"/entry/" + escaped}
	default:
		post.OldURLs = slices.Compact([]string{
			month + strings.ReplaceAll(escaped, "_", "-") + ".html", month + escaped + ".html",
		})
	}
	if r.isHatena && post.Status == blog.Published {
		for _, tag := range post.Tags {
			r.sink.Redirect("/archive/category/"+url.PathEscape(tag), blog.TagPath(tag))
		}
	}
}

func (r *reader) comments(e entry, post source.Post) (comments []source.Comment, _ error) {
	uses := map[string]int{}
	for _, part := range e {
		if part.name == "PING" {
			r.sink.Skip(post.Title, source.Say("movabletype.skipPing"))
		}
		if part.name != "COMMENT" {
			continue
		}
		created, err := r.date(part)
		if err != nil {
			return nil, err
		}
		comment := source.Comment{
			Name: foreign.Plain(part.get("AUTHOR")), Email: part.get("EMAIL"), Created: created, Status: blog.Approved,
			Text: foreign.CommentText(strings.TrimSpace(part.get("TITLE") + "\n" + part.text())),
		}
		key := blog.Digest(comment.Name, created.In(r.in.Zone).Format(time.DateTime))
		uses[key]++
		comment.Key = fmt.Sprint(key[:12], "-", uses[key])
		if secret := part.get("SECRET"); secret != "" && secret != "0" { // it was for the author's eyes only
			comment.Status = blog.Pending
		}
		comments = append(comments, comment)
	}
	return comments, nil
}
