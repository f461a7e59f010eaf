// Package substack reads Substack's export: posts.csv, a file for each post, and the list of subscribers.
package substack

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

var fileHosts = []string{
	"substackcdn.com", "cdn.substack.com", "substack-post-media.s3.amazonaws.com",
	"bucketeer-e05bbc84-baa3-437e-9518-adb32be77984.s3.amazonaws.com",
}

// row is a post, by the names of the columns.
type row map[string]string

// Read gives the sink the posts that in.File lists, and the list of subscribers beside it.
func Read(ctx context.Context, in source.Input, sink source.Sink) error {
	text, err := foreign.ReadText(in.FS, in.File)
	if err != nil {
		return err
	}
	sink.Site(source.Site{FileHosts: fileHosts})
	sink.Redirect("/feed", "/rss.xml")
	rows, listed := foreign.NewCSV(text), map[string]bool{}
	var header []string
	for err == nil && ctx.Err() == nil {
		var cells []string
		if cells, err = rows.Read(); err != nil || strings.TrimSpace(strings.Join(cells, "")) == "" {
			continue
		}
		if !slices.Contains(header, "post_id") { // a spreadsheet may have put rows above the names
			header = columnNames(cells)
			continue
		}
		r := row{}
		for i, cell := range cells[:min(len(cells), len(header))] {
			r[header[i]] = strings.TrimSpace(cell)
		}
		line, _ := rows.FieldPos(0)
		listed[r["post_id"]+".html"], err = true, r.send(in, line, sink)
	}
	if broken, isBroken := errors.AsType[*csv.ParseError](err); isBroken {
		return &source.Problem{File: in.File, Line: broken.StartLine, Cause: source.Say("substack.broken")}
	} else if !errors.Is(err, io.EOF) {
		return cmp.Or(err, ctx.Err())
	}
	return sendOthers(in, listed, sink)
}

func columnNames(cells []string) (names []string) {
	for _, cell := range cells {
		names = append(names, strings.ReplaceAll(strings.ToLower(strings.TrimSpace(cell)), " ", "_"))
	}
	return names
}

func sendOthers(in source.Input, listed map[string]bool, sink source.Sink) error {
	dir := path.Dir(in.File)
	posts, _ := fs.ReadDir(in.FS, path.Join(dir, "posts")) // each post that lacks its file has been named
	for _, file := range posts {
		if path.Ext(file.Name()) == ".html" && !listed[file.Name()] {
			sink.Skip(file.Name(), source.Say("substack.unlisted"))
		}
	}
	beside, err := fs.ReadDir(in.FS, dir)
	for _, file := range beside {
		if name := strings.ToLower(file.Name()); err == nil && strings.HasPrefix(name, "email_list") {
			err = sink.Subscribers(path.Join(dir, file.Name()))
		}
	}
	return err
}

func (r row) send(in source.Input, line int, sink source.Sink) error {
	id, slug, _ := strings.Cut(r["post_id"], ".")
	post := source.Post{
		Key: "substack:" + id, File: path.Join(path.Dir(in.File), "posts", path.Clean("/"+r["post_id"]+".html")),
		Title: r["title"], Slug: slug, Description: r["subtitle"], Format: blog.HTML,
		IsPage: strings.EqualFold(r["type"], "page"), AllowComment: true, AllowShare: true,
	}
	date, err := foreign.Time(r["post_date"], time.UTC)
	if err != nil {
		return &source.Problem{File: in.File, Line: line, Cause: source.Say("staticsite.badDate", "Value", r["post_date"])}
	}
	post.Created, post.Published = date.UTC(), date.UTC()
	text, err := foreign.ReadText(in.FS, post.File)
	if errors.Is(err, fs.ErrNotExist) {
		sink.Skip(cmp.Or(post.Title, r["post_id"]), source.Say("substack.noText", "Name", post.File))
		return nil
	} else if err != nil {
		return err
	}
	if post.Text = body(text); r["podcast_url"] != "" {
		post.Text = foreign.Media("audio", r["podcast_url"]) + post.Text
	}
	if slug != "" {
		post.OldURLs = []string{"/p/" + url.PathEscape(slug)}
	}
	r.setAudience(&post, strings.Contains(text, paywallClass))
	if lost := lostBlocks(text); len(lost) > 0 {
		post.Notes = append(post.Notes, source.Say("substack.lost", "Names", strings.Join(lost, ", ")))
	}
	return sink.Post(post)
}

// setAudience makes a draft of what was paid for, since anyone can become a member here.
func (r row) setAudience(post *source.Post, hasPaywall bool) {
	audience := strings.ToLower(r["audience"])
	if audience != "everyone" || hasPaywall {
		post.Access = blog.ForMembers
	}
	switch {
	case !slices.Contains([]string{"true", "1", "yes"}, strings.ToLower(r["is_published"])):
		post.Notes = []source.Note{source.Say("import.wasDraft")}
	case strings.EqualFold(r["type"], "adhoc_email"):
		post.Notes = []source.Note{source.Say("ghost.emailOnly")}
	case audience == "only_free" || audience == "only_subscribers":
		post.Status, post.Notes = blog.Published, []source.Note{source.Say("substack.members")}
	case post.Access == blog.ForMembers:
		post.Notes = []source.Note{source.Say("substack.paid")}
	default:
		post.Status = blog.Published
	}
}
