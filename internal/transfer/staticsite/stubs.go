package staticsite

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

// mostStubBytes is as much as a list template says around its loop.
const mostStubBytes = 200

var (
	listLoop     = regexp.MustCompile(`(?s)\{%-?\s*for \w+ in \(?(?:site|paginator)\b.*endfor\s*-?%\}`)
	templateCode = regexp.MustCompile(`(?s)\{%.*?%\}|\{\{.*?\}\}`)
	listInclude  = regexp.MustCompile(`\{%-?\s*(?:for\b|include\S* +\S*(?:archive|tag|categor|post-?list|search))`)
	termFolders  = foreign.Set("tag tags category categories")
	// ownLists are this blog's pages, by a word in the name or the layout of the stub that they take over from.
	ownLists = [][2]string{{"archive", "/archive"}, {"tag", "/tags"}, {"categor", "/tags"}, {"search", "/search"}}
)

// isStub reports whether a text is no more than the place for a list that the theme or a loop made.
func isStub(body string) bool {
	if !strings.Contains(body, "{%") || !listInclude.MatchString(body) {
		return strings.TrimSpace(body) == ""
	}
	words := foreign.Plain(templateCode.ReplaceAllString(listLoop.ReplaceAllString(body, ""), ""))
	return len(words) < mostStubBytes
}

func (e *entry) standsForAList() bool {
	return e.isStub && e.post.IsPage && e.site.whole && e.post.Cover == "" && !e.isExported()
}

// redirectStub leads a stub's address to the page that has its job here. Tags holds the slugs of those that are public.
func (e *entry) redirectStub(sink source.Sink, tags map[string]bool) {
	sink.Skip(e.file, source.Say("staticsite.skipStub"))
	if e.post.Status != blog.Published {
		return
	}
	target, words := "/", strings.ToLower(e.relative()+" "+e.front.str("layout")+" "+e.front.str("type"))
	if at := slices.IndexFunc(ownLists, func(list [2]string) bool { return strings.Contains(words, list[0]) }); at >= 0 {
		target = ownLists[at][1]
	}
	term := e.front.str("tag", "category", "taxonomy")
	if slices.ContainsFunc(e.folders(), func(folder string) bool { return termFolders[strings.Trim(folder, "_")] }) {
		term = cmp.Or(term, e.name)
	}
	if term != "" && tags[blog.TagSlug(term)] {
		target = blog.TagPath(term)
	}
	for _, rawURL := range e.post.OldURLs {
		sink.Redirect(rawURL, target)
	}
}
