package comment

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"example.com/redink/internal/blog"
)

const (
	mostLinks = 2
	// Shorter texts, such as "Thank you!", are repeated innocently.
	shortestRepeat = 30
)

var anyLink = regexp.MustCompile(`https?://(?:www\.)?|\bwww\.`)

// Fold makes text comparable: one width, one case, no invisible characters, single spaces.
func Fold(text string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(text))
	return strings.Join(strings.Fields(visible), " ")
}

// textDigest identifies a text for the test of repeats. It is empty for one too short to count.
func textDigest(content string) string {
	if folded := Fold(content); utf8.RuneCountInString(folded) >= shortestRepeat {
		return blog.Digest(folded)
	}
	return ""
}

// judge gives a new or edited comment its status. How fast it was typed plays no part.
func (s *Service) judge(ctx context.Context, c *blog.Comment, honeypot string) error {
	c.Status, c.Reason = blog.Approved, ""
	if c.ByAuthor {
		return nil
	}
	facts, err := s.Store.Reputation(ctx, *c, textDigest(c.Content))
	if err != nil {
		return err
	}
	text := Fold(c.Content)
	everything := text + " " + Fold(c.UserName) + " " + c.Email
	switch {
	case strings.TrimSpace(honeypot) != "":
		c.Status, c.Reason = blog.Spam, blog.ByHoneypot
	case facts.IsBlocked:
		c.Status, c.Reason = blog.Spam, blog.ByBlock
	case facts.IsIPBlocked: // others may share the address, so this only holds
		c.Status, c.Reason = blog.Pending, blog.ByBlockedIP
	case slices.ContainsFunc(facts.Words, func(word string) bool { return containsWord(everything, Fold(word)) }):
		c.Status, c.Reason = blog.Pending, blog.ByWord
	case len(anyLink.FindAllStringIndex(text, mostLinks+1)) > mostLinks:
		c.Status, c.Reason = blog.Pending, blog.ByLinks
	case facts.IsRepeat:
		c.Status, c.Reason = blog.Pending, blog.ByRepeat
	case facts.Mode == blog.HoldAll:
		c.Status, c.Reason = blog.Pending, blog.ByMode
	case facts.Mode == blog.HoldFirst && !facts.IsTrusted:
		c.Status, c.Reason = blog.Pending, blog.ByFirstComment
	}
	return nil
}

// containsWord finds a whole word, so that "cialis" spares a "specialist". Scripts without spaces match anywhere.
func containsWord(text, word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	last, _ := utf8.DecodeLastRuneInString(word)
	for from := 0; word != ""; from++ {
		at := strings.Index(text[from:], word)
		if at < 0 {
			break
		}
		from += at
		before, _ := utf8.DecodeLastRuneInString(text[:from])
		after, _ := utf8.DecodeRuneInString(text[from+len(word):])
		if !joins(before, first) && !joins(last, after) {
			return true
		}
	}
	return false
}

func joins(left, right rune) bool {
	isSpaced := func(r rune) bool { return unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek, unicode.Digit) }
	return isSpaced(left) && isSpaced(right)
}
