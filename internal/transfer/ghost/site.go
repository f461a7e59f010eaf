package ghost

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

// site is the small tables, which follow the posts in the file and so are gathered in a pass of their own.
type site struct {
	about       source.Site
	isPrivate   bool
	tags, users map[value]named
	postTags    map[value][]link // by post
	postAuthors map[value][]link
	meta        map[value]postMeta
}

// named is a tag or a user.
type named struct {
	ID         value `json:"id"`
	Name       value `json:"name"`
	Slug       value `json:"slug"`
	Visibility value `json:"visibility"`
}

// link ties a post to a tag or to an author.
type link struct {
	Post   value `json:"post_id"`
	Tag    value `json:"tag_id"`
	Author value `json:"author_id"`
	Order  value `json:"sort_order"`
}

type postMeta struct {
	Post         value `json:"post_id"`
	Description  value `json:"meta_description"`
	CoverCaption value `json:"feature_image_caption"`
	EmailOnly    value `json:"email_only"`
}

func newSite() *site {
	return &site{
		tags: map[value]named{}, users: map[value]named{},
		postTags: map[value][]link{}, postAuthors: map[value][]link{}, meta: map[value]postMeta{},
	}
}

func (s *site) gather(table string, e *export) (err error) {
	switch table {
	case "tags", "users":
		var row named
		err = e.decode(&row)
		if table == "tags" {
			s.tags[row.ID] = row
		} else {
			s.users[row.ID] = row
		}
	case "posts_tags", "posts_authors":
		var row link
		err = e.decode(&row)
		if table == "posts_tags" {
			s.postTags[row.Post] = append(s.postTags[row.Post], row)
		} else {
			s.postAuthors[row.Post] = append(s.postAuthors[row.Post], row)
		}
	case "posts_meta":
		var row postMeta
		err = e.decode(&row)
		s.meta[row.Post] = row
	case "settings":
		err = s.gatherSetting(e)
	}
	return err
}

var readSettings = foreign.Set("is_private title timezone active_timezone locale lang default_locale")

// gatherSetting looks at the key first, as other settings hold secrets.
func (s *site) gatherSetting(e *export) error {
	var name struct {
		Key value `json:"key"`
	}
	if err := e.decode(&name); err != nil || !readSettings[string(name.Key)] {
		return err
	}
	var setting struct {
		Value value `json:"value"`
	}
	err := e.decode(&setting)
	switch text := string(setting.Value); name.Key {
	case "is_private":
		s.isPrivate = setting.Value.isTrue()
	case "title":
		s.about.Title = text
	case "timezone", "active_timezone":
		s.about.Zone, _ = blog.ParseZone("", text) // one that is not known is not offered
	default:
		s.about.Language = text
	}
	return err
}

func inOrder(links []link) []link {
	order := func(l link) int {
		n, _ := strconv.Atoi(l.Order.word())
		return n
	}
	slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(order(a), order(b)) })
	return links
}

// tagsOf leaves out the internal tags, which readers never saw.
func (s *site) tagsOf(p *post) []named {
	var tags []named
	for _, l := range inOrder(s.postTags[p.ID]) {
		if tag := s.tags[l.Tag]; tag.Name != "" && tag.Visibility.word() != "internal" &&
			!strings.HasPrefix(string(tag.Name), "#") {
			tags = append(tags, tag)
		}
	}
	return tags
}

func (s *site) authorsOf(p *post) string {
	var names []string
	for _, l := range inOrder(s.postAuthors[p.ID]) {
		if name := s.users[l.Author].Name; name != "" {
			names = append(names, string(name))
		}
	}
	return cmp.Or(strings.Join(names, ", "), string(s.users[p.AuthorID].Name))
}
