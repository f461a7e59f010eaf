package staticsite

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/source"
)

// looseKeys join translations in Jekyll and Hexo. They could mean anything in a post that names no language.
var looseKeys = []string{"langRef", "ref", "translationID", "i18nLink", "pageID"}

// readLanguages adds the languages that have files of their own, such as hugo.en.toml, and finds their folders.
func (s *site) readLanguages(fsys fs.FS) error {
	dir := path.Join(s.root, "config/_default")
	files, _ := fs.ReadDir(fsys, dir) // most sites have no such folder
	languages := value{keys: map[string]value{}}
	for _, file := range files {
		extension := path.Ext(file.Name())
		kind, code, hasCode := strings.Cut(strings.TrimSuffix(file.Name(), extension), ".")
		if !hasCode || !slices.Contains(configTypes, extension) {
			continue
		}
		settings := value{keys: map[string]value{}}
		switch kind {
		case "languages", "hugo", "config":
			var err error
			if settings, err = readConfig(fsys, path.Join(dir, file.Name())); err != nil {
				return err
			}
		case "menu", "menus", "params": // these only show that the language exists
		default:
			continue
		}
		if known, isKnown := languages.keys[foldKey(code)]; isKnown {
			settings = settings.over(known)
		}
		languages.set(code, settings)
	}
	if len(languages.keys) > 0 {
		s.config = value{keys: map[string]value{"languages": s.config.get("languages").over(languages)}}.over(s.config)
	}
	s.languageDirs = languageDirs(s.root, s.config)
	return nil
}

// languageDirs holds the code of each language that has a content folder of its own, by that folder.
func languageDirs(root string, config value) map[string]string {
	dirs, languages := map[string]string{}, config.get("languages").keys
	for _, key := range slices.Sorted(maps.Keys(languages)) {
		if dir := languages[key].str("contentDir"); dir != "" {
			dirs[path.Join(root, dir)] = strings.ToLower(languages[key].name)
		}
	}
	for _, mount := range config.get("module/mounts").list {
		if code := mount.str("lang", "sites/matrix/languages"); code != "" && mount.str("target") == "content" {
			dirs[path.Join(root, mount.str("source"))] = strings.ToLower(code)
		}
	}
	return dirs
}

// holdsContent reports whether a file lies in the site's content folder, or in a language's beside it.
func (s *site) holdsContent(file string) bool {
	top, _, _ := strings.Cut(strings.TrimPrefix(file, s.root+"/"), "/")
	return within(file, s.content) || s.languageDirs[path.Join(s.root, top)] != ""
}

func (e *entry) folderLanguage() string {
	first, _, _ := strings.Cut(e.relative(), "/")
	dirs := e.site.languageDirs
	return cmp.Or(dirs[path.Join(e.site.content, first)], dirs[path.Join(e.site.root, first)])
}

// defaultLanguage is the code of the site's, or empty if it does not say.
func (s *site) defaultLanguage() string {
	if s.generator == hugo && len(s.config.get("languages").keys) > 0 {
		return cmp.Or(s.config.str("defaultContentLanguage"), "en")
	}
	return s.config.str("defaultContentLanguage", "defaultLang", "lang", "language", "languages", "locale", "languageCode")
}

// languageTag is the code itself, unless that is a name such as "cn" for a language that the configuration gives.
func (s *site) languageTag(code string) string {
	tag, _ := blog.ParseLanguage("", s.config.get("languages").keys[foldKey(code)].str("locale", "languageCode"))
	if own, _ := blog.ParseLanguage("", code); tag == "" || own != "" && blog.LanguageKey(own) == blog.LanguageKey(tag) {
		return code
	}
	return tag
}

// languagePrefix is the folder, if any, that Hugo put before the addresses of the post's language.
func (e *entry) languagePrefix() string {
	config, code := e.site.config, e.hugoLanguage()
	isUsual := strings.EqualFold(code, cmp.Or(config.str("defaultContentLanguage"), "en"))
	if e.site.generator != hugo || isUsual && !config.get("defaultContentLanguageInSubdir").isOn() {
		return ""
	}
	return strings.ToLower(code)
}

