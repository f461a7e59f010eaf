package folder

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/redink/internal/blog"
)

const slugInFileName = 60

// siteFolder would make the folder look like a generator's, outside whose own folders nothing is read.
var siteFolder = regexp.MustCompile(`(?:^|/)(?:content|source|articles|public|_\w+)/`)

// Pull writes into the folder each article that is new to it or has been changed in the blog. It changes nothing
// in the blog, and deletes no file.
func Pull(ctx context.Context, dir string, b Blog, options Options) error {
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) && options.DryRun {
		if dir, err = os.MkdirTemp("", "redink"); err != nil {
			return err
		}
		defer os.Remove(dir)
	} else if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	s, err := open(ctx, dir, b, options)
	if err != nil {
		return err
	}
	defer s.root.Close()
	p := puller{session: s, written: map[string]*remote{}, postsFolder: usualFolder(s.locals),
		keys: newGroupKeys(s.remotes, s.locals), pulledGroups: map[int64]bool{}, pulledSeries: map[string]bool{}}
	for _, r := range s.remotes {
		if err = p.pull(r); err != nil {
			err = fmt.Errorf("%w\nThe pull stopped part way. Run it again to go on", err)
			break
		}
	}
	if err = errors.Join(err, p.amend(), p.keepManifest()); err != nil {
		return err
	}
	return s.finish()
}

type puller struct {
	*session
	written      map[string]*remote // by the names of their files
	postsFolder  string
	keys         groupKeys
	pulledGroups map[int64]bool
	pulledSeries map[string]bool // by slug
}

func (p *puller) pull(r *remote) error {
	l := r.local
	isDeleted := r.ID == 0 || r.Status == blog.Trashed
	switch {
	case l != nil && isDeleted:
		p.tell(gone, l.name, "has been deleted in the blog; delete the file too")
	case isDeleted, l == nil && r.wasPruned() && len(p.locals) > 0 && !p.Force:
	case l == nil:
		return p.write(r, "", created)
	case l.isInStep() || r.isKnownState() && !p.Force: // any change is the file's, for a push to send
		p.counts[unchanged]++
	case !p.Force && l.sum() != r.pushed.Sum && l.sum() != r.pulled.Sum:
		p.tell(conflict, l.name, "has been changed both here and in the blog: "+r.address())
	default:
		return p.write(r, l.name, changed)
	}
	return nil
}

// wasPruned reports whether a push retracted the article because its file had gone, and nothing has happened since.
func (r *remote) wasPruned() bool {
	return r.File != "" && r.pushed.Sum == "" && r.State == r.PushedState && !r.Status.IsOut()
}

func (p *puller) write(r *remote, name string, what outcome) error {
	var a article
	if err := p.get(p.ctx, fmt.Sprint("/api/admin/article/", r.ID), &a); err != nil {
		return err
	}
	if name == "" {
		name = p.newName(a, r.fileName())
	}
	text, uploads, err := a.file(r, name, p.keys.of(r), p.zone)
	for i := 0; err == nil && !p.DryRun && i < len(uploads); i++ {
		err = p.fetchUpload(uploads[i], name)
	}
	if err == nil && !p.DryRun {
		err = p.keep(name, strings.NewReader(text))
	}
	if err == nil {
		p.written[name], p.pulledGroups[r.group()], p.pulledSeries[blog.TagSlug(a.Series)] = r, true, true
		if r.local != nil {
			p.pulledSeries[blog.TagSlug(r.local.Series.Name)] = true
		}
		p.tell(what, name, r.address())
	}
	return err
}

// newName is the one that the file had before. Failing that, it puts a post where most of the folder's others are.
func (p *puller) newName(a article, before string) string {
	isPlain := fs.ValidPath(before) && path.Ext(before) == ".md" && !strings.Contains("/"+before, "/.")
	top, _, _ := strings.Cut(before, "/")
	if isPlain && p.written[before] == nil && !p.has(before) && (p.has(top) || !siteFolder.MatchString(before)) {
		return before
	}
	dir, stem := path.Join(path.Dir(p.postsFolder), "pages"),
		strings.TrimRight(cmp.Or(blog.Truncate(a.Slug, slugInFileName), fmt.Sprint(a.ID)), "-")
	if a.Type != "page" {
		dir, stem = p.postsFolder, cmp.Or(a.IssueTime, a.Created).In(p.zone).Format("2006-01-02-")+stem
	}
	name := path.Join(dir, stem+".md")
	for number := 2; p.written[name] != nil || p.has(name); number++ {
		name = path.Join(dir, fmt.Sprint(stem, "-", number, ".md"))
	}
	return name
}

// usualFolder is where most of the published posts are.
func usualFolder(locals []*local) string {
	counts := map[string]int{"posts": 0}
	for _, l := range locals {
		if dir := path.Dir(l.name); !l.IsPage && l.Status == blog.Published {
			if strings.HasPrefix(path.Base(l.name), "index.") {
				dir = path.Dir(dir)
			}
			counts[dir]++
		}
	}
	return slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(a, b string) int { return counts[a] - counts[b] })
}

func (p *puller) has(name string) bool {
	_, err := p.root.Lstat(p.pathOf(name))
	return err == nil
}

// fetchUpload reports a refusal of one upload, and returns any other failure.
func (p *puller) fetchUpload(upload, usedBy string) error {
	name := "media/" + upload
	if p.has(name) {
		return nil
	}
	switch err := p.download(p.ctx, upload, func(content io.Reader) error { return p.keep(name, content) }); {
	case hasStatus(err, http.StatusNotFound): // no later pull could do better
		p.tell(missing, name, "is not in the blog, although "+usedBy+" names it; the rest was written")
	case isAboutOneFile(err):
		p.tell(failed, name, err.Error())
	default:
		return err
	}
	return nil
}

// keep writes a file whole or not at all.
func (p *puller) keep(name string, content io.Reader) error {
	name = p.pathOf(name)
	unfinished := path.Join(path.Dir(name), ".redink-unfinished")
	if err := p.root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	file, err := p.root.OpenFile(unfinished, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o644)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, p.root.Remove(unfinished))
	}
	return p.root.Rename(unfinished, name)
}

// keepManifest reads the folder again, so that each sum is the one that a push will work out.
func (p *puller) keepManifest() error {
	if len(p.written) == 0 || p.DryRun {
		return nil
	}
	p.ctx = context.WithoutCancel(p.ctx)
	if err := p.compare(p.part); err != nil {
		return err
	}
	for _, l := range p.locals {
		if r := p.written[l.name]; r != nil {
			p.manifest[r.GUID] = pulled{Blog: p.Base.Absolute("/"), File: l.name, State: r.State, Sum: l.sum()}
			delete(p.written, l.name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.written)) {
		p.tell(failed, name, "lies where this site's generator reads no posts; move it among the others")
	}
	text, err := json.MarshalIndent(p.manifest, "", "  ")
	if err != nil {
		return err
	}
	return p.keep(manifestName, strings.NewReader(string(text)+"\n"))
}
