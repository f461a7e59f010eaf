package blog

import (
	"net/url"
	"regexp"
	"strings"
)

// Atom takes only an IRI as an id, while RSS takes any text. An old feed's id that is no IRI is kept inside one.
const wrappedGUID = "urn:redink:imported:"

var iri = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:(?:[^\x00-\x20\x7f<>"{}|\\^%\x60]|%[0-9A-Fa-f]{2})+$`)

// ImportedGUID makes an IRI of the id that another blog's feed gave a post.
func ImportedGUID(id string) string {
	if id == "" || iri.MatchString(id) {
		return id
	}
	return wrappedGUID + url.PathEscape(id)
}

// OriginalGUID undoes ImportedGUID, so that those who subscribed to the old feed are not shown the post again.
func OriginalGUID(guid string) string {
	escaped, isWrapped := strings.CutPrefix(guid, wrappedGUID)
	if id, err := url.PathUnescape(escaped); isWrapped && err == nil {
		return id
	}
	return guid
}
