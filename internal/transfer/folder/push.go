package folder

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/linked"
)

// Push makes the blog's articles what the folder's files say. It sends nothing if one of them is broken.
func Push(ctx context.Context, dir string, b Blog, options Options) error {
	s, err := open(ctx, dir, b, options)
	if err != nil {
		return fmt.Errorf("%w\nNothing was sent", err)
	}
	defer s.root.Close()
	for _, l := range s.locals {
		if !l.isInStep() {
			s.check(l)
		}
	}
	switch {
	case len(s.broken) > 0:
		return fmt.Errorf("%w\nNothing was sent", errors.Join(s.broken...))
	case len(s.locals) == 0: // more likely the wrong folder than the end of the blog
		return fmt.Errorf("%s holds no articles, so nothing was sent", dir)
	case len(s.warnings) > 0 && !s.PublishAnyway && !s.DryRun:
		return fmt.Errorf("%s\nNothing was sent. See what would be public with --dry-run, then add --publish-anyway",
			s.warnings[0].In(english))
	}
	for _, line := range s.skipped {
		s.print("skipped    " + line)
	}
	p := pusher{session: s, isVisited: map[*local]bool{}, uploads: map[string]string{}}
	if err := p.pushAll(); err != nil {
		return fmt.Errorf("%w\nThe push stopped part way. Run it again to go on", err)
	}
	return s.finish()
}

type pusher struct {
	*session
	isVisited  map[*local]bool
	unfinished []*local          // saved before an article that they link to or translate existed
	uploads    map[string]string // the address of each file that this run has seen in the blog, by its sum
}

func (p *pusher) pushAll() error {
	// Older articles get the lower ids, as they would have if each had been published in its day.
	slices.SortStableFunc(p.locals, func(a, b *local) int { return a.Published.Compare(b.Published) })
	if err := p.leaveGroups(); err != nil {
		return err
	}
	for _, l := range p.locals {
		if err := p.visit(l); err != nil {
			return err
		}
	}
	for _, l := range slices.Clone(p.unfinished) {
		if err := p.settle(l.name, p.send(l)); err != nil {
			return err
		}
	}
	for _, r := range p.remotes {
		if r.local == nil && r.fileName() != "" && r.Status.IsOut() {
			if err := p.prune(r); err != nil {
				return err
			}
		}
	}
	return nil
}

// visit pushes first the new articles that a file links to, since a link needs their ids, and its original.
func (p *pusher) visit(l *local) error {
	if p.isVisited[l] {
		return nil
	}
	p.isVisited[l] = true
	if l.anchor != nil {
		if err := p.visit(l.anchor); err != nil {
			return err
		}
	}
	for _, rawURL := range slices.Sorted(maps.Keys(l.targets)) {
		if target := l.targets[rawURL]; target.remote.ID == 0 {
			if err := p.visit(target); err != nil {
				return err
			}
		}
	}
	err := p.settle(l.name, p.push(l))
	if l.unjoined.Message != "" {
		p.print(fmt.Sprintf("%-9s  %s  %s", "unjoined", l.name, l.unjoined.In(english)))
	}
	return err
}

// settle reports a refusal of one file, and returns any other failure.
func (p *pusher) settle(name string, err error) error {
	switch {
	case hasStatus(err, http.StatusConflict):
		p.tell(conflict, name, err.Error())
	case isAboutOneFile(err):
		p.tell(failed, name, err.Error())
	default:
		return err
	}
	return nil
}

func (p *pusher) push(l *local) error {
	r := l.remote
	what, before, oldName, isNew := changed, r.State, r.File, r.ID == 0 && r.fileName() == ""
	isMoved := r.File != "" && r.File != l.name && r.pulled.File != l.name
	isSame := l.isInStep() && l.isInItsGroup()
	switch {
	case isSame && !isMoved:
		p.counts[unchanged]++
		return nil
	case isNew || r.ID == 0 && p.Force:
		what = created
	case !r.isKnownState() && !p.Force:
		p.tell(conflict, l.name, r.whatHappened())
		return nil
	case isSame:
		what = moved
	}
	if !p.DryRun {
		if err := p.send(l); err != nil {
			return err
		}
		if r.State == before && !isMoved && !l.hasLeft && l.isInItsGroup() {
			p.counts[unchanged]++
			return nil
		}
	}
	detail := r.address()
	if isMoved {
		detail = "from " + oldName + "  " + detail
	}
	post := l.outgoing()
	if post.Status != blog.Published {
		detail = "(draft)  " + detail
	} else if post.Access.IsRestricted() {
		detail = "(" + string(post.Access) + ")  " + detail
	}
	p.tell(what, l.name, detail)
	for _, each := range post.Notes {
		if each.Message != "import.wasDraft" {
			p.print("           " + each.In(english))
		}
	}
	return nil
}

