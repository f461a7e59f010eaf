package search

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func join(spans []Span, before, after string) string {
	var text strings.Builder
	for _, span := range spans {
		if span.Match {
			text.WriteString(before + span.Text + after)
		} else {
			text.WriteString(span.Text)
		}
	}
	return text.String()
}

var unbracket = strings.NewReplacer("[", "", "]", "")

func termsOf(t *testing.T, query, text string) Terms {
	t.Helper()
	result, err := openAt(t, t.TempDir(), post(1, "", text)).Search(t.Context(), Query{Text: query})
	must(t, err)
	return result.Terms
}

func TestHighlightMarksTheOriginalText(t *testing.T) {
	for query, want := range map[string]string{
		"run ":       "[Running] and [runs], not rung",
		"runni":      "[Running], not run",
		"pionters":   "On [pointers]",
		"ガイド abc":    "㍿の[ｶﾞｲﾄﾞ]と[ＡＢＣ]",
		"株式":         "ﬁ [㍿]です",
		"cafe fine":  "[Cafe\u0301] is [ﬁne]",
		"京都":         "東京、都と[京都]の都",
		"c#":         "C, [C#] and C++",
		`"red ink"`:  "red, blue ink, [red ink]",
		"redis.call": "call [redis.call]()",
		"葛城":         "[葛\U000E0100城]市",
	} {
		text := unbracket.Replace(want)
		if got := join(termsOf(t, query, text).Highlight(text), "[", "]"); got != want {
			t.Errorf("%q: got %q, want %q", query, got, want)
		}
	}
}

func TestSnippet(t *testing.T) {
	filler, kana := strings.Repeat("some words ", 50), strings.Repeat("あいうえお", 50)
	const flag = "🇯🇵"
	for _, c := range []struct{ query, text, want string }{
		{"comet", "A comet.", "A [comet]."},
		{"comet", filler, "some words some words…"},
		{"comet", filler + "Comet " + filler, "…words [Comet] some words…"},
		{"comet", filler + "comet", "…some words some words [comet]"},
		{"red ink", "red " + filler + "ink is red " + filler, "…words [ink] is [red] some…"},
		{"cafe", filler + "café " + filler, "…words [café] some words…"},
		{"pionters", filler + "pointers " + filler, "…words [pointers] some…"},
		{"猫", kana + "猫" + kana, "…おあいうえお[猫]あいうえおあいうえおあいうえおあい…"},
		{"comet", strings.Repeat(flag, 40), strings.Repeat(flag, 12) + "…"},
		{"comet", "x" + strings.Repeat(flag, 40), "x" + strings.Repeat(flag, 11) + "…"},
		{"comet", " ", ""},
	} {
		if got := join(termsOf(t, c.query, c.text).Snippet(c.text, 24), "[", "]"); got != c.want {
			t.Errorf("%q: got %q, want %q", c.query, got, c.want)
		}
	}
}

func FuzzQueriesAndSnippets(f *testing.F) {
	for _, doc := range samples {
		f.Add(doc.Title, doc.Body+doc.Title, 10)
	}
	f.Add(`"a 「b`, "\xffa\u0301 ㍿ 👨‍👩‍👧 b", 1)
	x := openAt(f, f.TempDir(), samples...)
	f.Fuzz(func(t *testing.T, query, text string, length int) {
		result, err := x.Search(t.Context(), Query{Text: query, Offset: length, Limit: length})
		must(t, err)
		whole := result.Terms.Highlight(text)
		if got := join(whole, "", ""); got != text {
			t.Errorf("highlighting changed the text to %q", got)
		}
		snippet := result.Terms.Snippet(text, length)
		if got := strings.Trim(join(snippet, "", ""), ellipsis); !strings.Contains(text, got) {
			t.Errorf("%q is not in the text", got)
		}
		for _, span := range append(whole, snippet...) {
			if span.Text == "" || utf8.ValidString(text) && !utf8.ValidString(span.Text) {
				t.Errorf("bad span %q", span.Text)
			}
		}
	})
}
