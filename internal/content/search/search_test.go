package search

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"
)

var quiet = slog.New(slog.DiscardHandler)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openAt(t testing.TB, dir string, docs ...Document) *Index {
	t.Helper()
	x, err := Open(dir, quiet)
	must(t, err)
	t.Cleanup(func() { must(t, x.Close()) })
	must(t, x.Apply(docs, nil))
	return x
}

func post(id int64, title, body string, tags ...string) Document {
	return Document{ID: id, Stamp: fmt.Sprint("v", id), Title: title, Body: body, Tags: tags, Public: true}
}

func private(doc Document) Document {
	doc.Public = false
	return doc
}

func expect(t *testing.T, x *Index, text string, want ...int64) {
	t.Helper()
	got, err := x.Search(t.Context(), Query{Text: text, Limit: 50})
	must(t, err)
	if !slices.Equal(got.IDs, want) || got.Total != len(want) {
		t.Errorf("%q found %v of %d, want %v", text, got.IDs, got.Total, want)
	}
}

var samples = []Document{
	post(1, "Go 言語の並行処理", "ゴルーチンとチャネル。"),
	post(2, "日記", "並行して猫を撫でた。東京、都会。ＡＢＣ１２３ ｶﾞｲﾄﾞ"),
	post(3, "Running shoes", "A happy café in Straße, at Zoë's. Don't stop."),
	post(4, "Pointers in C", "Plain words."),
	post(5, "Generics in C#", "Some code."),
	post(6, "Templates in C++17", "More code, in issue#12."),
	post(7, "Scripts", "Use redis.call('GET') to run it.", "lua", "data base"),
	post(8, "Phones", "Call me about Redis™, happiness and asynchronous work."),
	post(9, "京都", "我们喜欢搜索引擎。서울에서 만나요. ΟΔΟΣ Москва"),
	post(10, "散在", "搜索，索引，引擎"),
}

func TestQueriesFind(t *testing.T) {
	x := openAt(t, t.TempDir(), samples...)
	for text, want := range map[string][]int64{
		"並行": {1, 2}, "処": {1}, "ｇｏ 言語": {1}, "Go言語": {1}, "「Go言語」": {1}, "猫": {2}, "猫　日記": {2},
		"abc123": {2}, "ガイド": {2}, "ﾁｬﾈﾙ": {1}, "カイト": nil, "京都": {9}, "搜索引擎": {9, 10}, "「搜索引擎」": {9}, "서울": {9},
		"οδος ": {9}, "москва": {9},
		"run ": {3, 7}, "running ": {3, 7}, "runs": {3, 7}, "happy ": {8, 3},
		"cafe": {3}, "CAFÉ": {3}, "cafe\u0301": {3}, "strasse": {3}, "zoe ": {3}, "zoe’s": {3}, "don’t": {3},
		"C": {4}, "c#": {5}, "C++": {6}, "Ｃ＋＋": {6}, "C++17": {6}, "issue ": {6},
		"call": {8, 7}, "redis.call": {7}, "redis.c": {7}, "redis call": {7, 8}, "lua": {7},
		"shoes lua": nil, "shoes cafe": {3},
		"runni": {3}, "asy": {8}, "asy ": nil, `"asy"`: nil, "asy work": nil, "z": {3}, "shoes h": {3},
		`"running shoes"`: {3}, "“running shoes”": {3}, `"shoes running"`: nil, `"running sh`: {3},
		`"run"`: {7}, `"data base"`: {7}, `"lua data"`: nil, `"shoes a"`: nil, `”shoes running`: {3},
		"pionters": {4}, "asynchornus": {8}, "shoos running": {3}, `"pionters"`: nil, "lux": nil,
		"more ": {6}, "code shoes": nil, "work plain": nil,
		"": nil, `"`: nil, "?!* (": nil, "🎉": nil, "\xff\x00": nil, strings.Repeat("a b ", 100): nil,
	} {
		expect(t, x, text, want...)
	}
}

func TestRankingIsStableAcrossPages(t *testing.T) {
	x := openAt(t, t.TempDir())
	newer := post(4, "", "comet")
	newer.Date = time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	for _, doc := range []Document{
		post(1, "A long title with cometary in it", ""), post(2, "", "", "comet"),
		post(3, "", strings.Repeat("comet ", 99)), newer, post(10, "", "comet"), post(9, "", "comet"),
		post(11, "", "cometary"),
	} {
		must(t, x.Apply([]Document{doc}, nil))
	}
	var got []int64
	for offset := 0; offset < 12; offset += 2 {
		page, err := x.Search(t.Context(), Query{Text: "comet", Offset: offset, Limit: 2})
		must(t, err)
		if page.Total != 7 {
			t.Errorf("total at offset %d is %d", offset, page.Total)
		}
		got = append(got, page.IDs...)
	}
	if want := []int64{1, 2, 3, 4, 10, 9, 11}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPrivateDocumentsLeaveNoTrace(t *testing.T) {
	x := openAt(t, t.TempDir(), post(1, "garden", ""), post(2, "ひみつ7391", "warden g"))
	expect(t, x, "warden", 2)
	must(t, x.Apply([]Document{private(post(2, "ひみつ7391", "warden g"))}, nil))
	expect(t, x, "ひみつ7391")
	expect(t, x, "warden", 1)
	expect(t, x, "g", 1)
	got, err := x.Search(t.Context(), Query{Text: "warden", Limit: 5, IncludePrivate: true})
	must(t, err)
	if !slices.Equal(got.IDs, []int64{2}) {
		t.Errorf("the author found %v", got.IDs)
	}
}

func TestPrefixWithThousandsOfCompletionsMissesNone(t *testing.T) {
	var docs []Document
	for id := range int64(3000) {
		docs = append(docs, post(id, fmt.Sprint("x", id), ""))
	}
	got, err := openAt(t, t.TempDir(), docs...).Search(t.Context(), Query{Text: "x"})
	must(t, err)
	if got.Total != len(docs) {
		t.Errorf("found %d", got.Total)
	}
}

func TestSearchStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := openAt(t, t.TempDir(), samples...).Search(ctx, Query{Text: "code"}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTheBestFewAreThoseOfAFullSort(t *testing.T) {
	hits := make([]hit, 300)
	for i := range hits {
		hits[i] = hit{score: score{mentions: int16(i * 7 % 5)}, entry: entry{id: int64(i), date: int64(i * 31 % 17)}}
	}
	want := slices.SortedFunc(slices.Values(hits), bestFirst)
	for _, count := range []int{0, 1, 10, 100, 101, 300, 600} {
		got := slices.Clone(hits)
		sortBest(got, count)
		if count = min(count, len(hits)); !slices.Equal(want[:count], got[:count]) {
			t.Errorf("the best %d are %v", count, got[:count])
		}
	}
}
