package importer

import (
	"fmt"
	"slices"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
	"example.com/redink/internal/transfer/source"
)

// Kind is what an item is. Its value is its name in the catalogue.
type Kind string

// The kinds.
const (
	PostItem       Kind = "import.posts"
	PageItem       Kind = "import.pages"
	CommentItem    Kind = "import.comments"
	FileItem       Kind = "import.files"
	SubscriberItem Kind = "import.subscribers"
	OtherItem      Kind = "import.others"
)

// Outcome is what became of an item. Its value is its name in the catalogue.
type Outcome string

// The outcomes.
const (
	Imported     Outcome = "import.imported"
	AlreadyThere Outcome = "import.alreadyThere"
	Changed      Outcome = "import.changed"
	Skipped      Outcome = "import.skipped"
)

// Visibility is what an import does to who can read an article. Its value is its name in the catalogue.
type Visibility string

// The visibilities. An article that is left as it stood has none.
const (
	Public      Visibility = "import.public"
	Restricted  Visibility = "import.restricted"
	Scheduled   Visibility = "import.scheduled"
	Withdrawn   Visibility = "import.withdrawn"
	StillPublic Visibility = "import.publicHereOnly" // although it is not in the source
	Draft       Visibility = "import.drafts"
)

// Kinds, Outcomes and Visibilities are in the order of a report.
var (
	Kinds        = []Kind{PostItem, PageItem, CommentItem, FileItem, SubscriberItem, OtherItem}
	Outcomes     = []Outcome{Imported, AlreadyThere, Changed, Skipped}
	Visibilities = []Visibility{StillPublic, Public, Restricted, Scheduled, Withdrawn, Draft}
)

// Item is one thing that the source held.
type Item struct {
	Kind       Kind
	Name       string
	Outcome    Outcome
	Visibility Visibility
	ArticleID  int64
	Notes      []source.Note
}

// Report accounts for an import. Comments that came in are counted, not listed.
type Report struct {
	DryRun bool
	Items  []Item
	Counts map[Kind]map[Outcome]int
	// Warnings are signs that posts which look public were not.
	Warnings []source.Note
	// Notices are what the author should know of the whole import.
	Notices []source.Note `json:",omitempty"`
	Offer   Offer         `json:",omitempty"` // what a new blog could take, and has not
}

func (r *Report) tell(notice source.Note) { r.Notices = withNote(r.Notices, notice) }

// Count is how many articles have the visibility.
func (r *Report) Count(visibility Visibility) (count int) {
	for _, item := range r.Items {
		if item.Visibility == visibility {
			count++
		}
	}
	return count
}

func (r *Report) add(item Item) {
	r.Items = append(r.Items, item)
	r.count(item.Kind, item.Outcome, 1)
}

func (r *Report) count(kind Kind, outcome Outcome, by int) {
	if by == 0 {
		return
	}
	if r.Counts == nil {
		r.Counts = map[Kind]map[Outcome]int{}
	}
	if r.Counts[kind] == nil {
		r.Counts[kind] = map[Outcome]int{}
	}
	r.Counts[kind][outcome] += by
}

// lineFor is the message that marks an article whose readers change, if it has one.
func (r *Report) lineFor(visibility Visibility) string {
	switch {
	case visibility == Public && r.DryRun:
		return "import.becomesPublic"
	case visibility == Scheduled && r.DryRun:
		return "import.becomesScheduled"
	case visibility == Withdrawn && r.DryRun:
		return "import.becomesWithdrawn"
	case visibility == Withdrawn:
		return "import.wasWithdrawn"
	}
	return ""
}

// HasChanges reports whether anything is imported or changed.
func (r *Report) HasChanges() bool {
	for _, counts := range r.Counts {
		if counts[Imported]+counts[Changed] > 0 {
			return true
		}
	}
	return false
}

// Text is the whole report, with its totals last.
// An article with notes has the address of its editor.
func (r *Report) Text(locale *i18n.Locale, base blog.BaseURL) string {
	var text strings.Builder
	for _, item := range r.Items {
		// Names come from a stranger's file, and this may go to a terminal.
		fmt.Fprintf(&text, "%s: %s\n", locale.T(string(item.Outcome)), blog.CleanLine(item.Name))
		if line := r.lineFor(item.Visibility); line != "" {
			fmt.Fprintf(&text, "    %s\n", locale.T(line))
		}
		for _, note := range item.Notes {
			fmt.Fprintf(&text, "    %s\n", blog.CleanLine(note.In(locale)))
		}
		if len(item.Notes) > 0 && item.ArticleID != 0 {
			fmt.Fprintf(&text, "    %s\n", base.Absolute(fmt.Sprint("/admin/article/", item.ArticleID)))
		}
	}
	text.WriteString("\n")
	for _, warning := range slices.Concat(r.Warnings, r.Notices) {
		fmt.Fprintln(&text, blog.CleanLine(warning.In(locale)))
	}
	for _, visibility := range Visibilities {
		if count := r.Count(visibility); count > 0 {
			fmt.Fprintf(&text, "%s: %d\n", locale.T(string(visibility)), count)
		}
	}
	for _, kind := range Kinds {
		var parts []string
		for _, outcome := range Outcomes {
			if count := r.Counts[kind][outcome]; count > 0 {
				parts = append(parts, fmt.Sprint(count, " ", locale.T(string(outcome))))
			}
		}
		if len(parts) > 0 {
			fmt.Fprintf(&text, "%s: %s\n", locale.T(string(kind)), strings.Join(parts, ", "))
		}
	}
	if r.DryRun {
		text.WriteString(locale.T("import.dryRun") + "\n")
	}
	return text.String()
}
