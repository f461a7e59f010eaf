package blog

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSlugify(t *testing.T) {
	for text, want := range map[string]string{
		"Hello, World!": "hello-world", "雨の日": "雨の日", "Ｇｏ　言語": "go-言語", "🍣🍵": "", "！？": "", "Don’t stop": "dont-stop",
		"cafe\u0301": "café", "ｶﾞｲﾄﾞ": "ガイド", "हिन्दी": "हिन्दी", "../a/b?c#d": "a-b-c-d", "コーヒー": "コーヒー",
		strings.Repeat("㍿", MaxSlug): strings.Repeat("株式会社", MaxSlug/4),
	} {
		assert.Equal(t, want, Slugify(text))
		assert.Equal(t, want, Slugify(want))
	}
	assert.Equal(t, strings.Repeat("abc-", 19)+"abc", TitleSlug(strings.Repeat("abc ", 70)))
	assert.NoError(t, CheckLength("slug", TitleSlug(strings.Repeat("हिं", 100)), MaxSlug))
}

func TestTags(t *testing.T) {
	for name, want := range map[string]string{
		"C": "c", "C#": "c-sharp", "Ｃ＃": "c-sharp", "C++": "c-plus-plus", "CI/CD": "ci-cd", "日記": "日記",
		".NET": "dot-net", "🍣": "🍣", "??": "3f3f",
	} {
		assert.Equal(t, want, TagSlug(name))
	}
	tags, err := CleanTags(SplitTags(" Go,go、日記；; ,C#\r\nC"))
	require.NoError(t, err)
	assert.Equal(t, []string{"Go", "日記", "C#", "C"}, tags)
}

func TestTruncateKeepsCharactersWhole(t *testing.T) {
	const family = "👨\u200d👩\u200d👧"
	start := strings.Repeat("あ", 63)
	for text, want := range map[string]string{
		"": "", "short": "short", start + family + "𠮷": start + family, start + "𠮷" + family: start + "𠮷",
		start + "か\u3099き": start + "か\u3099", start + "🇯🇵🇯🇵": start + "🇯🇵", "ab" + strings.Repeat("\u0301", 5000): "a",
	} {
		assert.Equal(t, want, Truncate(text, SummaryLength))
	}
}

func TestExcerptCutsBetweenWords(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "ten chars.": "ten chars.", "one, 2, three": "one, 2…", "春夏秋冬。春夏": "春夏秋冬…", "abcdefghijklm": "abcdefghij…",
	} {
		assert.Equal(t, want, Excerpt(text, 10))
	}
}

func TestCleaning(t *testing.T) {
	assert.Equal(t, "a\nb\nc\t<d>", CleanText("\uFEFFa\r\nb\rc\x00\x1b\u0085\t<d>"))
	assert.Equal(t, "a b c", CleanLine("\u3000a\r\nb\x00\u2028c "))
	email, err := ParseEmail("email", " Ａｎｎ＠Example.test ")
	require.NoError(t, err)
	assert.Equal(t, "ann@example.test", email)
	for _, typed := range []string{"", "ann", "Ann <ann@example.test>", "a@example.test\nb@example.test"} {
		_, err := ParseEmail("email", typed)
		assert.True(t, IsKind(err, Invalid), typed)
	}
}

func TestParseTime(t *testing.T) {
	zone, err := time.LoadLocation("America/New_York")
	require.NoError(t, err)
	for _, typed := range []string{
		"2027-03-20 09:00", "2027-03-20T09:00", " 2027/3/20  9:00 ", "2027.3.20 9:00", "２０２７年３月２０日 ９：００", "2027年3月20日9時00分",
		"2027-03-20t13:00:00z", "2027-03-20T22:00:00.5+09:00", "2027-03-20 22:00 +0900", "2027-03-20 22:00 +09:00",
	} {
		parsed, err := ParseTime("issueTime", typed, zone)
		assert.NoError(t, err, typed)
		assert.Equal(t, time.Date(2027, 3, 20, 13, 0, 0, 0, time.UTC), parsed, typed)
	}
	for _, typed := range []string{"", "03/04/2027", "2027-02-30", "0999-01-01", "9999-12-31 23:00", "soon"} {
		_, err := ParseTime("issueTime", typed, zone)
		assert.True(t, IsKind(err, Invalid), typed)
	}
}
