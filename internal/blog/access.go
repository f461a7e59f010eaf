package blog

import (
	"slices"
	"strings"
)

// Access says who may read the whole of a published article. Everyone else gets what stands above its divider.
type Access string

// The kinds of access.
const (
	ForEveryone Access = "public"
	ForMembers  Access = "members"
	ByPassword  Access = "password"
)

// Accesses lists them, the default first.
var Accesses = []Access{ForEveryone, ForMembers, ByPassword}

// ParseAccess reads an article's access. An empty one is the default.
func ParseAccess(typed string) (Access, error) {
	switch access := Access(strings.ToLower(CleanLine(typed))); {
	case access == "":
		return ForEveryone, nil
	case slices.Contains(Accesses, access):
		return access, nil
	}
	return Access(typed), InvalidField("access", "access.unknown")
}

// IsRestricted holds for every value but the default, so that an unknown one opens nothing.
func (a Access) IsRestricted() bool { return a != ForEveryone && a != "" }

// MayRead reports whether the viewer gets the whole of a published article, and its comments.
func (v Viewer) MayRead(article Article) bool {
	switch {
	case !article.Access.IsRestricted() || v.Can(ViewAdmin):
		return true
	case article.Access == ForMembers:
		return v.IsMember
	}
	return article.Access == ByPassword && v.knows(article.Password)
}

// mostPasswords bounds a session. The oldest is forgotten first.
const mostPasswords = 50

// passwordMark ignores the width of characters, which an input method may have chosen.
func passwordMark(password string) string { return Digest("password", foldLine(password)) }

func (v Viewer) knows(password string) bool {
	return password != "" && slices.Contains(strings.Fields(v.Passwords), passwordMark(password))
}

// Knowing returns the viewer once they have typed a password, which then opens every article that has it.
func (v Viewer) Knowing(password string) Viewer {
	marks := append(strings.Fields(v.Passwords), passwordMark(password))
	v.Passwords = strings.Join(marks[max(0, len(marks)-mostPasswords):], " ")
	return v
}

// MayComment reports whether the blog takes the viewer's comments.
func (v Viewer) MayComment(settings Settings) bool {
	return !settings.OnlyMembersComment || v.IsMember || v.Can(Moderate)
}

// Refusals of those who may not read, or may not comment.
var (
	ErrLocked      = &Error{Kind: Forbidden, Message: "access.locked"}
	ErrOnlyMembers = &Error{Kind: Forbidden, Message: "access.onlyMembersComment"}
)
