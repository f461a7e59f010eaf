package phrase

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestJapaneseIsCutIntoPhrases(t *testing.T) {
	t.Parallel()
	for _, want := range []string{
		"Goで|作る|Raft 第1回", "今日は|天気です。", "設定の|読み込みを|速く|する", "書評：|『雪国』を|読む", "あ", "",
	} {
		assert.Equal(t, want, strings.Join(Japanese.Split(strings.ReplaceAll(want, "|", "")), "|"))
	}
}

func TestChineseIsCutBetweenWords(t *testing.T) {
	t.Parallel()
	assert.Subset(t, Chinese.Split("一年的天气记录"), []string{"天气", "记录"})
}
