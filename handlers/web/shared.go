package web

import (
	"bytes"
	"context"
	"regexp"
	"strconv"
)

// Shared is what the page cache learns from a request that it makes on behalf of every visitor.
type Shared struct {
	Read        Read
	IsShareable bool
	Mentions    []int64 // the articles that the reply shows
}

// describe notes a reply that every visitor may get. It shows the articles that it links to.
func (s *Shared) describe(body []byte) {
	s.IsShareable = true
	for piece := range bytes.SplitSeq(body, []byte("/article/")) {
		digits := leadingID.Find(piece[:min(len(piece), 18)])
		if id, err := strconv.ParseInt(string(digits), 10, 64); err == nil && (len(s.Mentions) == 0 || s.Mentions[len(s.Mentions)-1] != id) {
			s.Mentions = append(s.Mentions, id)
		}
	}
}

var leadingID = regexp.MustCompile(`^\d+`)

type sharedKey struct{}

// WithShared marks a request as the page cache's.
func WithShared(ctx context.Context, shared *Shared) context.Context {
	return context.WithValue(ctx, sharedKey{}, shared)
}

// IsShared reports whether a request is the page cache's.
func IsShared(ctx context.Context) bool { return sharedOf(ctx) != nil }

func sharedOf(ctx context.Context) *Shared {
	shared, _ := ctx.Value(sharedKey{}).(*Shared)
	return shared
}
