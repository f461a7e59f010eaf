package staticsite

import (
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

var (
	privateTerms = foreign.Set("private members-only 私密 非公開")
	hidingTags   = foreign.Set("hide hidden draft members member")
	// neverTrue is a condition that holds only on the author's own machine, if at all.
	neverTrue = regexp.MustCompile(`^(?:if (?:false|nil)|unless true)$|environment *(?:== *.dev|!= *.prod)|` +
		`^unless .*environment *== *.prod`)
	// siteLocks are the files in which tools that lock a site after it is built leave a mark.
	siteLocks = map[string]*regexp.Regexp{
		"package.json": regexp.MustCompile(`staticrypt|pagecrypt`), ".staticrypt.json": regexp.MustCompile(`salt`),
		".htaccess": regexp.MustCompile(`(?im)^\s*AuthType`), "_headers": regexp.MustCompile(`(?i)Basic-Auth`),
		"netlify.toml": regexp.MustCompile(`(?i)Basic-Auth`),
	}
)

// lockKeys are those of a table's keys that sound like a lock.
func lockKeys(table value) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(table.keys)), func(key string) bool {
		return !foreign.NamesALock(strings.TrimPrefix(key, "is"))
	})
}

func (v value) isEnabled() bool {
	return v.isOn() || len(v.list) > 0 || len(v.keys) > 0 && !v.get("enable", "enabled").isOff()
}

// lockIn names the key of front matter that locks a post, if one does.
func lockIn(front value) string {
	for _, key := range lockKeys(front) {
		if front.keys[key].isEnabled() {
			return key
		}
	}
	if layout := front.str("layout"); foreign.NamesALock(layout) {
		return layout
	}
	return ""
}

// isLock reports whether a shortcode or a Liquid tag may have kept text from readers.
func (t token) isLock() bool {
	args := t.arguments()
	switch t.name {
	case "":
		return false
	case "include", "include_cached", "partial":
		return foreign.NamesALock(args.get("", 0))
	case "if", "unless":
		return neverTrue.MatchString(t.name + " " + t.args)
	}
	isPassword := func(arg string) bool {
		return strings.HasPrefix(arg, "password=") || strings.HasPrefix(arg, "password:")
	}
	return hidingTags[strings.ToLower(t.name)] || foreign.NamesALock(t.name) ||
		args.named["password"] != "" || slices.ContainsFunc(args.list, isPassword)
}

// lockAmongTags names the first such tag of a text that is taken as it was typed.
func (e *entry) lockAmongTags(body string) string {
	if !foreign.HoldsAny(body, "{{", "{%") {
		return ""
	}
	c := e.converter()
	c.convert(body)
	return c.lock
}

// readLocks learns what the configuration locks, as hexo-blog-encrypt does with the tags under "encrypt".
func (s *site) readLocks() {
	s.lockedNames = map[string]bool{}
	settings := s.config.over(s.config.get("params"))
	for _, key := range lockKeys(settings) {
		lock := settings.keys[key]
		if lock.isEnabled() && (lock.str("password") != "" || strings.Contains(key, "passw")) {
			s.sitePassword = key
		}
		// Not every plugin heeds "enable: false", so a list counts either way.
		for _, list := range []string{"tags", "tag", "categories", "category", "posts", "blogs"} {
			s.addLockedNames(lock.get(list))
		}
		s.addLockedNames(value{list: lock.list})
	}
}

// addLockedNames takes names however they are listed: bare, each in a table with its password, or as keys.
func (s *site) addLockedNames(names value) {
	for _, item := range append(slices.Clone(names.list), names) {
		name := item.str("name", "title", "tag", "category")
		for key := range item.keys {
			s.lockedNames[key] = s.lockedNames[key] || name == ""
		}
		s.lockedNames[foldKey(name+item.text)] = true
	}
	delete(s.lockedNames, "")
}

// lockedTerm is the tag, category or title by which the post was locked, if any.
func (e *entry) lockedTerm() string {
	for _, term := range e.post.Tags {
		if e.site.lockedNames[foldKey(term)] || privateTerms[strings.ToLower(term)] {
			return term
		}
	}
	if e.site.lockedNames[foldKey(e.post.Title)] {
		return e.post.Title
	}
	return ""
}

// warnOfLocks tells of a lock whose reach cannot be known.
func (s *site) warnOfLocks(fsys fs.FS, sink source.Sink) {
	if s.sitePassword != "" && !s.hasLockedPost {
		sink.Warn(source.Say("staticsite.siteLock", "Name", s.sitePassword))
	}
	for _, name := range slices.Sorted(maps.Keys(siteLocks)) {
		for _, dir := range []string{".", "static", "source"} {
			file := path.Join(s.root, dir, name)
			if text, _ := readText(fsys, file); siteLocks[name].MatchString(text) { // most sites have no such file
				sink.Warn(source.Say("staticsite.siteLock", "Name", file))
			}
		}
	}
}
