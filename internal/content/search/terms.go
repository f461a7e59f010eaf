package search

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Terms is what a search looked for. It marks the matches in a text; the zero value marks none.
type Terms struct {
	clauses []clause
	phrases int    // the first so many clauses are the query as typed: they rank a document, which may lack them
	needs   []need // a document must meet them all

	phraseBytes map[int64]int // where, by id, ranking came upon a phrase in a long body
}

// need lists, by their indexes, the clauses of which a document must hold one.
type need []int

// stopWords need not be in a document, unless they are quoted or the query has no others.
var stopWords = strings.Fields(`a an and are as at be by do does for from how i in into is it its my of on or that the
	this to was what with`)

// Particles join the words of a query that has no spaces, and need not be in a document either.
const (
	japaneseParticles = "のはがをにでともへや"
	chineseParticles  = "的了和与與及之在是"
)

// questionWords are the stop words with which a question in Chinese begins.
var questionWords = strings.Fields("如何 怎么样 怎么 怎样 为什么 什么是 怎麼樣 怎麼 怎樣 為什麼 什麼是")

// terms works out what documents must hold. Being lenient lets the first or last character of a run be a word.
func (q query) terms(lenient bool) Terms {
	t := Terms{clauses: slices.Clone(q.phrases), phrases: len(q.phrases)}
	needed := slices.DeleteFunc(slices.Clone(q.typed), clause.isStopWord)
	if len(needed) == 0 {
		needed = q.typed
	}
	for _, c := range needed {
		if !c.mayBeSeveralWords() {
			t.needs = append(t.needs, need{t.add(c)})
			continue
		}
		for _, part := range c.withoutQuestionWord().splitJapanese() {
			t.needPieces(part, lenient)
		}
	}
	return t
}

func (t *Terms) add(c clause) int {
	t.clauses = append(t.clauses, c)
	return len(t.clauses) - 1
}

// needPieces asks for a run without knowing where its words end: each character must be in the document together
// with a neighbour that it has in the query. So 数据库优化 finds 数据库性能优化, by 数据, 据库 and 优化.
// Two kana or Thai letters would be found anywhere, so those go by threes.
func (t *Terms) needPieces(run clause, lenient bool) {
	if len(run) <= 2 {
		t.needs = append(t.needs, need{t.add(run)})
		return
	}
	needs := make([]need, len(run))
	offer := func(from, to int) {
		piece := t.add(run[from:to])
		for i := from; i < to; i++ {
			needs[i] = append(needs[i], piece)
		}
	}
	isTellingPair := func(i int) bool { return run[i].isIn(unicode.Han, unicode.Hangul) || run[i+1].isIn(unicode.Han) }
	for i := range len(run) - 1 {
		if isTellingPair(i) {
			offer(i, i+2)
		}
		if i+2 < len(run) && (!isTellingPair(i) || !isTellingPair(i+1)) {
			offer(i, i+3)
		}
	}
	for i, w := range run {
		isEnd := i == 0 || i == len(run)-1
		if isEnd && lenient && w.isIn(unicode.Han) {
			offer(i, i+1)
		}
		if isEnd || len(run) == 3 || !strings.Contains(chineseParticles, w.text) {
			t.needs = append(t.needs, needs[i])
		}
	}
}

func (c clause) isStopWord() bool {
	return len(c) == 1 && !c[0].quoted && slices.Contains(stopWords, c[0].text)
}

func (c clause) withoutQuestionWord() clause {
	for _, question := range questionWords {
		letters := strings.Split(question, "")
		isLetter := func(w *word, letter string) bool { return w.text == letter }
		if len(c) > len(letters)+1 && slices.EqualFunc(c[:len(letters)], letters, isLetter) {
			return c[len(letters):]
		}
	}
	return c
}

func (c clause) mayBeSeveralWords() bool { return len(c) > 2 && c[0].unspaced && !c[0].quoted }

// splitJapanese cuts a run where its script shows that a word ends: around katakana, and at a lone particle.
func (c clause) splitJapanese() []clause {
	var parts []clause
	start, inKatakana := 0, c[0].isIn(unicode.Katakana)
	for i := 1; i < len(c); i++ {
		isKatakana := c[i].isIn(unicode.Katakana) || inKatakana && c[i].text == "ー"
		isParticle := i+1 < len(c) && strings.Contains(japaneseParticles, c[i].text) &&
			!c[i-1].isIn(unicode.Hiragana) && !c[i+1].isIn(unicode.Hiragana)
		if start < i && (isParticle || isKatakana != inKatakana) {
			parts, start = append(parts, c[start:i]), i
		}
		if inKatakana = isKatakana; isParticle {
			start = i + 1
		}
	}
	return append(parts, c[start:])
}

func (w *word) isIn(scripts ...*unicode.RangeTable) bool {
	first, _ := utf8.DecodeRuneInString(w.text)
	return unicode.In(first, scripts...)
}
