package blog

import (
	"net/url"
	"regexp"
	"strings"
)

// identifyingParams are the query parameters by which WordPress addresses things on its front page.
var identifyingParams = []string{"p", "page_id", "attachment_id", "feed", "cat", "tag"}

// OldPath is the form in which redirects know an address: its path, decoded and without a final slash,
// or for the front page its one identifying parameter. It is empty for the front page itself, and for nonsense.
func OldPath(rawURL string) string {
	parsed, err := url.Parse(CleanLine(rawURL))
	if err != nil {
		return ""
	}
	if path := strings.Trim(parsed.Path, "/"); path != "" && path != "index.php" {
		return "/" + path
	}
	for _, name := range identifyingParams {
		if value := parsed.Query().Get(name); value != "" {
			return "/?" + name + "=" + value
		}
	}
	return ""
}

var belowOldBase = regexp.MustCompile(`^/.+?(/media/[0-9a-f]{32}[\w.-]+|/article/\d+)(?:-[^/]*)?$`)

// BelowOldBase returns the upload or the article that a path meant when the base URL had another path, or "".
func BelowOldBase(path string) string {
	if parts := belowOldBase.FindStringSubmatch(path); parts != nil && !IsRouteName(strings.Split(path, "/")[1]) {
		return parts[1]
	}
	return ""
}
