package staticsite

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

var (
	draftStatuses   = foreign.Set("draft pending unpublished trash wip")
	privateStatuses = foreign.Set("private hidden unlisted protected encrypted members paid")
	openAudiences   = foreign.Set("public everyone all free open visible show true")
	privateFolders  = foreign.Set(`draft drafts _drafts private protected encrypted unpublished trash
		草稿 下書き 私密 非公開`)
	jekyllPostName = regexp.MustCompile(`^\d{2,4}-\d\d?-\d\d?-`)
)

// setStatus publishes a post only if nothing suggests that the old site kept it from readers.
func (e *entry) setStatus() error {
	fronts := e.cascaded()
	var expiry time.Time
	for _, front := range fronts {
		for _, key := range e.site.keysOfDate("expiryDate", "unpublishDate") {
			date, err := parseDate(e.file, front.get(key, "params/"+key), e.site.zone)
			if err != nil {
				return err
			}
			if expiry.IsZero() || !date.IsZero() && date.Before(expiry) {
				expiry = date
			}
		}
		e.postpone(front)
	}
	why := e.reasonToWithhold(fronts)
	switch {
	case why.Message != "":
		e.withhold(why)
	case expiry.IsZero():
		e.post.Status = blog.Published
	case expiry.Before(time.Now()):
		e.withhold(source.Say("staticsite.expired"))
	default:
		e.post.Status, e.post.Notes = blog.Published, []source.Note{source.Say("staticsite.expires")}
	}
	return nil
}

func (e *entry) withhold(why source.Note) {
	e.post.Status, e.post.Notes = blog.Draft, []source.Note{why}
}

// keysOfDate are the names of one of Hugo's dates: its own, its aliases, and any that the configuration adds.
func (s *site) keysOfDate(name string, aliases ...string) []string {
	return slices.Concat([]string{name}, aliases, s.config.get("frontmatter/"+name).texts())
}

// postpone follows Hugo, which holds a post back until a date under any of these names.
func (e *entry) postpone(front value) {
	for _, key := range e.site.keysOfDate("publishDate", "pubDate", "published") {
		date, _ := parseDate(e.file, front.get(key, "params/"+key), e.site.zone) // "published" is more often a switch
		if date.After(time.Now()) && date.After(e.post.Published) {
			e.post.Published = date.UTC()
		}
	}
}

// reasonToWithhold has no message for a post that anyone could read.
func (e *entry) reasonToWithhold(fronts []value) source.Note {
	for i, front := range fronts {
		if why := e.reasonIn(front); why.Message != "" && i == 0 {
			return why
		} else if why.Message != "" {
			return source.Say("staticsite.cascade")
		}
	}
	folder, term, unread := e.privateFolder(), e.lockedTerm(), unreadOwnKey(e.front)
	switch ofService := e.reasonOfService(); {
	case unread != "":
		return source.Say("staticsite.unreadOwnKey", "Name", unread)
	case e.isRestrictedElsewhere():
		return source.Say("staticsite.cascade")
	case e.post.Password != "" && !e.post.Access.IsRestricted():
		return source.Say("staticsite.password")
	case e.isExported():
		if folder != "" { // a pull leaves the file of a draft where it was, even once that is published
			e.post.Doubt = source.Say("staticsite.privateFolder", "Name", folder)
		}
	case ofService.Message != "":
		return ofService
	case e.isIn("_drafts"):
		return source.Say("import.wasDraft")
	case term != "":
		e.site.hasLockedPost = true
		return source.Say("staticsite.locked", "Name", term)
	case e.isIn("_posts") && e.site.needsDatedNames && !jekyllPostName.MatchString(path.Base(e.file)):
		return source.Say("staticsite.undated")
	case e.isLeftOut():
		return source.Say("staticsite.unbuilt")
	case folder != "":
		return source.Say("staticsite.privateFolder", "Name", folder)
	case e.isGuess():
		return source.Say("staticsite.unrecognised")
	}
	return source.Note{}
}

