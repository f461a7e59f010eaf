package staticsite

import (
	"maps"
	"slices"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

// ownKeys are those that an export or a pull writes under "redink".
var ownKeys = foreign.Set("guid created lang translation trashed access password published addresses")

// accessIn reads who may read a post. It is empty if the front matter is silent. A word that is unknown is kept, for
// the blog to refuse.
func accessIn(front value) (access blog.Access, password string) {
	typed, password := strings.Join(front.get("redink/access").texts(), ", "), front.str("redink/password")
	if typed != "" {
		access, _ = blog.ParseAccess(typed)
	} else if password != "" {
		access = blog.ByPassword
	}
	return access, password
}

// unreadOwnKey names what stands under "redink" and is not read, since it may be a restriction that was mistyped.
func unreadOwnKey(front value) string {
	for _, key := range slices.Sorted(maps.Keys(front.keys)) {
		if strings.HasPrefix(key, "redink.") {
			return front.keys[key].name
		}
	}
	own := front.get("redink")
	if len(own.texts()) > 0 || len(own.list) > 0 {
		return own.name
	}
	for _, key := range slices.Sorted(maps.Keys(own.keys)) {
		if field := own.keys[key]; !ownKeys[key] || len(field.keys) > 0 {
			return own.name + "." + field.name
		}
	}
	return ""
}

// isRestrictedElsewhere reports whether a table that the post's own "redink" hides, or a cascade, has a restriction.
func (e *entry) isRestrictedElsewhere() bool {
	tables := []value{e.front.get("params"), e.site.withDefaults(e, value{})}
	for _, c := range e.site.cascades {
		if c.reaches(e) {
			tables = append(tables, c.values)
		}
	}
	return e.post.Access == "" && slices.ContainsFunc(tables, func(table value) bool {
		access, _ := accessIn(table)
		return access.IsRestricted()
	})
}

// doubtSilentTranslations keeps a translation from showing to everyone what another version restricts.
func doubtSilentTranslations(group []*entry) {
	if !slices.ContainsFunc(group, func(e *entry) bool { return e.post.Access.IsRestricted() }) {
		return
	}
	for _, e := range group {
		if e.post.Access == "" && !e.isExported() {
			e.post.Doubt = source.Say("staticsite.restrictedVersion")
		}
	}
}
