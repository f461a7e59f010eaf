package folder

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/linked"
	"example.com/redink/internal/transfer/source"
	"example.com/redink/internal/transfer/staticsite"
)

// local is a file that holds an article.
type local struct {
	source.Post
	name    string            // within the folder
	files   map[string]asset  // that it links to, by their addresses as written
	targets map[string]*local // likewise
	remote  *remote

	// anchor is its original, or else a member of its group whose original has no file here. That may be itself.
	anchor   *local
	unjoined source.Note // why it has none in spite of its group
	hasLeft  bool        // this push has taken it out of another group
}

// asset is a file that an article links to.
type asset struct {
	linked.File
	sum string
}

// contents is a folder as the importer reads it.
type contents struct {
	finder   linked.Finder
	part     string // the folder, within the site that it belongs to
	locals   []*local
	skipped  []string
	warnings []source.Note
	broken   []error
	sums     map[string]string // of the assets, by name
}

func (c *contents) Site(site source.Site)    { c.finder.Sites = append(c.finder.Sites, site) }
func (c *contents) File(string) error        { return nil }
func (c *contents) Subscribers(string) error { return nil }
func (c *contents) Redirect(_, _ string)     {}

func (c *contents) Skip(what string, why source.Note) {
	if why.Message != "staticsite.skipReadme" {
		c.skipped = append(c.skipped, fmt.Sprintf("%s: %s", c.nameOf(what), why.In(english)))
	}
}

// Warn passes over the doubt that any folder of Markdown raises, since this one was named to be published.
func (c *contents) Warn(warning source.Note) {
	if warning.Message != "staticsite.noSite" && !slices.Contains(warning.Args, "package.json") {
		c.warnings = append(c.warnings, warning)
	}
}

func (c *contents) Post(post source.Post) error {
	c.locals = append(c.locals, &local{Post: post, name: c.nameOf(post.File)})
	return nil
}

func (c *contents) nameOf(file string) string { return strings.TrimPrefix(file, c.part+"/") }

