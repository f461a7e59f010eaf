// Package i18n is the message catalogue: every visible string, in each language of the interface.
package i18n

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"sync"

	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"
)

//go:embed locales/*.toml
var files embed.FS

// Locale gives the messages of one language.
type Locale struct {
	localizer *goi18n.Localizer
	plain     sync.Map // messages without arguments, which make up most of a page
}

var locales = load()

func load() map[string]*Locale {
	bundle := goi18n.NewBundle(language.English)
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	names, _ := fs.Glob(files, "locales/*.toml") // fails only on a bad pattern
	for _, name := range names {
		if _, err := bundle.LoadMessageFileFS(files, name); err != nil {
			panic(fmt.Sprintf("%s: %v", name, err))
		}
	}
	loaded := map[string]*Locale{}
	for _, tag := range bundle.LanguageTags() {
		loaded[tag.String()] = &Locale{localizer: goi18n.NewLocalizer(bundle, tag.String())}
	}
	return loaded
}

// For returns the locale of a language, or English.
func For(lang string) *Locale {
	if locale, ok := locales[lang]; ok {
		return locale
	}
	return locales["en"]
}

// T returns a message. Args are name and value pairs; the one named Count also picks the plural form.
func (l *Locale) T(key string, args ...any) string {
	if len(args) > 0 {
		return l.format(key, args)
	}
	if text, ok := l.plain.Load(key); ok {
		return text.(string)
	}
	text := l.format(key, nil)
	l.plain.Store(key, text)
	return text
}

func (l *Locale) format(key string, args []any) string {
	data := make(map[string]any, len(args)/2)
	for i := 0; i+1 < len(args); i += 2 {
		data[fmt.Sprint(args[i])] = args[i+1]
	}
	text, err := l.localizer.Localize(&goi18n.LocalizeConfig{MessageID: key, TemplateData: data, PluralCount: data["Count"]})
	if err != nil && text == "" {
		return key
	}
	return text
}

type contextKey struct{}

// WithLocale returns a context whose messages are in locale.
func WithLocale(ctx context.Context, locale *Locale) context.Context {
	return context.WithValue(ctx, contextKey{}, locale)
}

// T returns a message in the context's language, or in English.
func T(ctx context.Context, key string, args ...any) string {
	if locale, ok := ctx.Value(contextKey{}).(*Locale); ok {
		return locale.T(key, args...)
	}
	return For("en").T(key, args...)
}
