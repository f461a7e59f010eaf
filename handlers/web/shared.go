package web

import "context"

// Shared is what the page cache learns from a request that it makes on behalf of every visitor.
type Shared struct {
	Read Read
	Body []byte // before compression; nil if the reply may not be shared
}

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
