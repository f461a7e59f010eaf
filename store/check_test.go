package store_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (f *fixture) plant(command string) {
	var words []any
	for word := range strings.FieldsSeq(command) {
		words = append(words, word)
	}
	f.Do(f.t, words...)
}

// repair takes two rounds, since a counter follows from an index that the first may mend.
func (f *fixture) repair() {
	for range 2 {
		faults, err := f.Check(f.t.Context())
		require.NoError(f.t, err)
		require.NoError(f.t, f.Repair(f.t.Context(), faults))
	}
}

func TestCheckFindsDamageAndRepairRestoresTheVeryData(t *testing.T) {
	t.Parallel()
	for damage, problem := range map[string]string{
		"HSET article:1 likeCount 5":  `article:1: likeCount is "5", but should be 1`,
		"HDEL article:1 commentCount": `article:1: commentCount is "", but should be 2`,
		"HSET comment:1 likeCount 0":  `comment:1: likeCount is "0", but should be 1`,
		"HDEL article:1 id":           `article:1: id is "", but should be 1`,
		"HSET comment:2 id 1":         `comment:2: id is "1", but should be 2`,
		"DEL article:ids":             "article:ids: 1 is missing",
		"ZADD article:pub:ids 5 1":    "article:pub:ids: 1 has the score 5, but should have 20260314165827",
		"ZADD article:pub:ids 5 9":    "article:pub:ids: 9 does not belong",
		"DEL article:date:ids":        "article:date:ids: 1 is missing",
		"ZADD article:due:ids 5 1":    "article:due:ids: 1 does not belong",
		"ZADD article:status:2 5 1":   "article:status:2: 1 does not belong",
		"DEL tag:ids:go":              "tag:ids:go: 1 is missing",
		"DEL tag:pub:go":              "tag:pub:go: 1 is missing",
		"DEL tag:names":               "tag:names: go is missing",
		"HSET tag:names c C":          "tag:names: c does not belong",
		"LPOP comment:ids:1":          "comment:ids:1: 2 is missing",
		"RPOP comment:ids:1":          "comment:ids:1: 1 is missing",
		"LPUSH comment:ids:1 9":       "comment:ids:1: 9 does not belong",
		"DEL comment:thread:1":        "comment:thread:1: 9999999998 is missing",
		"DEL comment:status:approved": "comment:status:approved: 2 is missing",
		"DEL comment:likers:1":        "comment:likers:1: 2 is missing",
		"SADD comment:like:2 9":       "comment:like:2: 9 does not belong",
		"SADD article:like:9 2":       "article:like:9: 2 does not belong",
		"DEL user:likes:2":            "user:likes:2: 1 is missing",
		"DEL user:comments:1":         "user:comments:1: 1 is missing",
		"DEL article:nextval":         "article:nextval: it is below the highest id, 1",
		"SET comment:nextval 1":       "comment:nextval: it is below the highest id, 2",
		"SET user:nextval 1":          "user:nextval: it is below the highest id, 2",
	} {
		t.Run(damage, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t)
			f.discussed()
			require.Empty(t, f.Problems(t))
			sound := f.contents()
			f.plant(damage)
			assert.Contains(t, f.Problems(t), problem)
			f.repair()
			assert.Empty(t, f.Problems(t))
			assert.Equal(t, sound, f.contents())
		})
	}
}

func TestRepairDestroysNoTextThatItCannotPlace(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.discussed()
	f.published()
	f.plant("DEL article:1 article:content:2")
	f.repair()
	assert.Equal(t, []string{
		"article:2: its body is missing", "article:content:1: its article does not exist",
		"comment:1: its article, 1, does not exist", "comment:2: its article, 1, does not exist",
	}, f.Problems(t))
}

func TestAMissingRenderingIsRebuilt(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.published()
	rendering := f.Do(t, "GETDEL", "article:html:1")
	faults, err := f.Check(t.Context())
	require.NoError(t, err)
	require.Len(t, faults, 1)
	require.NoError(t, f.publish.Rerender(t.Context(), faults[0].Unrendered))
	assert.Equal(t, rendering, f.Do(t, "GET", "article:html:1"))
}

func (f *fixture) contents() map[string]any {
	ctx, all := f.t.Context(), map[string]any{}
	for _, key := range f.keys("*") {
		switch f.Raw.Type(ctx, key).Val() {
		case "hash":
			all[key] = f.hash(key)
		case "list":
			all[key] = f.list(key)
		case "set":
			all[key] = f.Raw.SMembersMap(ctx, key).Val()
		case "zset":
			all[key] = f.Raw.ZRangeWithScores(ctx, key, 0, -1).Val()
		case "stream":
			all[key] = f.Raw.XRange(ctx, key, "-", "+").Val()
		default:
			all[key] = f.Do(f.t, "GET", key)
		}
	}
	return all
}
