package staticsite

import (
	"slices"
	"strings"

	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

// usedKeys are read, or switch on something that this blog does by itself. They are folded.
var usedKeys = foreign.Set(foldKey(`title	slug	author	authors	description	summary	excerpt	subtitle	lang	language	redink
	params	type	layout	sticky	pinned	pin	top	comments	comment	share	tags	tag	topics	categories	category	photos
	date	publishDate	pubDate	published	publishedAt	created	createdAt	lastmod	updated	updatedAt	lastModifiedAt	modified
	expiryDate	unpublishDate	url	permalink	aliases	alias	redirectFrom	abbrlink	id	draft	isDraft	wip	unpublished	publish
	dgPublish	status	visibility	private	hidden	hide	unlisted	public	visible	listed	access	password	headless	build
	ignorePublish	cover	image	featuredImage	featureImage	coverImage	coverImg	header	banner	indexImg	thumbnail	images
	math	mathjax	katex	useMath	mermaid	disableNunjucks	renderWithLiquid	<<`))

// unusedKeys names what the front matter says that was not carried over. A key that is empty or off says nothing.
func unusedKeys(front value) []source.Note {
	var names []string
	for key, field := range front.keys {
		if !usedKeys[key] && field.isEnabled() {
			names = append(names, field.name)
		}
	}
	if slices.Sort(names); len(names) == 0 {
		return nil
	}
	return []source.Note{
		source.Say("staticsite.unusedKeys", "Names", strings.Join(names[:min(len(names), maxNamesInNote)], ", ")),
	}
}
