// Package phrase finds where a Japanese or Chinese heading may break, with the models of Google's BudouX.
package phrase

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

var (
	//go:embed budoux/ja.js
	japanese []byte
	//go:embed budoux/zh-hans.js
	chinese []byte
)

// Model gives a language's features, and the weight beyond which a gap is a break.
type Model func() (features []feature, threshold int)

// The models, which are read on first use.
var (
	Japanese Model = sync.OnceValues(func() ([]feature, int) { return read(japanese) })
	Chinese  Model = sync.OnceValues(func() ([]feature, int) { return read(chinese) })
)

// feature weighs the characters that stand at some distance from a gap.
type feature struct {
	start, length int
	weights       map[string]int
}

func read(script []byte) (features []feature, threshold int) {
	var groups map[string]map[string]int
	if err := json.NewDecoder(bytes.NewReader(script[bytes.IndexByte(script, '{'):])).Decode(&groups); err != nil {
		panic(err)
	}
	for name, weights := range groups { // such as BW2, the second pair of characters
		place, _ := strconv.Atoi(name[2:])
		shape := map[byte][2]int{'U': {-4, 1}, 'B': {-3, 2}, 'T': {-4, 3}}[name[0]]
		features = append(features, feature{start: shape[0] + place, length: shape[1], weights: weights})
		for _, weight := range weights {
			threshold += weight
		}
	}
	return features, threshold / 2
}

// unbreakable matches the two characters around a gap that the model must not break: those of a number with its
// prefix or counter, of a Latin word, and of a mark and the word that it belongs to.
var unbreakable = regexp.MustCompile(
	`^(?:第.|[0-9０-９]\PP|[!-~]{2}|\s.|.\s|[\p{Ps}\p{Pi}].|.[\p{Pe}\p{Pf}\pM、。，．・：！？ー…])$`)

var outsideBrackets = regexp.MustCompile(`^(?:[^\p{Ps}\s][「『（【〈《]|[、。！？：】][^\pP\s])$`)

// IsJapanese reports whether a text has kana.
func IsJapanese(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Hiragana, unicode.Katakana) })
}

// Split cuts a text into phrases, which joined give it back. A space is a break anyway, and cuts nothing.
func (model Model) Split(text string) (phrases []string) {
	runes, start := []rune(text), 0
	for gap := 1; gap < len(runes); gap++ {
		around := string(runes[gap-1 : gap+1])
		if outsideBrackets.MatchString(around) || model.isBreak(runes, gap) && !unbreakable.MatchString(around) {
			phrases, start = append(phrases, string(runes[start:gap])), gap
		}
	}
	return append(phrases, string(runes[start:]))
}

func (model Model) isBreak(runes []rune, gap int) bool {
	features, threshold := model()
	weight := 0
	for _, f := range features {
		if from := gap + f.start; from >= 0 && from+f.length <= len(runes) {
			weight += f.weights[string(runes[from:from+f.length])]
		}
	}
	return weight > threshold
}