// pagePath is the post's place in its site, which its translations share.
func (e *entry) pagePath() string {
	folders := slices.DeleteFunc(e.folders(), func(folder string) bool {
		return e.site.generator != hugo && strings.EqualFold(folder, e.post.Lang)
	})
	return strings.ToLower(path.Join("/", path.Join(folders...), e.name))
}

// groupTranslations joins posts by a key of theirs, or else by their place, as Hugo does.
func (s *site) groupTranslations() {
	usual := s.languageTag(s.defaultLanguage())
	groups, hasSeveral := map[string][]*entry{}, false
	for _, e := range s.entries {
		keys := []string{"translationKey"}
		if e.post.Lang != "" && (s.generator != hugo || !s.isConfigured) {
			keys = append(keys, looseKeys...)
		}
		group := "path:" + e.pagePath()
		if e.post.Translation.Key = e.front.str(keys...); e.post.Translation.Key != "" {
			group = "key:" + e.post.Translation.Key
			e.use(keys...)
		}
		groups[group] = append(groups[group], e)
		hasSeveral = hasSeveral || e.languagePrefix() != "" && !e.isExported()
	}
	for group, members := range groups {
		isGroup := len(members) > 1 && (strings.HasPrefix(group, "key:") ||
			slices.ContainsFunc(members, func(e *entry) bool { return e.post.Lang != members[0].post.Lang }))
		for _, e := range members {
			post := &e.post
			if isGroup {
				post.Translation.Group = "static:" + s.root + "|" + group
			}
			if e.isExported() {
				post.Translation.IsDerived = e.front.get("redink/translation").isOn()
				continue
			}
			// The blog that takes them in may have another language than the site had.
			if isGroup || hasSeveral {
				post.Lang = cmp.Or(post.Lang, usual)
			}
			post.Translation.IsDerived = usual != "" && blog.LanguageKey(post.Lang) != blog.LanguageKey(usual)
		}
		markTranslatedPages(members)
		if isGroup {
			doubtSilentTranslations(members)
		}
	}
}

// markTranslatedPages leaves a page's plain address to the site's own language, and gives /about-en to a translation.
func markTranslatedPages(group []*entry) {
	for _, e := range group {
		post := &e.post
		sharesSlug := func(other *entry) bool { return !other.post.Translation.IsDerived && other.post.Slug == post.Slug }
		isDerivedPage := post.IsPage && post.Translation.IsDerived && post.Slug != "" && !e.isExported()
		if isDerivedPage && slices.ContainsFunc(group, sharesSlug) {
			post.Slug += "-" + blog.LanguageKey(post.Lang)
		}
	}
}

// moveLanguages leads the home and the feed of each language that has a public post to that language's here.
func (s *site) moveLanguages(moved map[string]string, feeds map[string]string) {
	byFolder := map[string]string{}
	for _, e := range s.entries {
		tag, _ := blog.ParseLanguage("", e.post.Lang) // one that cannot be read is not imported
		if tag == "" || !e.isListed() {
			continue
		}
		folder := e.languagePrefix()
		if s.generator != hugo && e.post.Translation.IsDerived {
			folder = e.post.Lang
		}
		// Front matter can give a post another language than its folder has, but not the folder.
		if s.generator != hugo || e.post.Lang == s.languageTag(e.hugoLanguage()) {
			byFolder[folder] = blog.LanguagePath(tag)
		}
	}
	for folder, target := range byFolder {
		if folder != "" {
			moved["/"+folder+"/"] = target
		} else if len(byFolder) == 1 || s.generator != hugo { // only Hugo is known to keep the others out of its main feed
			continue
		}
		for from, to := range feeds {
			moved[path.Join("/", folder, from)] = target + to
		}
	}
}

// badLanguage tells of a language that is left out.
func (e *entry) badLanguage() []source.Note {
	if _, err := blog.ParseLanguage("", e.post.Lang); err == nil || e.post.Translation.Group == "" {
		return nil
	}
	return []source.Note{source.Say("import.badLanguage", "Value", blog.Truncate(e.post.Lang, 40))}
}
