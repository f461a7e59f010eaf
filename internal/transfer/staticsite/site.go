package staticsite

import (
	"cmp"
	"io/fs"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/gobwas/glob"
	"github.com/osteele/liquid"
)

type generator int

const (
	unknown generator = iota
	hugo
	jekyll
	hexo
	zenn
	qiita
)

// hasTags reports whether the generator gives braces a meaning.
func (g generator) hasTags() bool { return g != zenn && g != qiita }

// site is a set of files that one generator built together.
type site struct {
	generator    generator
	files        fs.FS
	root         string
	content      string // the folder that addresses start from
	whole        bool   // it has a generator's folders, rather than being a loose folder of posts
	hasSections  bool   // its posts are in folders, so what lies at the top is a page
	config       value
	packages     string            // its package.json, which names Hexo's renderer
	zone         *time.Location    // of dates that name none
	ownZone      *time.Location    // nil unless it has one
	origin       string            // scheme and host, if known
	prefix       string            // the path that it lived under
	languageDirs map[string]string // see languageDirs
	entries      []*entry
	bundles      map[string]bool // folders that hold one post and its files
	links        map[string]link // by the names that posts have for each other

	isConfigured    bool     // a generator's configuration shows that it is a site
	isOwn           bool     // it was written for this blog
	needsDatedNames bool     // a file in _posts was built only if its name starts with a date
	unbuilt         []string // folders that were kept from readers
	cascades        []cascade
	lockedNames     map[string]bool // the tags, categories and titles that the configuration locks, folded
	sitePassword    string          // the setting that holds a password for no post in particular
	hasLockedPost   bool

	dialect   []rule
	templates map[string]expander // by file
	liquid    *liquid.Engine
	expanded  int // how many bytes templates have made for the post that is being read
}

var (
	hugoConfigs = []string{"hugo", "config", "config/_default/hugo", "config/_default/config"}
	configTypes = []string{".toml", ".yaml", ".yml", ".json"}
)

func exists(fsys fs.FS, parts ...string) bool {
	_, err := fs.Stat(fsys, path.Join(parts...))
	return err == nil
}

func findConfig(fsys fs.FS, dir string, names ...string) string {
	for _, name := range names {
		for _, extension := range configTypes {
			if file := path.Join(dir, name+extension); exists(fsys, file) {
				return file
			}
		}
	}
	return ""
}

func readConfig(fsys fs.FS, file string) (value, error) {
	config, err := readSettings(fsys, file)
	if err != nil {
		return value{}, err
	}
	return asTable(file, config)
}

// readSettings reads a table, or a list of them. No file is an empty table.
func readSettings(fsys fs.FS, file string) (value, error) {
	if file == "" {
		return value{}, nil
	}
	text, err := readText(fsys, file)
	if err != nil {
		return value{}, err
	}
	if path.Ext(file) == ".toml" {
		return parseTOML(file, text, 0)
	}
	return parseAnyYAML(file, text, 0)
}

// siteAt returns the site whose top folder is dir, or nil.
func siteAt(fsys fs.FS, dir string, zone *time.Location) (*site, error) {
	has := func(name string) bool { return exists(fsys, dir, name) }
	s := &site{files: fsys, root: dir, content: dir, whole: true, hasSections: true, zone: zone}
	file, hugoFile := findConfig(fsys, dir, "_config"), findConfig(fsys, dir, hugoConfigs...)
	switch {
	case has("source/_posts") || has("source/_drafts"):
		s.generator, s.content = hexo, path.Join(dir, "source")
		if has("Gemfile") { // Octopress
			s.generator = jekyll
		}
	case has("content") && !has("content/index.md") && file == "", has("content") && hugoFile != "":
		s.generator, s.content, file = hugo, path.Join(dir, "content"), hugoFile
	case hugoFile != "" && file == "" && ownContent(fsys, dir, hugoFile) != "":
		s.generator, s.content, file = hugo, ownContent(fsys, dir, hugoFile), hugoFile
	case file != "":
		s.generator = jekyll
	case !has("_posts") && !has("_drafts"):
		if service, content := serviceAt(fsys, dir); service != unknown {
			return newRepository(fsys, dir, service, content)
		}
		return nil, nil
	}
	return s, s.configure(fsys, file)
}

