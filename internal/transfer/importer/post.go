package importer

import (
	"encoding/json"
	"slices"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/transfer/source"
	"example.com/redink/store"
)

// post imports one post with its comments and old addresses.
func (r *run) post(next incoming) error {
	defer r.advance(1)
	post := next.Post
	item := Item{Kind: PostItem, Name: nameOf(post), Notes: post.Notes}
	if post.IsPage {
		item.Kind = PageItem
	}
	joining, err := r.importPost(post, next.references, &item)
	if isAboutTheItem(err) {
		item.Outcome, item.Notes, err = Skipped, []source.Note{noteOf(err)}, nil
	}
	if err != nil {
		return err
	}
	if joining != nil {
		joining.item, r.members = len(r.report.Items), append(r.members, joining)
	}
	r.report.add(item)
	if item.Outcome == Skipped && item.ArticleID == 0 {
		r.report.count(CommentItem, Skipped, len(post.Comments))
		return nil
	}
	return r.importComments(post, item)
}

// nameOf falls back on the post's file, with its slug where that tells more.
func nameOf(post source.Post) string {
	switch {
	case post.Title != "":
		return post.Title
	case strings.Contains(post.File, post.Slug):
		return post.File
	}
	return post.Slug + " (" + post.File + ")"
}

// importPost returns a member if the post is, or has been, in a group of translations.
func (r *run) importPost(post source.Post, references markup.References, item *Item) (*member, error) {
	if r.seen[post.Key] {
		return nil, blog.Refusal("import.twice")
	}
	r.seen[post.Key] = true
	if post.Status == blog.Published && r.survey.withheld[post.Key] {
		post.Status, item.Notes = blog.Draft, slices.Insert(item.Notes, 0, source.Say("import.withheldElsewhere"))
	}
	if restricted, found := r.survey.restricted[post.Key]; found && !post.Access.IsRestricted() {
		post.Access, post.Password = restricted.Access, restricted.Password
	}
	record, err := r.findRecord(post)
	if err == nil {
		record, err = r.followMove(&post, record)
	}
	if err != nil {
		return nil, err
	}
	if record.ArticleID == 0 {
		item.Outcome = Imported
		saved, err := r.save(post, references, nil, item)
		if err != nil {
			return nil, err
		}
		return r.meet(post, saved, false), nil
	}
	earlier, err := r.Publish.Imported(r.ctx, record)
	if blog.IsKind(err, blog.Missing) {
		return nil, blog.Refusal("import.purgedSince")
	} else if err != nil {
		return nil, err
	}
	item.ArticleID, item.Outcome = record.ArticleID, AlreadyThere
	isOwn := record.Digest == "" && record.Version == 0 // it was exported from this very blog
	if !isOwn {
		if err = r.importAgain(post, references, earlier, item); err == nil && item.Outcome != Changed {
			err = r.refile(post, earlier, item)
		}
	}
	return r.meet(post, earlier.Article.Article, isOwn), err
}

func (r *run) importAgain(post source.Post, references markup.References, earlier publish.Imported, item *Item) error {
	record := earlier.Record
	isNarrower := post.Access.IsRestricted() && !earlier.Article.Access.IsRestricted()
	isExposed := (post.Status != blog.Published || isNarrower) && earlier.Article.Status.IsOut()
	isKept := earlier.IsEdited || isExposed && earlier.WasWithheld
	switch {
	case isAsRecorded(post, record) && (record.MissingFiles == 0 || isKept):
	case isKept && isExposed:
		item.Outcome, item.Visibility, item.Notes = Skipped, StillPublic, []source.Note{source.Say("import.stillPublic")}
	case isKept:
		item.Outcome, item.Notes = Skipped, []source.Note{source.Say("import.editedSince")}
	default:
		item.Outcome = Changed
		_, err := r.save(post, references, &earlier, item)
		return err
	}
	return nil
}

// statusFor never publishes what the author has kept back here.
func (r *run) statusFor(post source.Post, earlier *publish.Imported) blog.Status {
	switch {
	case earlier != nil && earlier.Article.Status == blog.Trashed:
		return blog.Trashed
	case earlier != nil && earlier.Article.Status.IsOut():
		return post.Status
	case r.Drafts, earlier != nil && !earlier.WasWithheld:
		return blog.Draft
	}
	return post.Status
}

// findRecord also knows a post that this blog exported, by its feed id.
func (r *run) findRecord(post source.Post) (store.ImportRecord, error) {
	record, err := r.Store.ImportRecord(r.ctx, post.Key)
	if err != nil || record.ArticleID != 0 || !post.IsExported() {
		return record, err
	}
	record.ArticleID = r.guids[post.GUID]
	return record, err
}

