package social

import (
	"bytes"
	"log/slog"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
	"github.com/rivo/uniseg"
	"golang.org/x/image/font/gofont/gomedium"

	"example.com/redink/internal/content/theme"
	"example.com/redink/internal/platform/phrase"
	"example.com/redink/static"
)

// typesetter finds a font for each character: the theme's, then the system's, then Go's for Greek and Cyrillic.
type typesetter struct {
	system *fontscan.FontMap
	own    map[string]*font.Face // by asset
}

func newTypesetter(indexDir string, log *slog.Logger) *typesetter {
	system := fontscan.NewFontMap(slog.NewLogLogger(log.Handler(), slog.LevelDebug))
	if indexDir != "" {
		if err := system.UseSystemFonts(indexDir); err != nil {
			log.Debug("the system's fonts cannot be listed", "error", err)
		}
	}
	_ = system.AddFont(bytes.NewReader(gomedium.TTF), "go", "Go") // it is embedded
	return &typesetter{system: system, own: map[string]*font.Face{}}
}

func (t *typesetter) face(asset string) *font.Face {
	if t.own[asset] == nil {
		content, err := static.Read(asset)
		if err == nil {
			t.own[asset], err = font.ParseTTF(bytes.NewReader(content))
		}
		if err != nil {
			panic(err)
		}
	}
	return t.own[asset]
}

// familiesFor names the system's fonts that have a language's own shapes of Han characters.
func familiesFor(lang string, isSerif bool) []string {
	region, others := "SC", []string{"PingFang SC", "Songti SC"}
	switch {
	case strings.HasPrefix(lang, "ja"):
		region, others = "JP", []string{"Hiragino Sans", "Hiragino Mincho ProN"}
	case strings.HasPrefix(lang, "ko"):
		region, others = "KR", []string{"Apple SD Gothic Neo"}
	case strings.HasPrefix(lang, "zh-Hant") || lang == "zh-TW" || lang == "zh-HK":
		region, others = "TC", []string{"PingFang TC"}
	}
	families := []string{"Noto Sans", "Noto Sans CJK " + region, "Noto Sans " + region}
	if isSerif {
		families = append([]string{"Noto Serif", "Noto Serif CJK " + region, "Noto Serif " + region}, families...)
	}
	return append(families, others...)
}

// withoutEmoji drops the characters that fonts have only in colour.
func withoutEmoji(text string) string {
	var kept strings.Builder
	for clusters := uniseg.NewGraphemes(text); clusters.Next(); {
		first := clusters.Runes()[0]
		isPictograph := unicode.Is(unicode.So, first) && (first > 0xffff || clusters.Width() == 2)
		if !isPictograph && !strings.ContainsRune(clusters.Str(), '\ufe0f') {
			kept.WriteString(clusters.Str())
		}
	}
	return strings.Join(strings.Fields(kept.String()), " ")
}

// prepare chooses the fonts of a text. It returns nil if nothing is to be drawn, and says whether that is all of it.
func (t *typesetter) prepare(typed, lang string, family theme.Family) (prepared *text, isWhole bool) {
	words := withoutEmoji(typed)
	prepared = &text{runes: []rune(words), language: language.NewLanguage(lang), faces: map[rune]*font.Face{}}
	var own []*font.Face
	// A font for Han characters has Latin letters to match them.
	switch hasHan := strings.ContainsFunc(words, func(r rune) bool { return unicode.Is(unicode.Han, r) }); {
	case phrase.IsJapanese(words) || hasHan && lang == "ja":
		prepared.phrases = phrase.Japanese.Split(words)
	case hasHan:
		prepared.phrases = phrase.Chinese.Split(words)
	default:
		for _, asset := range family.Outlines() {
			own = append(own, t.face(asset))
		}
	}
	aspect := font.Aspect{Weight: font.WeightNormal}
	if family.IsBold() {
		aspect.Weight = font.WeightBold
	}
	t.system.SetQuery(fontscan.Query{Families: familiesFor(lang, family.IsSerif()), Aspect: aspect})
	for _, r := range append([]rune{ellipsis}, prepared.runes...) {
		has := func(face *font.Face) bool { return hasOutline(face, r) }
		t.system.SetScript(language.LookupScript(r))
		if at := slices.IndexFunc(own, has); at >= 0 {
			prepared.faces[r] = own[at]
		} else if face := t.system.ResolveFace(r); has(face) || unicode.Is(unicode.Cf, r) {
			prepared.faces[r] = face
		} else {
			return nil, false
		}
	}
	if len(prepared.runes) == 0 {
		return nil, true
	}
	return prepared, true
}

func hasOutline(face *font.Face, r rune) bool {
	glyph, exists := face.NominalGlyph(r)
	_, isOutline := face.GlyphData(glyph).(font.GlyphOutline)
	return exists && isOutline
}
