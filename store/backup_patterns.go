package store

import (
	"context"
	"slices"
	"strings"

	"example.com/redink/internal/blog"
)

var digestLength = len(blog.Digest())

// isOf matches a key against a pattern, part by part between the colons. In a pattern, # is an id, @ is a digest
// and * is the rest of a part. A last part of just * is all the rest of the key.
func isOf(pattern, key string) bool {
	for pattern != "*" {
		want, patternRest, patternGoesOn := strings.Cut(pattern, ":")
		part, keyRest, keyGoesOn := strings.Cut(key, ":")
		if patternGoesOn != keyGoesOn || !fits(want, part) {
			return false
		}
		if !patternGoesOn {
			break
		}
		pattern, key = patternRest, keyRest
	}
	return true
}

func fits(want, part string) bool {
	switch want {
	case "#":
		return decimal(parseID(part)) == part
	case "@":
		return len(part) == digestLength && strings.Trim(part, "0123456789abcdef") == ""
	}
	start, isOpen := strings.CutSuffix(want, "*")
	return part == want || isOpen && strings.HasPrefix(part, start)
}

// ForeignKeys returns a few of the keys that are not Redink's, if the database has any.
func (s *Store) ForeignKeys(ctx context.Context) ([]string, error) {
	const examples = 3
	var keys []string
	scan := s.client.Scan(ctx, 0, "", scanBatch).Iterator()
	for key := range scan.Vals(ctx) {
		if !IsClassed(key) && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
		if len(keys) == examples {
			break
		}
	}
	return keys, translate(scan.Err())
}