func read(ctx context.Context, files fs.FS, part string, zone *time.Location) (*contents, error) {
	c := &contents{finder: linked.Finder{Files: files}, part: part, sums: map[string]string{}}
	if err := staticsite.Read(ctx, source.Input{FS: files, File: part, Zone: zone, IsOwnMarkdown: true}, c); err != nil {
		return nil, err
	}
	byFile := map[string]*local{}
	for _, each := range c.locals {
		byFile[each.File] = each
		for _, address := range each.OldURLs { // by which a generator's own references name it
			byFile[blog.OldPath(address)] = each
		}
	}
	for _, each := range c.locals {
		if err := c.followLinks(each, byFile); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// blame names the first line of the file that holds the words.
func (c *contents) blame(l *local, words string, cause source.Note) {
	text, _ := fs.ReadFile(c.finder.Files, l.File) // without it, the fault has no line
	decoded, _ := url.PathUnescape(words)
	at := max(strings.Index(string(text), words), strings.Index(string(text), cmp.Or(decoded, words)), 0)
	c.broken = append(c.broken, &source.Problem{File: l.name, Line: 1 + strings.Count(string(text[:at]), "\n"),
		Cause: cause})
}

// mergeMark is how git starts the two versions of a conflict.
const mergeMark = "<<<<<<< "

// check finds what the blog would refuse, so that nothing is sent of a folder that has such a file.
func (c *contents) check(l *local) {
	refuse := func(words string, err error) {
		if err != nil {
			problem := blog.Explain(err)
			c.blame(l, words, source.Say("folder.refused", "Field", cmp.Or(problem.Field, words),
				"Cause", source.Say(problem.Message, problem.Args...)))
		}
	}
	options := blog.Options{Author: l.Author, Description: l.Description, Lang: l.Lang, Access: l.Access,
		Series: l.Series.Name}
	_, badTags := blog.CleanTags(l.Tags)
	refuse("title", blog.CheckLength("title", l.Title, blog.MaxTitle))
	refuse("slug", blog.CheckLength("slug", l.Slug, blog.MaxSlug))
	refuse("tags", badTags)
	if err := options.Clean(); err != nil {
		refuse(blog.Explain(err).Field, err)
	}
	if len(l.Text) > blog.MaxBodyBytes {
		refuse("text", blog.FileTooLarge(blog.MaxBodyBytes))
	} else if l.Format == blog.Markdown {
		if layout, err := markup.LayoutOf(l.Text); err != nil {
			refuse("text", publish.ExplainRefusal(err))
		} else if strings.Contains("\n"+layout.Prose, "\n"+mergeMark) {
			c.blame(l, mergeMark, source.Say("folder.unmerged"))
		}
	}
}

func (c *contents) followLinks(l *local, byFile map[string]*local) error {
	l.files, l.targets = map[string]asset{}, map[string]*local{}
	for _, rawURL := range linked.References(l.Post).URLs {
		address, err := url.Parse(rawURL)
		if err != nil || address.Scheme != "" || address.Host != "" || address.Path == "" || blog.UploadName(rawURL) != "" {
			continue
		}
		name := linked.Path(address)
		beside := path.Join(path.Dir(l.File), name)
		target := cmp.Or(byFile[beside], byFile[path.Join(c.part, name)], byFile[beside+".md"],
			byFile[path.Join(beside, "index.md")], byFile[blog.OldPath(linked.Resolve(name, l.Post))])
		if target != nil {
			l.targets[rawURL] = target
			continue
		}
		if file, isFile := c.finder.Find(name, l.Post); isFile {
			sum, err := c.sumOf(file)
			if err != nil {
				return err
			}
			l.files[rawURL] = asset{file, sum}
			continue
		}
		switch isMarkdown := strings.HasSuffix(name, ".md"); {
		case isMarkdown || linked.IsUpload(name) && !path.IsAbs(name):
			c.blame(l, rawURL, source.Say("folder.noFile", "Name", name))
		case linked.IsUpload(name): // the blog may have it at that address
			l.Notes = append(l.Notes, source.Say("folder.noFile", "Name", name))
		}
	}
	return nil
}

func (c *contents) sumOf(file linked.File) (string, error) {
	if c.sums[file.Name] == "" {
		content, err := file.FS.Open(file.Name)
		if err != nil {
			return "", err
		}
		hash := sha256.New()
		_, err = io.Copy(hash, content)
		if err = errors.Join(err, content.Close()); err != nil {
			return "", err
		}
		c.sums[file.Name] = hex.EncodeToString(hash.Sum(nil))[:32]
	}
	return c.sums[file.Name], nil
}

// outgoing is the post as a push sends it. A doubt keeps an article from going out, but retracts none that is.
func (l *local) outgoing() source.Post {
	if l.remote.Status.IsOut() {
		return l.Post
	}
	return foreign.WithholdDoubtful(l.Post)
}

// fieldsOf is the article as the API takes it. What the file does not say is left as the blog has it, so that
// a file which is silent on who may read never opens an article.
func fieldsOf(post source.Post) map[string]any {
	fields := map[string]any{
		"title": post.Title, "content": post.Text, "format": post.Format, "tags": append([]string{}, post.Tags...),
		"status": post.Status, "cover": post.Cover, "description": post.Description, "lang": post.Lang,
		"type": blog.Article{IsPage: post.IsPage}.Type(), "istop": post.Pinned, "allowComment": post.AllowComment,
		"allowShare": post.AllowShare,
	}
	for name, text := range map[string]string{
		"slug": post.Slug, "author": post.Author, "access": string(post.Access), "password": post.Password,
	} {
		if text != "" {
			fields[name] = text
		}
	}
	if !post.Published.IsZero() {
		fields["issueTime"] = post.Published.Format(time.RFC3339)
	}
	return fields
}

// sum changes with the file, with what it embeds, and with which articles it links to.
func (l *local) sum() string {
	fields, _ := json.Marshal(fieldsOf(l.Post)) // they are texts, numbers and switches
	parts := []string{string(fields)}
	if l.Series.Name != "" || l.Translation.Key != "" { // a file without them keeps the sum of its last push
		parts = append(parts, l.Series.Name, fmt.Sprint(l.Series.Order), l.Translation.Key)
	}
	for _, rawURL := range slices.Sorted(maps.Keys(l.files)) {
		parts = append(parts, l.files[rawURL].sum)
	}
	for _, rawURL := range slices.Sorted(maps.Keys(l.targets)) {
		parts = append(parts, l.targets[rawURL].remote.GUID)
	}
	return blog.Digest(parts...)
}
