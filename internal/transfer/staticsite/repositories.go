package staticsite

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"time"

	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

// The repositories from which Zenn and Qiita publish are read as sites that have no configuration.

var (
	zennKeys  = regexp.MustCompile(`(?mi)^(?:topics *:|type *: *["']?(?:tech|idea)\b)`)
	qiitaKeys = regexp.MustCompile(`(?mi)^(?:organization_url_name|ignorePublish|slide) *:`)

	// zennPages are the addresses of what Zenn embeds by its id alone.
	zennPages = map[string]string{
		"youtube": "https://www.youtube.com/watch?v=", "speakerdeck": "https://speakerdeck.com/player/",
		"slideshare": "https://www.slideshare.net/slideshow/embed_code/key/",
	}
	zennRules = []rule{
		replacing("@[", `(?m)^@\[(\w+)\]\(([^\s()]+)\)[ \t]*$`, func(c *converter, groups []string) string {
			if strings.Contains(groups[2], "//") {
				return "\n" + c.embed(groups[2]) + "\n"
			}
			if zennPages[groups[1]] == "" {
				c.report("@[" + groups[1] + "]")
			}
			return "\n" + zennPages[groups[1]] + groups[2] + "\n"
		}),
		replacing(" =", `!\[([^\]\n]*)\]\(([^\s()]+) +=(\d*)x(\d*)\)`, func(c *converter, groups []string) string {
			return sizedImage(c, []string{"", groups[1], groups[2], `width="` + groups[3] + `" height="` + groups[4] + `"`})
		}),
		{holding("^["), inlineFootnotes},
	}
	inlineFootnote = regexp.MustCompile(`\^\[((?:[^\[\]\n]|\[[^\[\]\n]*\])+)\]`)
	zennFolders    = foreign.Set("articles books")
)

// inlineFootnotes moves the words of each ^[note] to the end of the text.
func inlineFootnotes(_ *converter, text string, layout markup.Layout) string {
	var notes []string
	text = foreign.ReplaceMasked(text, layout.Prose, inlineFootnote, func(groups []string) string {
		mark := fmt.Sprintf("[^inline-%d]", len(notes)+1)
		notes = append(notes, "\n\n"+mark+": "+groups[1])
		return mark
	})
	return text + strings.Join(notes, "")
}

// serviceAt tells whether dir is such a repository, and which of its folders holds the articles.
func serviceAt(fsys fs.FS, dir string) (generator, string) {
	packages, _ := readText(fsys, path.Join(dir, "package.json")) // most folders have none
	articles, public := path.Join(dir, "articles"), path.Join(dir, "public")
	switch {
	case exists(fsys, articles) && (strings.Contains(packages, "zenn-cli") || firstPostHas(fsys, articles, zennKeys)):
		return zenn, articles
	case exists(fsys, public) && (exists(fsys, dir, "qiita.config.json") || firstPostHas(fsys, public, qiitaKeys)):
		return qiita, public
	case path.Base(dir) == "articles" || dir == ".":
		if firstPostHas(fsys, dir, zennKeys) && firstPostHas(fsys, dir, zennEmoji) {
			return zenn, dir
		}
	}
	return unknown, ""
}

var zennEmoji = regexp.MustCompile(`(?m)^emoji *:`)

func firstPostHas(fsys fs.FS, dir string, keys *regexp.Regexp) bool {
	children, _ := fs.ReadDir(fsys, dir) // one that cannot be listed shows nothing
	for _, child := range children {
		if path.Ext(child.Name()) == ".md" && !strings.EqualFold(child.Name(), "readme.md") {
			text, _ := readText(fsys, path.Join(dir, child.Name()))
			front, _, _ := strings.Cut(text, "\n---")
			return keys.MatchString(front)
		}
	}
	return false
}

func newRepository(fsys fs.FS, dir string, service generator, content string) (*site, error) {
	japan, err := time.LoadLocation("Asia/Tokyo")
	return &site{
		generator: service, files: fsys, root: dir, content: content, whole: true, isConfigured: true,
		zone: japan, ownZone: japan,
	}, err
}

// reasonOfService says why the service did not show the article to everyone. Neither publishes unless it is told to.
func (e *entry) reasonOfService() source.Note {
	id, hasID := e.front.keys["id"]
	switch service := e.site.generator; {
	case service == zenn && !e.front.get("published").isOn(), service == qiita && e.front.get("ignorePublish").isOn():
		return source.Say("import.wasDraft")
	case service == qiita && !e.front.get("private").isOff():
		return source.Say("staticsite.private")
	case service == qiita && hasID && id.text == "":
		return source.Say("staticsite.unbuilt")
	}
	return source.Note{}
}

func (e *entry) servicePattern() (string, map[string]string) {
	folder := map[generator]string{zenn: "/articles/", qiita: "/items/"}[e.site.generator]
	return folder + ":name", map[string]string{"name": cmp.Or(e.front.str("id"), e.name)}
}
