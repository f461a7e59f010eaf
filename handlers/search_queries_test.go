package handlers_test

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/testkit/apptest"
)

func TestWhatEachKindOfQueryFinds(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	tagged(b, "Tagged", "Gardening", "園芸")
	addPage(b, "Colophon", "")
	for title, content := range map[string]string{
		"Sharp": "Written in C# today.", "Plus": "Written in C++ today.",
		"Script": "<pre><code>redis.call('GET', k)</code></pre>",
		"Cat":    "うちの猫は ABC123 という。", "Ordered": "The quick brown fox.", "Shuffled": "Brown and quick.",
		"Wheat": "Fields of wheat.", "Cheat": "Never cheat at typography.",
	} {
		b.Post(title, content)
	}
	b.Settle()
	find := func(query string) []string {
		return b.Visitor().Get("/search?q=" + url.QueryEscape(query)).Expect(200).Texts(".entry h2")
	}
	for query, want := range map[string][]string{
		"gardening": {"Tagged"}, "園芸": {"Tagged"}, "colophon": {"Colophon"},
		"猫": {"Cat"}, "ＡＢＣ１２３": {"Cat"}, "Ｃ＃": {"Sharp"},
		"C#": {"Sharp"}, "c++": {"Plus"}, "call": {"Script"}, "redis.call": {"Script"},
		"typog": {"Cheat"}, "quick bro": {"Ordered", "Shuffled"},
		`"quick brown"`: {"Ordered"}, "「quick brown」": {"Ordered"}, `"brown quick"`: nil,
		"typograhpy": {"Cheat"}, "wheat": {"Wheat"}, "xylophone": nil,
	} {
		assert.ElementsMatch(t, want, find(query), query)
	}
	for _, query := range []string{"", " ", `"`, `""`, "*", "+-", "title:(", `\`, "/[/", "~2^", "%", "\x00", "👨‍👩‍👧"} {
		assert.Empty(t, find(query), query)
	}
}
