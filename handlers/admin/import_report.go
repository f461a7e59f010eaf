package admin

import (
	"fmt"
	"slices"
	"strings"

	"example.com/redink/internal/platform/i18n"
	"example.com/redink/internal/transfer/importer"
	"example.com/redink/internal/transfer/source"
	view "example.com/redink/views/admin"
)

// reportedItems bounds each list on the page. The text of the report has them all.
const reportedItems = 300

// describeImport puts a report into the page's language.
func describeImport(report *importer.Report, locale *i18n.Locale) *view.ImportReport {
	if report == nil || len(report.Items) == 0 {
		return nil
	}
	page := &view.ImportReport{
		DryRun: report.DryRun, HasChanges: report.HasChanges(), Groups: groupItems(report, locale),
		Public: report.Count(importer.Public), Scheduled: report.Count(importer.Scheduled),
		Restricted: report.Count(importer.Restricted), Offer: report.Offer.String(),
		LacksFiles: slices.ContainsFunc(report.Items, func(item importer.Item) bool {
			return slices.ContainsFunc(item.Notes, isMissingFile)
		}),
	}
	for _, warning := range report.Warnings {
		page.Warnings = append(page.Warnings, warning.In(locale))
	}
	for _, notice := range report.Notices {
		page.Notices = append(page.Notices, notice.In(locale))
	}
	for _, outcome := range importer.Outcomes {
		page.Outcomes = append(page.Outcomes, outcomeName(report, outcome, locale))
	}
	for _, kind := range importer.Kinds {
		row := view.ImportCounts{Kind: locale.T(string(kind))}
		for _, outcome := range importer.Outcomes {
			row.Counts = append(row.Counts, report.Counts[kind][outcome])
		}
		if len(report.Counts[kind]) > 0 {
			page.Rows = append(page.Rows, row)
		}
	}
	return page
}

// outcomeName does not say of a dry run that anything has happened.
func outcomeName(report *importer.Report, outcome importer.Outcome, locale *i18n.Locale) string {
	if planned, differs := plannedOutcomes[outcome]; differs && report.DryRun {
		return locale.T(planned)
	}
	return locale.T(string(outcome))
}

var plannedOutcomes = map[importer.Outcome]string{
	importer.Imported: "import.toImport", importer.Changed: "import.toChange", importer.Skipped: "import.toSkip",
}

func isMissingFile(note source.Note) bool { return note.Message == "import.noFile" }

// mostMissingNamed is how many missing files an item names, since their addresses would bury the titles.
const mostMissingNamed = 3

func briefNotes(item importer.Item, locale *i18n.Locale) (notes []string) {
	var missing []string
	for _, note := range item.Notes {
		if isMissingFile(note) {
			missing = append(missing, fmt.Sprint(note.Args[1]))
		} else {
			notes = append(notes, note.In(locale))
		}
	}
	if len(missing) == 0 {
		return notes
	}
	names := strings.Join(missing[:min(len(missing), mostMissingNamed)], ", ")
	if len(missing) > mostMissingNamed {
		names += ", …"
	}
	return append(notes, locale.T("import.filesMissing", "Count", len(missing))+" "+names)
}

// groupItems puts first who can read what, then what else deserves a look, and folds the rest by kind and outcome.
func groupItems(report *importer.Report, locale *i18n.Locale) []*view.ImportGroup {
	var groups []*view.ImportGroup
	group := func(title string, isOpen bool) *view.ImportGroup {
		at := slices.IndexFunc(groups, func(g *view.ImportGroup) bool { return g.Title == title })
		if at < 0 {
			at, groups = len(groups), append(groups, &view.ImportGroup{Title: title, IsOpen: isOpen})
		}
		return groups[at]
	}
	visibilities := map[importer.Visibility]*view.ImportGroup{}
	for _, visibility := range importer.Visibilities {
		isNotable := visibility == importer.StillPublic || visibility == importer.Withdrawn
		visibilities[visibility] = group(locale.T(string(visibility)), report.DryRun || isNotable)
	}
	worthALook := group(locale.T("import.needsLook"), true)
	items := slices.Clone(report.Items) // those with notes come first, so that no list is cut off before them
	slices.SortStableFunc(items, func(a, b importer.Item) int { return min(len(b.Notes), 1) - min(len(a.Notes), 1) })
	for _, item := range items {
		shown := view.ImportItem{Name: item.Name, ArticleID: item.ArticleID, Notes: briefNotes(item, locale)}
		into := visibilities[item.Visibility]
		outcome := outcomeName(report, item.Outcome, locale)
		isArticle := item.Kind == importer.PostItem || item.Kind == importer.PageItem
		switch {
		case into != nil:
			into.IsOpen = into.IsOpen || len(item.Notes) > 0
		case isArticle && len(item.Notes) > 0 && item.Outcome != importer.AlreadyThere:
			into, shown.Outcome = worthALook, outcome
		default:
			into = group(locale.T("import.group", "Kind", locale.T(string(item.Kind)), "Outcome", outcome), false)
		}
		if into.Count++; into.Count <= reportedItems {
			into.Items = append(into.Items, shown)
		}
	}
	return slices.DeleteFunc(groups, func(g *view.ImportGroup) bool { return g.Count == 0 })
}