// ownContent is the folder that Hugo's configuration names in place of "content", if it exists.
func ownContent(fsys fs.FS, dir, file string) string {
	config, _ := readConfig(fsys, file) // a file of that name may be any program's
	if name := config.str("contentDir"); name != "" && exists(fsys, dir, name) {
		return path.Join(dir, name)
	}
	for folder := range languageDirs(dir, config) {
		if exists(fsys, folder) { // each language has its own, beside the place of the usual one
			return path.Join(dir, "content")
		}
	}
	return ""
}

func (s *site) configure(fsys fs.FS, file string) (err error) {
	if s.config, err = readConfig(fsys, file); err != nil {
		return err
	}
	for _, table := range []string{"permalinks", "languages", "frontmatter", "markup", "params"} {
		split, err := readConfig(fsys, findConfig(fsys, s.root, "config/_default/"+table))
		if err != nil {
			return err
		}
		if split.name = table; len(split.keys) > 0 {
			s.config = s.config.over(value{keys: map[string]value{table: split}})
		}
	}
	if err := s.readLanguages(fsys); err != nil {
		return err
	}
	s.isConfigured = file != "" && (s.generator != hugo || s.config.str("baseURL", "theme", "title") != "")
	s.packages, _ = readText(fsys, path.Join(s.root, "package.json")) // most sites have none
	s.readLocks()
	if err := s.readCascades(fsys); err != nil {
		return err
	}
	if name := s.config.get("timezone"); name.text != "" {
		if s.zone, err = time.LoadLocation(name.text); err != nil {
			return problem(file, name.line, "staticsite.badZone", "Value", name.text)
		}
		s.ownZone = s.zone
	}
	rawURL := s.config.str("baseURL")
	if s.generator != hugo {
		rawURL = strings.TrimRight(s.config.str("url"), "/") + path.Join("/", rawURL)
	}
	if parsed, err := url.Parse(rawURL); err == nil {
		if parsed.Host != "" {
			s.origin = cmp.Or(parsed.Scheme, "https") + "://" + parsed.Host
		}
		if trimmed := strings.Trim(parsed.Path, "/"); trimmed != "" {
			s.prefix = "/" + trimmed
		}
	}
	return nil
}

// guessGenerator tells from the posts themselves what built a folder that has no configuration.
func (s *site) guessGenerator() {
	votes := map[generator]int{}
	for _, e := range s.entries {
		votes[e.hint]++
	}
	s.generator = hugo
	if s.whole {
		s.generator, votes[hugo] = hexo, 0
	}
	for _, candidate := range []generator{jekyll, hexo} {
		if votes[candidate] > votes[s.generator] {
			s.generator = candidate
		}
	}
	s.needsDatedNames = votes[hexo] <= votes[jekyll]
}

// withDefaults adds the front matter that Jekyll's configuration gives to a file.
func (s *site) withDefaults(e *entry, front value) value {
	rules, kind := s.config.get("defaults").list, "posts"
	if e.isPage() {
		kind = "pages"
	}
	for i := len(rules) - 1; i >= 0; i-- {
		scope := rules[i].get("scope")
		if cmp.Or(scope.str("type"), kind) == kind && isUnder(e.relative(), scope.str("path")) {
			front = front.over(rules[i].get("values"))
		}
	}
	return front
}

// isUnder reports whether a file, or a folder above it, matches a pattern of the configuration.
func isUnder(file, pattern string) bool {
	return matchesUp(glob.Compiler{Separators: []rune{'/'}, Globstar: true}, file, pattern)
}

// isExcluded follows Jekyll, whose patterns also match as prefixes, and whose * reaches across folders.
func isExcluded(file, pattern string) bool {
	return pattern != "" &&
		(strings.HasPrefix(file, pattern) || isUnder(file, pattern) || matchesUp(glob.Compiler{}, file, pattern))
}

func matchesUp(compiler glob.Compiler, file, pattern string) bool {
	pattern = strings.Trim(path.Clean("/"+pattern), "/")
	compiled, err := compiler.Compile(pattern)
	for ; err == nil && file != "." && file != "/"; file = path.Dir(file) { // a malformed pattern matches nothing
		if compiled.Match(file) {
			return true
		}
	}
	return pattern == ""
}
