package search

import (
	"strings"
	"testing"
)

func TestAQueryWithoutSpacesFindsItsWordsApart(t *testing.T) {
	x := openAt(t, t.TempDir(),
		post(1, "北京的秋天", "还有北京的雪。"), post(2, "", "北京秋天很美"), post(3, "", "南京的秋天，北方的春天"),
		post(4, "", "数据库性能优化"), post(5, "", "数据分析，仓库，优化"),
		post(6, "", "東京は明日、天気がいい。猫のいるカフェで食べる。その方法。"), post(7, "", "データのベース"),
		post(8, "", "デートとタベルナのベース"),
	)
	for text, want := range map[string][]int64{
		"北京秋天": {2, 1}, "北京的秋天": {1, 2}, "「北京秋天」": {2}, "北京春天": nil, "北京烤鸭": nil, "北京雪": {1},
		"数据库优化": {4}, "优化数据库": {4}, "数据库": {4}, "如何优化数据库": {4}, "怎么优化性能": {4}, "如何烤鸭": nil,
		"東京の天気": {6}, "東京天気": {6}, "猫カフェ": {6}, "食べる方法": {6}, "大阪の天気": nil, "データベース": {7},
	} {
		expect(t, x, text, want...)
	}
}

func TestThePhraseRanksFirstAndStopWordsMayBeMissing(t *testing.T) {
	x := openAt(t, t.TempDir(),
		post(1, "How to prune roses", ""), post(2, "", "I prune the roses in March."), post(3, "The Who", "roses"),
	)
	for text, want := range map[string][]int64{
		"prune the roses": {2, 1}, "prune roses": {1, 2}, `"prune the roses"`: {2}, `prune "the"`: {2}, "the ": {3, 2},
		"how to ": {1}, "prune the tulips": nil,
	} {
		expect(t, x, text, want...)
	}
}

func TestOptionalMarksDoNotMatterInAnyScript(t *testing.T) {
	const same, distinct = true, false
	for pair, want := range map[string]bool{
		"Αθήνα αθηνα": same, "ᾠδή ωδη": same, "ёлка елка": same, "за\u0301мок замок": same, "Việt viet": same,
		"שָׁלוֹם שלום": same, "مُحَمَّد محمد": same, "أحمد احمد": same, "كتـــاب كتاب": same, "ज़रूर जरूर": same,
		"İzmir izmir": same, "ǿl ol": same, "القاهرة القاهره": same,
		"がき かき": distinct, "か\u3099き かき": distinct, "パン ハン": distinct, "мой мои": distinct, "काम कम": distinct,
		"ไม่ ไม้": distinct, "강 가": distinct,
	} {
		a, b, _ := strings.Cut(pair, " ")
		for _, c := range [][2]string{{a, b}, {b, a}} {
			marked := join(parse(c[0]+" ").terms(false).Highlight(c[1]), "[", "]")
			if got := marked == "["+c[1]+"]"; got != want {
				t.Errorf("%q marks %q", c[0], marked)
			}
		}
	}
}

func TestAPassageIsShortWhereverTheMatchIs(t *testing.T) {
	filler := strings.Repeat("some red words, 言葉。", 3000)
	x := openAt(t, t.TempDir(), post(1, "Title", "old"))
	must(t, x.Apply([]Document{
		post(1, "Title", "Ink first. "+filler+" A Café. "+filler+" Then red ink, 北京的秋天。"+filler+" The end"),
	}, nil))
	passageFor := func(query, stamp string) (Terms, string) {
		result, err := x.Search(t.Context(), Query{Text: query, Limit: 1})
		must(t, err)
		passage, err := x.Passage(t.Context(), result.Terms, 1, stamp)
		must(t, err)
		return result.Terms, passage
	}
	for query, want := range map[string]string{
		"title": "Ink first.", "ink": "[Ink] first.", "cafe": "A [Café].", "red ink": "Then [red ink],",
		"words cafe": "[Café]", "北京秋天": "[北京]的[秋天]", "end": "The [end]",
	} {
		terms, passage := passageFor(query, "v1")
		got := join(terms.Snippet(passage, 40), "[", "]")
		if !strings.Contains(got, want) || len(passage) > openingBytes+len(ellipsis) {
			t.Errorf("%q: %q from %d bytes, want %q", query, got, len(passage), want)
		}
	}
	if _, passage := passageFor("ink", "v2"); passage != "" {
		t.Errorf("another revision gave %.20q", passage)
	}
	must(t, x.Apply([]Document{private(post(1, "", "ink"))}, nil))
	if _, passage := passageFor("ink", "v1"); passage != "" {
		t.Errorf("a private document gave %.20q", passage)
	}
}