// postDigest leaves out what can differ between two exports of an unchanged post.
func postDigest(post source.Post) string {
	post.File, post.Comments, post.Notes = "", nil, nil
	encoded, _ := json.Marshal(post) // a post holds only strings, switches and times
	return blog.Digest(string(encoded))
}

// isAsRecorded also knows a post whose language an earlier import did not learn.
func isAsRecorded(post source.Post, record store.ImportRecord) bool {
	silent := post
	silent.Lang = ""
	return record.Digest == postDigest(post) || post.Lang != "" && record.Digest == postDigest(silent)
}

func (r *run) save(
	post source.Post, references markup.References, earlier *publish.Imported, item *Item,
) (blog.Article, error) {
	record := store.ImportRecord{Key: post.Key, Digest: postDigest(post), Withheld: post.Status != blog.Published}
	asRead := incoming{post, references}
	links, err := r.relink(&post, references)
	if err != nil {
		return blog.Article{}, err
	}
	if links.isEarly {
		record.Digest, r.early = unfinished, append(r.early, asRead)
	}
	if r.breaksLines && post.Format == blog.Markdown && !post.IsExported() && !markup.SetsBreaks(post.Text) {
		post.Text = markup.JoinLines + post.Text
	}
	record.MissingFiles, item.Notes = len(links.missing), slices.Concat(item.Notes, links.notes())
	if earlier != nil && record.Digest == earlier.Record.Digest && record.MissingFiles >= earlier.Record.MissingFiles {
		item.Outcome = AlreadyThere
		return earlier.Article.Article, nil
	}
	if post.Status = r.statusFor(post, earlier); post.Status == blog.Draft && !record.Withheld {
		why := "import.draftHere"
		if r.Drafts {
			why = "import.draftAsAsked"
		}
		item.Notes = slices.Insert(item.Notes, 0, source.Say(why))
	}
	if post.Published.IsZero() && !record.Withheld && (earlier == nil || earlier.Article.IssueTime.IsZero()) {
		item.Notes = append(item.Notes, source.Say("import.noDate"))
	}
	in, cut := inputOf(post)
	origin := publish.Origin{
		Record: record, Earlier: earlier, GUID: r.guidFor(post), Created: post.Created, Modified: post.Modified,
	}
	for _, rawURL := range post.OldURLs {
		if path := blog.OldPath(rawURL); path != "" {
			origin.OldPaths = append(origin.OldPaths, path)
		}
	}
	saved, err := r.Publish.Import(r.ctx, in, origin, r.DryRun)
	if err == nil {
		r.guids[saved.GUID], item.Visibility = saved.ID, visibilityOf(saved.Article, earlier)
	}
	item.ArticleID, item.Notes = saved.ID, append(item.Notes, cut...)
	if lost := notableRemovals(saved.Removed); lost != "" {
		item.Notes = append(item.Notes, source.Say("import.removed", "Names", lost))
	}
	for _, problem := range saved.Problems[:min(len(saved.Problems), mostProblems)] {
		item.Notes = append(item.Notes, source.Say("import.problem", "Text", blog.Truncate(problem.Source, 60)))
	}
	if err != nil || earlier != nil {
		return saved.Article, err
	}
	return saved.Article, r.noteTakenAddress(post, saved.Article, origin.OldPaths, item)
}

const mostProblems = 5

// guidFor is the post's id in feeds, or empty if it needs a new one.
func (r *run) guidFor(post source.Post) string {
	original := blog.CleanLine(post.GUID)
	guid := blog.ImportedGUID(original)
	switch {
	case r.guids[guid] != 0 || r.guids[original] != 0:
		return "" // Posts that were copied in WordPress share one, and a feed reader would show only one of them.
	case post.IsExported():
		return original // Redink has served it as it is.
	}
	return guid
}

func visibilityOf(saved blog.Article, earlier *publish.Imported) Visibility {
	status, before, wasRestricted := saved.Status, blog.Draft, false
	if earlier != nil {
		before, wasRestricted = earlier.Article.Status, earlier.Article.Access.IsRestricted()
	}
	switch {
	case status == blog.Draft && before.IsOut():
		return Withdrawn
	case status == blog.Draft:
		return Draft
	case status == blog.Trashed, status == before && saved.Access.IsRestricted() == wasRestricted:
		return ""
	case saved.Access.IsRestricted():
		return Restricted
	case status == blog.Scheduled:
		return Scheduled
	}
	return Public
}

// notableRemovals leaves out classes, styles and other attributes, of which every old post is full.
func notableRemovals(removals []markup.Removal) string {
	var names []string
	for _, removal := range removals {
		if removal.Kind != markup.RemovedAttribute && removal.Kind != markup.RemovedStyle {
			names = append(names, removal.Name)
		}
	}
	return strings.Join(names, ", ")
}