// reasonIn looks at every key that has a say, since one that allows does not undo one that forbids.
func (e *entry) reasonIn(front value) source.Note {
	says := func(test func(value) bool, keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return test(front.get(key)) })
	}
	among := func(words map[string]bool) func(value) bool {
		return func(v value) bool { return words[strings.ToLower(v.text)] }
	}
	isNarrow := func(v value) bool {
		return slices.ContainsFunc(v.texts(), func(who string) bool { return !openAudiences[strings.ToLower(who)] })
	}
	ownSwitch := cmp.Or(e.site.config.str("hidePosts/filter"), "hidden") // that of hexo-hide-posts
	isDraftOnlyToHugo := e.post.Access.IsRestricted() && front.get("redink/published").isOn()
	switch lock := lockIn(front); {
	case front.get("redink/trashed").isOn() && front.get("draft").isOn():
		return source.Say("staticsite.trashed")
	case front.str("password") != "":
		e.site.hasLockedPost = true
		return source.Say("staticsite.password")
	case front.get("draft").isOn() && !isDraftOnlyToHugo, says(value.isOn, "isDraft", "wip", "unpublished"),
		says(value.isOff, "published", "publish", "dgPublish"),
		says(among(draftStatuses), "status", "visibility", "layout"):
		return source.Say("import.wasDraft")
	case says(value.isOn, "private", "hidden", "hide", "unlisted", "eleventyExcludeFromCollections", ownSwitch),
		says(value.isOff, "public", "visible", "listed"), says(isNarrow, "visibility", "access"),
		says(among(privateStatuses), "status", "layout", "type"), !e.post.IsPage && isNever(front.get("build/list")):
		return source.Say("staticsite.private")
	case lock != "":
		e.site.hasLockedPost = true
		return source.Say("staticsite.locked", "Name", lock)
	case !e.isInSite() && front.get("share").isOff(): // to a theme it means only "no buttons for sharing"
		return source.Say("staticsite.private")
	case isUnbuilt(front):
		return source.Say("staticsite.unbuilt")
	}
	return source.Note{}
}

func isNever(option value) bool { return option.isOff() || strings.EqualFold(option.text, "never") }

func isUnbuilt(front value) bool {
	render := front.get("build/render")
	return front.get("headless").isOn() || strings.EqualFold(front.str("permalink"), "false") ||
		isNever(render) || strings.EqualFold(render.text, "link")
}

func (e *entry) privateFolder() string {
	dir := path.Dir(e.file)
	if e.isBundle() {
		dir = path.Dir(dir)
	}
	for folder := range strings.SplitSeq(dir, "/") {
		if privateFolders[strings.ToLower(folder)] {
			return folder
		}
	}
	return ""
}

// isGuess reports whether nothing shows that the file was ever a post: neither a generator around it, nor its own head.
func (e *entry) isGuess() bool {
	day, _ := e.nameParts()
	isDescribed := e.hasFront && day+e.front.str("title")+e.front.str(dateKeys...) != ""
	return !isDescribed && !e.isInSite()
}

// isInSite reports whether a generator that is known here built the file.
func (e *entry) isInSite() bool { return e.site.isConfigured || e.inPosts() }

// isLeftOut reports whether the generator made no page of the file, because of its name or where it lies.
func (e *entry) isLeftOut() bool {
	if strings.IndexAny(path.Base(e.file), "#~") == 0 { // an editor's copy
		return true
	}
	if e.site.generator == hugo {
		return e.isLeftOutByHugo()
	} else if !e.site.generator.hasTags() {
		return false
	}
	config, file := e.site.config, e.relative()
	for part := range strings.SplitSeq(file, "/") {
		if strings.HasPrefix(part, "_") && part != "_posts" && part != "_pages" &&
			!config.get("collections/"+part+"/output").isOn() && !slices.Contains(config.get("include").texts(), part) {
			return true
		}
	}
	if e.site.generator == jekyll {
		return slices.ContainsFunc(config.get("exclude").texts(), func(pattern string) bool {
			return isExcluded(file, pattern)
		})
	}
	patterns := slices.Concat(config.get("exclude").texts(), config.get("ignore").texts(),
		config.get("skipRender").texts())
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return isUnder(file, pattern) || isUnder("source/"+file, pattern)
	})
}
