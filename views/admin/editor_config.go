package admin

import (
	"context"

	"example.com/redink/internal/i18n"
	"example.com/redink/views/ui"
)

// scriptMessages are the messages that the editor's script shows.
var scriptMessages = []string{
	"editor.address.link", "editor.address.video", "editor.count.character", "editor.count.characters",
	"editor.count.word", "editor.count.words", "editor.dismiss", "editor.done.discarded", "editor.done.published",
	"editor.done.retracted", "editor.done.scheduled", "editor.done.updated", "editor.done.view", "editor.empty",
	"editor.imagesLeftOut", "editor.keptMine", "editor.library.empty", "editor.library.noMatch", "editor.linkCopied",
	"editor.outdated", "editor.publishNow", "editor.recovered", "editor.removeTag", "editor.retry", "editor.schedule",
	"editor.state.failed", "editor.state.new", "editor.state.saved", "editor.state.saving", "editor.state.waiting",
	"editor.tooLarge", "editor.tookTheirs", "editor.trouble.away", "editor.trouble.conflict", "editor.trouble.kept",
	"editor.trouble.notKept", "editor.trouble.offline", "editor.trouble.signedOut", "editor.unknownVideo",
	"editor.unreachable", "editor.update", "editor.uploading", "editor.when.dated", "editor.when.later",
	"editor.when.now",
}

// config is the Config of static/js/editor/config.js.
func (e Editor) config(ctx context.Context) map[string]any {
	messages := make(map[string]string, len(scriptMessages))
	for _, key := range scriptMessages {
		messages[key] = i18n.T(ctx, key)
	}
	env := ui.EnvOf(ctx)
	return map[string]any{
		"base": env.Base.Prefix, "zone": env.Settings.Zone.String(), "now": e.Now.UnixMilli(),
		"isRefused": e.Problem != nil, "requestId": e.RequestID, "tags": e.Article.Tags, "strings": messages,
		"article": map[string]any{
			"id": e.Article.ID, "version": e.Article.Version, "draftVersion": e.DraftVersion, "outdated": e.Outdated,
			"status": int(e.Article.Status), "url": ui.Link(ctx, e.Article.Path()),
		},
	}
}
