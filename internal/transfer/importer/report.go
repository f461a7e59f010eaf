package importer

import (
	"fmt"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
	"example.com/redink/internal/transfer/source"
)

// Kind is what an item is. Its value is its name in the catalogue.
type Kind string

// The kinds.
const (
	PostItem    Kind = "import.posts"
	PageItem    Kind = "import.pages"
	CommentItem Kind = "import.comments"
	FileItem    Kind = "import.files"
	OtherItem   Kind = "import.others"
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

// Standing is what an import does to who can read an article. Its value is its name in the catalogue.
type Standing string

// The standings. An article that is left as it stood has none.
const (
	Public      Standing = "import.public"
	Scheduled   Standing = "import.scheduled"
	Withdrawn   Standing = "import.withdrawn"
	StillPublic Standing = "import.publicHereOnly" // although it is not in the source
	Draft       Standing = "import.drafts"
)

// Kinds, Outcomes and Standings are in the order of a report.
var (
	Kinds     = []Kind{PostItem, PageItem, CommentItem, FileItem, OtherItem}
	Outcomes  = []Outcome{Imported, AlreadyThere, Changed, Skipped}
	Standings = []Standing{StillPublic, Public, Scheduled, Withdrawn, Draft}
)

// Item is one thing that the source held.
type Item struct {
	Kind      Kind
	Name      string
	Outcome   Outcome
	Standing  Standing
	ArticleID int64
	Notes     []source.Note
}

// Report accounts for an import. Comments that came in are counted, not listed.
type Report struct {
	DryRun bool
	Items  []Item
	Counts map[Kind]map[Outcome]int
	// Warnings are signs that posts which look public were not.
	Warnings []source.Note
}

// Count is how many articles have the standing.
func (r *Report) Count(standing Standing) (count int) {
	for _, item := range r.Items {
		if item.Standing == standing {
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
func (r *Report) lineFor(standing Standing) string {
	switch {
	case standing == Public && r.DryRun:
		return "import.becomesPublic"
	case standing == Scheduled && r.DryRun:
		return "import.becomesScheduled"
	case standing == Withdrawn && r.DryRun:
		return "import.becomesWithdrawn"
	case standing == Withdrawn:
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
func (r *Report) Text(locale *i18n.Locale) string {
	var text strings.Builder
	for _, item := range r.Items {
		// Names come from a stranger's file, and this may go to a terminal.
		fmt.Fprintf(&text, "%s: %s\n", locale.T(string(item.Outcome)), blog.CleanLine(item.Name))
		if line := r.lineFor(item.Standing); line != "" {
			fmt.Fprintf(&text, "    %s\n", locale.T(line))
		}
		for _, note := range item.Notes {
			fmt.Fprintf(&text, "    %s\n", blog.CleanLine(note.In(locale)))
		}
	}
	text.WriteString("\n")
	for _, warning := range r.Warnings {
		fmt.Fprintln(&text, blog.CleanLine(warning.In(locale)))
	}
	for _, standing := range Standings {
		if count := r.Count(standing); count > 0 {
			fmt.Fprintf(&text, "%s: %d\n", locale.T(string(standing)), count)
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
