package theme

import (
	"crypto/sha256"
	"encoding/base64"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"example.com/redink/internal/blog"
)

// Snippets are the owner's own HTML, with the sources that a content policy must allow for it.
type Snippets struct {
	Head, Foot string
	Hosts      []string
	// Scripts and Styles are the hashes of what stands in the HTML itself.
	Scripts, Styles []string
}

// host matches in an address that has a scheme, or that is quoted, which a comment of a script is not.
var host = regexp.MustCompile(`(?i)(?:\b((?:https?|wss?)://)|["'(\x60]//)` +
	`((?:\*\.)?[a-z0-9][a-z0-9-]*(?:\.[a-z0-9-]+)*(?::\d+)?)`)

// ReadSnippets finds the hosts that scripts, styles, frames and comments name. A link or a meta tag loads nothing.
func ReadSnippets(head, foot string) Snippets {
	s := Snippets{Head: head, Foot: foot}
	document, _ := html.Parse(strings.NewReader("<body>" + head + foot)) // fails only on what CheckSnippet refuses
	if document == nil {
		return s
	}
	for n := range document.Descendants() {
		switch {
		case n.Type == html.CommentNode || n.Parent.Data == "noscript":
			s.addHosts(n.Data)
		case n.Type == html.ElementNode:
			s.readAttributes(n)
		case n.Parent.Data == "script" &&
			!slices.Contains(n.Parent.Attr, html.Attribute{Key: "type", Val: "application/ld+json"}):
			s.Scripts = append(s.Scripts, hashOf(n.Data))
			s.addHosts(n.Data)
		case n.Parent.Data == "style":
			s.Styles = append(s.Styles, hashOf(n.Data))
			s.addHosts(n.Data)
		}
	}
	slices.Sort(s.Hosts)
	s.Hosts = slices.Compact(s.Hosts)
	return s
}

func (s *Snippets) readAttributes(n *html.Node) {
	isLink := n.Data == "a" || n.Data == "meta" || slices.Contains(n.Attr, html.Attribute{Key: "rel", Val: "me"})
	for _, a := range n.Attr {
		if a.Key == "style" {
			s.Styles = append(s.Styles, "'unsafe-hashes'", hashOf(a.Val))
		} else if strings.HasPrefix(a.Key, "on") {
			s.Scripts = append(s.Scripts, "'unsafe-hashes'", hashOf(a.Val))
		}
		if !isLink && a.Key != "xmlns" && a.Namespace != "xmlns" {
			s.addHosts(`"` + a.Val)
		}
	}
}

func (s *Snippets) addHosts(text string) {
	for _, match := range host.FindAllStringSubmatch(text, -1) {
		s.Hosts = append(s.Hosts, strings.ToLower(match[1]+match[2]))
	}
}

func hashOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// HostsBeside leaves out the blog's own, which would open all of its routes.
func (s Snippets) HostsBeside(origin string) []string {
	return slices.DeleteFunc(slices.Clone(s.Hosts), func(host string) bool {
		return host == origin || strings.HasSuffix(origin, "//"+host)
	})
}

// CanLoad reports whether the snippets do more than say something, as a tag that verifies the site does.
func (s Snippets) CanLoad() bool {
	return len(s.Hosts)+len(s.Scripts)+len(s.Styles) > 0 || strings.Contains(strings.ToLower(s.Head+s.Foot), "<script")
}

// CheckSnippet refuses HTML that would swallow the page after it.
func CheckSnippet(field, snippet string) error {
	document, err := html.Parse(strings.NewReader("<body>" + snippet + "<rd-end>"))
	if err == nil {
		if last := document.LastChild.LastChild.LastChild; last != nil && last.Data == "rd-end" {
			return nil
		}
	}
	return blog.InvalidField(field, "invalid.unclosed")
}