func (r *remote) address() string {
	decoded, err := url.PathUnescape(r.URL)
	if err != nil {
		return r.URL
	}
	return decoded
}

func (r *remote) whatHappened() string {
	if r.ID == 0 || r.Status == blog.Trashed {
		return "has been deleted in the blog"
	}
	return "has been changed in the blog: " + r.address()
}

func (p *pusher) send(l *local) error {
	described, post := l.note(), l.outgoing()
	described.Sum = l.sum()
	for rawURL, file := range l.files {
		address, err := p.addressOf(file, l.remote.pushed.Files[file.sum])
		if err != nil {
			return err
		}
		described.Links[rawURL], described.Files[file.sum] = address+linked.Fragment(rawURL), address
	}
	if err := p.addPulledUploads(l, described.Links); err != nil {
		return err
	}
	isEarly := l.anchor != nil && l.anchor.remote.ID == 0
	for rawURL, target := range l.targets {
		if isEarly = isEarly || target.remote.ID == 0; target.remote.ID != 0 {
			described.Links[rawURL] = target.remote.link() + linked.Fragment(rawURL)
		}
	}
	if isEarly {
		described.Sum, p.unfinished = "", append(p.unfinished, l) // without a sum, the next push finishes it too
	}
	linked.Rewrite(&post, described.Links)
	fields := fieldsOf(post)
	fields["series"], fields["seriesOrder"] = post.Series.Name, post.Series.Order
	if l.anchor != nil && !l.isInItsGroup() {
		fields["translationOf"] = l.anchor.remote.ID
	}
	return p.store(l.remote, l.name, fields, described)
}

func (p *pusher) store(r *remote, name string, fields map[string]any, described note) error {
	text, err := json.Marshal(described)
	if err != nil {
		return err
	}
	maps.Copy(fields, map[string]any{
		"id": r.ID, "guid": r.GUID, "state": r.State, "folder": p.Name, "file": name, "note": string(text),
	})
	return p.save(p.ctx, fields, r)
}

// addressOf uploads a file, unless the blog still has it at the address that it got before.
func (p *pusher) addressOf(file asset, before string) (address string, err error) {
	if p.uploads[file.sum] == "" {
		var isThere bool
		if isThere, err = p.hasUpload(p.ctx, blog.UploadName(before)); err == nil && !isThere {
			before, err = p.upload(p.ctx, file.File)
		}
		if err != nil {
			return "", err
		}
		p.uploads[file.sum] = before
	}
	return p.uploads[file.sum], nil
}

// addPulledUploads uploads those of a pulled article's files that this blog does not have.
func (p *pusher) addPulledUploads(l *local, links map[string]string) error {
	for _, rawURL := range linked.References(l.Post).URLs {
		name := blog.UploadName(rawURL)
		if name == "" || !path.IsAbs(rawURL) {
			continue
		}
		file, isHere := p.finder.Find("/media/"+name, l.Post)
		if !isHere {
			continue
		}
		address, err := p.addressOf(asset{file, name}, p.Base.Link("/media/"+name))
		if err != nil {
			return err
		}
		links[rawURL] = address
	}
	return nil
}

func (p *pusher) prune(r *remote) error {
	switch name := r.fileName(); {
	case !p.Prune:
		p.tell(gone, name, "is still published; --prune retracts it: "+r.address())
	case !r.isKnownState() && !p.Force:
		p.tell(conflict, name, "has gone, but "+r.whatHappened())
	case p.DryRun:
		p.tell(retracted, name, r.address())
	default:
		described := r.pushed
		described.Sum = ""
		if err := p.store(r, name, map[string]any{"status": blog.Draft}, described); err != nil {
			return p.settle(name, err)
		}
		p.tell(retracted, name, r.address())
	}
	return nil
}
