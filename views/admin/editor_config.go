package admin

import (
	"context"
	"strings"
	"time"

	"example.com/redink/internal/platform/i18n"
	"example.com/redink/views/ui"
)

// scriptMessages are the messages that the editor's script shows.
var scriptMessages = []string{
	"editor.address.link", "editor.address.card", "editor.address.embed", "editor.address.invalid", "editor.beginRich",
	"editor.body", "editor.buttonHint", "editor.captionHint", "editor.titleHint", "editor.check.diagram",
	"editor.diagram.broken", "editor.diagram.hint", "editor.formula.hint", "editor.find.count", "editor.find.none",
	"editor.keepLinked", "editor.library", "editor.library.file", "editor.noteMark", "editor.notesLeftOut",
	"editor.pastedAsText", "editor.task.done", "editor.tool.contents", "editor.check.button",
	"editor.find.replaced", "editor.notPlain", "editor.pastedWithout", "editor.uploadFirst",
	"editor.check.failed", "editor.check.merged", "editor.check.upload",
	"editor.copies.filed", "editor.copies.more", "editor.copies.notFiled", "editor.copies.open",
	"editor.count.character", "editor.count.characters", "editor.count.word", "editor.count.words", "editor.date",
	"editor.date.incomplete", "editor.date.skipped", "editor.dismiss", "editor.done.discarded",
	"editor.done.published", "editor.done.retracted", "editor.done.scheduled", "editor.done.updated",
	"editor.done.view", "editor.done.withdrawn", "editor.empty", "editor.failed.choose", "editor.failed.discard",
	"editor.failed.preview", "editor.failed.publish", "editor.failed.retract", "editor.failed.share",
	"editor.failed.trash", "editor.failed.unshare", "editor.failed.update", "editor.imagesLeftOut", "editor.keptMine",
	"editor.library.empty", "editor.library.noMatch", "editor.linkCopied", "editor.merged", "editor.outdated",
	"editor.publishNow", "editor.ready", "editor.recovered", "editor.removeTag", "editor.retry", "editor.revisions",
	"editor.schedule", "editor.state.failed", "editor.state.new", "editor.state.saved", "editor.state.saving",
	"editor.state.undone", "editor.state.edited", "editor.tooLarge", "editor.tookTheirs", "editor.trouble.away",
	"editor.trouble.conflict", "editor.trouble.kept", "editor.trouble.notKept", "editor.trouble.offline",
	"editor.trouble.signedOut", "editor.unreachable", "editor.update", "editor.uploading",
	"editor.when.dated", "editor.when.later", "editor.when.now", "editor.when.oldTime", "editor.when.publishes",
	"editor.when.withdraws", "editor.withdraw", "editor.withdrawing", "editor.publishingEarly", "editor.updating",
	"editor.sending.both", "editor.sending.bothLater", "editor.sending.bothOne", "editor.sending.bothOneLater",
	"editor.sending.publish",
	"editor.sending.publishLater", "editor.sending.send", "editor.sending.sendLater", "editor.sending.weekly",
	"editor.sending.onlyHint", "editor.sending.nobody",
	"editor.sending.choseOther", "editor.sending.hadOther", "editor.sending.awaitOther",
	"editor.sending.clipped", "editor.sending.queued", "editor.sending.scheduled", "editor.sending.follow",
	"editor.sending.cancel",
	"editor.sending.cancelled", "editor.sending.tooLate", "editor.sending.notSent", "editor.sending.already",
	"editor.sending.unknown", "editor.sending.onlyPreview", "editor.sending.follows", "editor.check.noMembers",
	"editor.check.password",
	"editor.check.divider", "editor.place.preview", "editor.place.subscribe",
	"editor.found.draft", "editor.found.scheduled", "editor.found.untitled", "editor.type.page",
	"editor.breaking.hint", "editor.breaking.line", "editor.breaking.unknown",
	"editor.failed.mark", "editor.failed.translate", "editor.translations.marked", "editor.translations.noMatch",
}

// config is the Config of editor/src/page/config.js.
func (e Editor) config(ctx context.Context) map[string]any {
	messages := make(map[string]string, len(scriptMessages))
	for _, key := range scriptMessages {
		messages[key] = i18n.T(ctx, key, "Date", "{date}", "Zone", e.Date.Zone.String(), "Number", "{number}", "Size",
			"{size}")
	}
	for _, kind := range callouts {
		messages["editor.callout."+strings.TrimPrefix(kind.value, "rd-")] = i18n.T(ctx, kind.label)
	}
	return map[string]any{
		"styleNonce": e.StyleNonce, "keys": shortcuts(), "blogTitle": ui.EnvOf(ctx).Settings.Title,
		"base": ui.EnvOf(ctx).Base.Prefix, "zone": e.Date.Zone.String(), "now": e.Now.UnixMilli(),
		"isRefused": e.Problem != nil, "requestId": e.RequestID, "tags": e.Article.Tags, "strings": messages,
		"issueTime": momentOrNil(e.Article.IssueTime), "hasNewsletter": ui.EnvOf(ctx).HasNewsletter(),
		"article": map[string]any{
			"id": e.Article.ID, "version": e.Article.Version, "draftVersion": e.EditsVersion, "outdated": e.Outdated,
			"status": int(e.Article.Status), "url": ui.Link(ctx, e.Article.Path()),
			"liveIssueTime": momentOrNil(e.LiveIssueTime),
		},
	}
}

func momentOrNil(moment time.Time) *time.Time {
	if moment.IsZero() {
		return nil
	}
	return &moment
}
