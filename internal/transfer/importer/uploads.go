package importer

import (
	"errors"
	"io"
	"net/url"
	"path"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/linked"
	"example.com/redink/internal/transfer/source"
)

// upload is where a file of the old blog is now, or why it is not.
type upload struct {
	path    string
	isNew   bool
	missing source.Note
}

// file imports an upload that the source lists.
func (r *run) file(rawURL string) error {
	defer r.advance(1)
	parsed, err := url.Parse(rawURL)
	found := upload{missing: source.Say("import.noFile", "Address", rawURL)}
	if err == nil {
		if found, err = r.upload(parsed, source.Post{File: ".", Status: blog.Published}, true); err != nil {
			return err
		}
	}
	r.reportFile(path.Base(rawURL), found)
	return nil
}

func (r *run) reportFile(name string, found upload) {
	item := Item{Kind: FileItem, Name: name, Outcome: AlreadyThere}
	if found.path == "" {
		item.Outcome, item.Notes = Skipped, []source.Note{found.missing}
	} else if found.isNew {
		item.Outcome = Imported
	}
	r.report.add(item)
}

// upload brings a file in once, however many posts use it, and keeps its old address working.
func (r *run) upload(address *url.URL, post source.Post, mayFetch bool) (found upload, err error) {
	name := linked.Path(address)
	local, isLocal := r.finder.Find(name, post)
	key := name
	if isLocal {
		key = "\x00" + local.Name
	} else if !path.IsAbs(name) {
		key = post.File + "\x00" + name
	}
	found, isKnown := r.uploads[key]
	if !isKnown {
		if moved, failure := r.Store.Redirect(r.ctx, name); failure == nil && strings.HasPrefix(moved, "/media/") {
			found = upload{path: moved}
		} else if found, err = r.bringIn(address, local, mayFetch); err != nil {
			return found, err
		}
		isListed := r.survey.files[name] || r.survey.files[linked.Original(name)]
		if r.uploads[key] = found; !isListed && (mayFetch || found.path != "") {
			r.reportFile(path.Base(name), found)
		}
	}
	return found, r.keepAddress(name, post, found)
}

// keepAddress gives none to a file for the sake of a post that not everyone could read.
func (r *run) keepAddress(name string, post source.Post, found upload) error {
	isOpen := post.Status == blog.Published && !post.Access.IsRestricted() && post.Published.Before(r.Now())
	old := linked.Resolve(name, post)
	if found.path == "" || old == "" || !isOpen || r.keptAddresses[old] {
		return nil
	}
	r.keptAddresses[old] = true
	redirects := map[string]string{(&url.URL{Path: old}).EscapedPath(): found.path}
	if inner := r.finder.WithinSite(old); len(r.finder.Exports) == 0 { // converted links are without the site's path
		redirects[(&url.URL{Path: inner}).EscapedPath()] = found.path
		redirects[(&url.URL{Path: r.finder.Prefix() + inner}).EscapedPath()] = found.path
	}
	return r.addRedirects(redirects)
}

func (r *run) bringIn(address *url.URL, local linked.File, mayFetch bool) (upload, error) {
	title, shown := path.Base(linked.Path(address)), address.String()
	if decoded, err := url.PathUnescape(shown); err == nil {
		shown = decoded
	}
	var content io.ReadCloser
	var err error
	switch {
	case local.FS == nil && (r.Fetch == nil || !mayFetch):
		return upload{missing: source.Say("import.noFile", "Address", shown)}, nil
	case r.DryRun:
		return upload{path: "/media/" + url.PathEscape(title), isNew: true}, nil
	case local.FS == nil:
		content, err = r.download(address)
	default:
		content, err = local.FS.Open(local.Name)
	}
	var file blog.Media
	if err == nil {
		defer content.Close()
		file, err = r.Library.AddOneOfMany(r.ctx, title, content)
	}
	failed, isDownload := errors.AsType[*downloadError](err)
	switch {
	case r.ctx.Err() != nil:
		return upload{}, r.ctx.Err()
	case isDownload:
		return upload{missing: source.Say("import.notFetched", "Address", shown, "Cause", failed.cause.Error())}, nil
	case isAboutTheItem(err):
		return upload{missing: source.Say("import.refusedFile", "Address", shown, "Cause", noteOf(err))}, nil
	}
	return upload{path: file.Path(), isNew: true}, err
}
