package admin

import (
	"example.com/redink/internal/i18n"
	"example.com/redink/internal/transfer/importer"
	view "example.com/redink/views/admin"
)

// reportedItems bounds each list on the page. The text of the report has them all.
const reportedItems = 300

// describeImport puts first what the author should look at, and folds the rest by kind and outcome.
func describeImport(report *importer.Report, locale *i18n.Locale) *view.ImportReport {
	if report == nil || len(report.Items) == 0 {
		return nil
	}
	page := &view.ImportReport{DryRun: report.DryRun}
	for _, outcome := range importer.Outcomes {
		page.Outcomes = append(page.Outcomes, locale.T(string(outcome)))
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
	groups := map[string]*view.ImportGroup{}
	for _, item := range report.Items {
		shown := view.ImportItem{Name: item.Name, ArticleID: item.ArticleID}
		for _, note := range item.Notes {
			shown.Notes = append(shown.Notes, note.In(locale))
		}
		isArticle := item.Kind == importer.PostItem || item.Kind == importer.PageItem
		needsLook := isArticle && len(item.Notes) > 0 && item.Outcome != importer.AlreadyThere
		title := locale.T("import.group", "Kind", locale.T(string(item.Kind)), "Outcome", locale.T(string(item.Outcome)))
		if needsLook {
			title = locale.T("import.needsLook")
		}
		group := groups[title]
		if group == nil {
			group = &view.ImportGroup{Title: title, IsOpen: needsLook}
			if groups[title] = group; needsLook {
				page.Groups = append([]*view.ImportGroup{group}, page.Groups...)
			} else {
				page.Groups = append(page.Groups, group)
			}
		}
		if needsLook {
			shown.Outcome = locale.T(string(item.Outcome))
		}
		if group.Count++; group.Count <= reportedItems {
			group.Items = append(group.Items, shown)
		}
	}
	return page
}
