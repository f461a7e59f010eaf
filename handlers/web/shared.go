package web

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/cache"
)

// Shared is what the page cache learns from a request that it makes on behalf of every visitor.
type Shared struct {
	IsShareable  bool
	Dependencies *cache.Dependencies // nil until the handler has told them, and the page is then not kept
	OnVisit      func(*http.Request) // if set, is called for each visitor who gets the page
}

// DependOn tells the page cache what the reply shows.
func DependOn(c echo.Context, dependencies cache.Dependencies) {
	if shared := SharedOf(c); shared != nil {
		shared.Dependencies = &dependencies
	}
}

type sharedKey struct{}

// WithShared marks a request as the page cache's.
func WithShared(ctx context.Context, shared *Shared) context.Context {
	return context.WithValue(ctx, sharedKey{}, shared)
}

// SharedOf returns nil unless the request is the page cache's.
func SharedOf(c echo.Context) *Shared {
	shared, _ := Context(c).Value(sharedKey{}).(*Shared)
	return shared
}

type trialKey struct{}

// WithTrial has a request answered in a look that is not stored.
func WithTrial(ctx context.Context, look blog.SettingsForm) context.Context {
	return context.WithValue(ctx, trialKey{}, look)
}

// TrialOf returns that look.
func TrialOf(c echo.Context) (look blog.SettingsForm, isTrial bool) {
	look, isTrial = Context(c).Value(trialKey{}).(blog.SettingsForm)
	return look, isTrial
}
