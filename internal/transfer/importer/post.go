package importer

import (
	"encoding/json"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/markup"
	"example.com/redink/internal/publish"
	"example.com/redink/internal/transfer/source"
	"example.com/redink/store"
)

// Post imports one post with its comments and old addresses.
func (r *run) Post(post source.Post) error {
	defer r.advance(1)
	item := Item{Kind: PostItem, Name: post.Title, Notes: post.Notes}
	if item.Name == "" {
		item.Name = strings.TrimSpace(post.File + " " + post.Slug)
	}
	if post.IsPage {
		item.Kind = PageItem
	}
	err := r.importPost(post, &item)
	if isAboutTheItem(err) {
		item.Outcome, item.Notes, err = Skipped, []source.Note{noteOf(err)}, nil
	}
	if err != nil {
		return err
	}
	r.report.add(item)
	if item.Outcome == Skipped && item.ArticleID == 0 {
		r.report.count(CommentItem, Skipped, len(post.Comments))
		return nil
	}
	return r.importComments(post, item)
}

func (r *run) importPost(post source.Post, item *Item) error {
	if r.seen[post.Key] {
		return blog.Refusal("import.twice")
	}
	r.seen[post.Key] = true
	record, err := r.findRecord(post)
	if err != nil {
		return err
	}
	digest := postDigest(post)
	if record.ArticleID == 0 {
		item.Outcome = Imported
		return r.save(post, record, item)
	}
	working, err := r.Store.WorkingCopy(r.ctx, record.ArticleID)
	if blog.IsKind(err, blog.Missing) {
		return blog.Refusal("import.purgedSince")
	} else if err != nil {
		return err
	}
	item.ArticleID, item.Outcome = working.ID, AlreadyThere
	isUntouched := working.Version == record.Version && working.DraftVersion == ""
	switch {
	case record.Digest == "" && record.Version == 0: // it was exported from this very blog
	case record.Digest == digest && (record.MissingFiles == 0 || !isUntouched):
	case !isUntouched:
		item.Outcome, item.Notes = Skipped, []source.Note{source.Say("import.editedSince")}
	default:
		item.Outcome = Changed
		return r.save(post, record, item)
	}
	return nil
}

// findRecord also knows a post that this blog exported, by its feed id.
func (r *run) findRecord(post source.Post) (store.ImportRecord, error) {
	record, err := r.Store.ImportRecord(r.ctx, post.Key)
	if err != nil || record.ArticleID != 0 || post.GUID == "" || post.Key != "guid:"+post.GUID {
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

func (r *run) save(post source.Post, earlier store.ImportRecord, item *Item) error {
	record := store.ImportRecord{Key: post.Key, ArticleID: earlier.ArticleID, Digest: postDigest(post), Version: earlier.Version}
	missing, err := r.relink(&post)
	if err != nil {
		return err
	}
	record.MissingFiles, item.Notes = len(missing), append(item.Notes, missing...)
	if record.Digest == earlier.Digest && record.MissingFiles >= earlier.MissingFiles {
		item.Outcome = AlreadyThere
		return nil
	}
	in, cut := inputOf(post)
	origin := publish.Origin{Record: record, GUID: post.GUID, Created: post.Created, Modified: post.Modified}
	for _, address := range post.OldAddresses {
		if path := blog.OldPath(address); path != "" {
			origin.OldPaths = append(origin.OldPaths, path)
		}
	}
	// Posts that were copied in WordPress share a feed id, and a feed reader would show only one of them.
	if r.guids[blog.CleanLine(post.GUID)] != 0 {
		origin.GUID = ""
	}
	saved, err := r.Publish.Import(r.ctx, in, origin, r.DryRun)
	if err == nil {
		r.guids[saved.GUID] = saved.ID
	}
	item.ArticleID, item.Notes = saved.ID, append(item.Notes, cut...)
	if lost := notableRemovals(saved.Removed); lost != "" {
		item.Notes = append(item.Notes, source.Say("import.removed", "Names", lost))
	}
	return err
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

// inputOf fits a post's lesser fields to the limits, and says so, rather than lose the post over one of them.
func inputOf(post source.Post) (in publish.Input, notes []source.Note) {
	fit := func(field, value string, limit int) *string {
		if value = blog.CleanLine(value); blog.CheckLength(field, value, limit) != nil {
			notes = append(notes, source.Say("import.shortened", "Field", field, "Limit", limit, "Text", value))
			value = string([]rune(value)[:limit])
		}
		return &value
	}
	tags := []string{}
	for _, tag := range post.Tags[:min(len(post.Tags), blog.MaxTags)] {
		tags = append(tags, *fit("tags", tag, blog.MaxTag))
	}
	if len(post.Tags) > blog.MaxTags {
		notes = append(notes, source.Say("import.tagsLeftOut", "Limit", blog.MaxTags, "Names", strings.Join(post.Tags[blog.MaxTags:], ", ")))
	}
	in = publish.Input{
		Title: fit("title", post.Title, blog.MaxTitle), Slug: fit("slug", post.Slug, blog.MaxSlug),
		Description: fit("description", post.Description, blog.MaxDescription), Content: &post.Text, Format: &post.Format,
		Tags: &tags, Status: &post.Status, IsPage: &post.IsPage, Pinned: &post.Pinned,
		AllowComment: &post.AllowComment, AllowShare: &post.AllowShare, IssueTime: &post.Published,
	}
	if post.Author != "" {
		in.Author = fit("author", post.Author, blog.MaxName)
	}
	if _, err := blog.ParseAddress("cover", post.Cover); err == nil {
		in.Cover = &post.Cover
	}
	if _, err := blog.ParseLanguage("lang", post.Lang); err == nil {
		in.Lang = &post.Lang
	}
	return in, notes
}
