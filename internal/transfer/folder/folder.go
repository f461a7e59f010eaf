package folder

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/google/uuid"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
	"example.com/redink/internal/transfer/staticsite"
)

// manifestName is the file in which a pull notes what it wrote. It is meant to be committed with the others.
const manifestName = ".redink-pulled.json"

var english = i18n.For("en")

// Options say how to push or pull.
type Options struct {
	Name          string // tells the folder from others that are pushed to the same blog
	DryRun, Force bool
	Prune         bool // a push retracts the articles whose files have gone
	PublishAnyway bool // a push goes on in spite of a sign that the folder is not all public
	Out           io.Writer
}

// pulled is an article as a pull left it in the folder.
type pulled struct {
	Blog  string `json:"blog"`
	File  string `json:"file"`
	State string `json:"state"`
	Sum   string `json:"sum"`
}

// session is a folder and a blog, compared.
type session struct {
	Blog
	Options
	*contents
	listing
	ctx      context.Context
	root     *os.Root
	manifest map[string]pulled // by GUID
	counts   map[outcome]int
}

func open(ctx context.Context, dir string, b Blog, options Options) (s *session, err error) {
	s = &session{Blog: b, Options: options, ctx: ctx, manifest: map[string]pulled{}, counts: map[outcome]int{}}
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	top := staticsite.Root(dir)
	part, err := filepath.Rel(top, dir)
	if err != nil {
		return nil, err
	}
	if s.listing, err = b.list(ctx, options.Name); err != nil {
		return nil, err
	}
	if s.root, err = os.OpenRoot(top); err != nil {
		return nil, err
	}
	if err := s.compare(filepath.ToSlash(part)); err != nil {
		return nil, errors.Join(err, s.root.Close())
	}
	return s, nil
}

func (s *session) compare(part string) (err error) {
	if s.contents, err = read(s.ctx, s.root.FS(), part, s.zone); err != nil {
		return err
	}
	switch text, err := s.root.ReadFile(s.pathOf(manifestName)); {
	case err == nil:
		if err := json.Unmarshal(text, &s.manifest); err != nil {
			return fmt.Errorf("%s cannot be read (%w): restore it, or delete it and pull again", manifestName, err)
		}
	case !errors.Is(err, fs.ErrNotExist):
		return err
	}
	taken := map[string]bool{"": true}
	for _, r := range s.remotes {
		r.local, r.pulled, taken[r.GUID] = nil, s.manifest[r.GUID], true
	}
	match(s.locals, s.remotes)
	for _, l := range s.locals {
		if l.remote != nil {
			continue
		}
		// Two pushes at once give a new file the same id, so it is created once.
		l.remote = &remote{local: l, GUID: l.GUID}
		if from := s.manifest[l.GUID]; from.Blog == s.Base.Absolute("/") { // and has been deleted there since
			l.remote.pulled = from
		}
		if taken[l.remote.GUID] {
			seed := fmt.Sprint(s.Base.Absolute("/"), s.Name, l.name, l.Title, len(s.remotes))
			l.remote = &remote{local: l, GUID: uuid.NewSHA1(uuid.NameSpaceURL, []byte(seed)).URN()}
		}
		taken[l.remote.GUID] = true
	}
	s.planGroups()
	return nil
}

func (s *session) pathOf(name string) string { return path.Join(s.part, name) }

// isKnownState reports whether the article is as the last push or pull saw it.
func (r *remote) isKnownState() bool {
	return r.ID != 0 && (r.State == r.PushedState || r.State == r.pulled.State)
}

// isInStep reports whether neither the file nor the article has changed since they were last the same.
func (l *local) isInStep() bool {
	r, sum := l.remote, l.sum()
	return r.ID != 0 && (sum == r.pushed.Sum && r.State == r.PushedState || sum == r.pulled.Sum &&
		r.State == r.pulled.State)
}

// outcome is what became of one file. Its value is its word in the output.
type outcome string

const (
	created   outcome = "created"
	changed   outcome = "changed"
	moved     outcome = "moved"
	retracted outcome = "retracted"
	unchanged outcome = "unchanged"
	gone      outcome = "gone"
	missing   outcome = "missing"
	conflict  outcome = "conflict"
	failed    outcome = "failed"
)

func (s *session) tell(what outcome, name, detail string) {
	s.counts[what]++
	s.print(fmt.Sprintf("%-9s  %s  %s", what, name, detail))
}

// print drops control characters, since names and titles may come from anywhere.
func (s *session) print(line string) {
	fmt.Fprintln(s.Out, strings.TrimRight(strings.ReplaceAll(blog.CleanText(line), "\n", " "), " "))
}

// finish prints the totals, and fails if any file was left undone.
func (s *session) finish() error {
	var totals []string
	for _, what := range []outcome{created, changed, moved, retracted, unchanged, gone, missing, conflict, failed} {
		if count := s.counts[what]; count > 0 || what == created || what == changed || what == unchanged {
			totals = append(totals, fmt.Sprint(count, " ", what))
		}
	}
	if s.print(strings.Join(totals, ", ")); s.DryRun {
		s.print(english.T("import.dryRun"))
	}
	switch {
	case s.counts[conflict] > 0:
		return ErrConflict
	case s.counts[failed] > 0:
		return errors.New("not every file was carried over: see the lines that start with \"failed\"")
	}
	return nil
}

// ErrConflict tells that something was left alone because both sides have changed it.
var ErrConflict = errors.New("what has a conflict was left as it is")
