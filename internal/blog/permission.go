package blog

import (
	"slices"
	"strings"
)

// Action is something that only some viewers may do. Nobody may do the zero value.
type Action string

// The actions.
const (
	Visit         Action = "visit"         // read what is public
	Participate   Action = "participate"   // like, comment, sign in, or answer a mailed link
	ViewAdmin     Action = "viewAdmin"     // read drafts, held comments, the media library and statistics
	Write         Action = "write"         // change articles, tags and media
	Moderate      Action = "moderate"      // change anyone's comments, and comment as the author
	Configure     Action = "configure"     // reach settings, redirects, imports, backups, mail and jobs
	ManageAccount Action = "manageAccount" // change the ways of signing in
)

// Role is what a viewer is to the blog. That of an API token is its scope.
type Role string

// The roles.
const (
	Reader     Role = ""
	ReadScope  Role = "read"
	WriteScope Role = "write"
	AllScope   Role = "all"
	Author     Role = "author" // signed in with a browser
)

var permitted = map[Role][]Action{
	Reader:     {Visit, Participate},
	ReadScope:  {Visit, ViewAdmin},
	WriteScope: {Visit, Participate, ViewAdmin, Write, Moderate},
	AllScope:   {Visit, Participate, ViewAdmin, Write, Moderate, Configure},
	Author:     {Visit, Participate, ViewAdmin, Write, Moderate, Configure, ManageAccount},
}

// Viewer is whoever sent a request. The zero value is a visitor without a session.
type Viewer struct {
	UserID int64
	Role   Role

	SubscriberID int64  // of a reader who has signed in
	AddressKey   string // of the address with which they did
	IsMember     bool   // that subscriber has not left
	Passwords    string // the marks of the articles' passwords that they have typed; see Knowing
}

// Can reports whether the viewer may do something.
func (v Viewer) Can(action Action) bool { return slices.Contains(permitted[v.Role], action) }

// IsKnownReader reports whether the viewer is a reader with a session.
func (v Viewer) IsKnownReader() bool { return v.UserID != 0 && v.Role == Reader }

// ReadsAsStranger reports whether the shared page of an article, with their likes and comments laid over it, is right
// for the viewer.
func (v Viewer) ReadsAsStranger() bool {
	return v.IsKnownReader() && v.SubscriberID == 0 && v.Passwords == ""
}

// Scopes are the roles that a token can have, with the usual choice first.
var Scopes = []Role{WriteScope, ReadScope, AllScope}

// ParseScope reads a token's scope. A token that is made without one can do what every token once could.
func ParseScope(typed string) (Role, error) {
	scope := Role(strings.ToLower(CleanLine(typed)))
	switch {
	case scope == "":
		return AllScope, nil
	case slices.Contains(Scopes, scope):
		return scope, nil
	}
	return "", InvalidField("scope", "scope.unknown")
}
