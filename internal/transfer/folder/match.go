package folder

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"example.com/redink/internal/blog"
)

// sketchSize is how many of a text's lines are remembered, to know it again under another name and title.
const sketchSize = 12

// note is what the blog keeps of a file for the next push, from whichever clone that comes.
type note struct {
	Sum    string            `json:"sum"`
	Title  string            `json:"title"`
	Date   string            `json:"date,omitempty"`
	Sketch []string          `json:"sketch,omitempty"`
	Links  map[string]string `json:"links,omitempty"`   // what each address, as written, became
	Files  map[string]string `json:"uploads,omitempty"` // the address of each upload, by its sum

	TranslationKey string `json:"translationKey,omitempty"`
}

func (l *local) note() note {
	described := note{
		Title: l.Title, TranslationKey: l.Translation.Key, Links: map[string]string{}, Files: map[string]string{},
	}
	if !l.Published.IsZero() {
		described.Date = l.Published.Format(time.RFC3339)
	}
	for line := range strings.Lines(l.Text) {
		if line = strings.TrimSpace(line); len(line) > 3 && !strings.HasPrefix(line, "<!--") {
			described.Sketch = append(described.Sketch, blog.Digest(line)[:8])
		}
	}
	slices.Sort(described.Sketch)
	described.Sketch = slices.Compact(described.Sketch)
	described.Sketch = described.Sketch[:min(len(described.Sketch), sketchSize)]
	return described
}

// likeness is what two files share if they are one article, or empty if the file has no such thing.
type likeness func(name string, n note) string

func both(first, second string) string {
	if first == "" || second == "" {
		return ""
	}
	return first + "\x00" + second
}

// likenesses come surest first.
var likenesses = []likeness{
	func(name string, n note) string { return both(name, n.Title) },
	func(_ string, n note) string { return both(n.Title+"|"+n.Date, strings.Join(n.Sketch, "")) },
	func(name string, _ note) string { return name },
	func(_ string, n note) string { return both(n.Title, n.Date) },
	func(name string, n note) string { return both(shortName(name), n.Title) },
	func(name string, n note) string { return both(shortName(name), n.Date) },
}

func shortName(name string) string {
	if name = strings.TrimSuffix(name, path.Ext(name)); path.Base(name) == "index" {
		name = path.Dir(name)
	}
	return path.Base(name)
}

// match pairs files with the articles that they were pushed as, pulled from or imported as.
func match(locals []*local, remotes []*remote) {
	notes := map[*local]note{}
	for _, l := range locals {
		notes[l] = l.note()
	}
	// A copy of a pulled file is a new article, so the file that the article is known by comes first.
	pair(locals, remotes, func(l *local) string { return both(l.name, l.GUID) },
		func(r *remote) string { return both(r.fileName(), r.GUID) })
	pair(locals, remotes, func(l *local) string { return l.GUID }, func(r *remote) string { return r.GUID })
	for _, of := range likenesses {
		pair(locals, remotes, func(l *local) string { return of(l.name, notes[l]) },
			func(r *remote) string { return of(r.File, r.pushed) })
	}
	pairSimilar(locals, remotes, notes)
	pair(locals, remotes, func(l *local) string { return blog.Digest(l.Key) },
		func(r *remote) string { return r.ImportKey })
}

// fileName is that of the file that was last pushed or pulled for the article, if any.
func (r *remote) fileName() string { return cmp.Or(r.File, r.pulled.File) }

func pair(locals []*local, remotes []*remote, ofLocal func(*local) string, ofRemote func(*remote) string) {
	free := map[string][]*remote{}
	for _, r := range remotes {
		if key := ofRemote(r); r.local == nil && key != "" {
			free[key] = append(free[key], r)
		}
	}
	for _, l := range locals {
		if key := ofLocal(l); l.remote == nil && len(free[key]) > 0 {
			// Of several articles, the one that is out is the one that the file was last.
			at := max(slices.IndexFunc(free[key], func(r *remote) bool { return r.pushed.Sum != "" }), 0)
			l.remote, free[key][at].local = free[key][at], l
			free[key] = slices.Delete(free[key], at, at+1)
		}
	}
}

// pairSimilar takes a file for an article whose own has gone, if most of their lines are the same and their dates
// do not differ. Posts that are written from one template have much in common, but not their dates.
func pairSimilar(locals []*local, remotes []*remote, notes map[*local]note) {
	byLine := map[string][]*remote{}
	for _, r := range remotes {
		for _, line := range r.pushed.Sketch {
			if key := line + r.pushed.Date; r.local == nil {
				byLine[key] = append(byLine[key], r)
			}
		}
	}
	for _, l := range locals {
		shared, own := map[*remote]int{}, notes[l]
		for _, line := range own.Sketch {
			for _, r := range byLine[line+own.Date] {
				if shared[r]++; l.remote == nil && r.local == nil && 2*shared[r] > max(len(own.Sketch), len(r.pushed.Sketch)) {
					l.remote, r.local = r, l
				}
			}
		}
	}
}
