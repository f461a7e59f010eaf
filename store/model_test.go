package store_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
)

// world is a store beside a model of what it should hold. The operations are in operations_test.go.
type world struct {
	*fixture
	random                   *rand.Rand
	articles                 map[int64]*modelArticle
	comments                 map[int64]*modelComment
	lastArticle, lastComment int64
}

type modelArticle struct {
	title          string
	tags           []string
	status         blog.Status
	pinned, closed bool
	issued         time.Time
	likers         map[int64]bool
}

type modelComment struct {
	article int64
	status  blog.CommentStatus
	erased  bool
	likers  map[int64]bool
}

const modelUsers = 4

var modelTags = []string{"go", "日記", "redis"}

func TestRandomOperationsAgreeWithAModel(t *testing.T) {
	t.Parallel()
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			w := &world{
				fixture: newFixture(t), random: rand.New(rand.NewPCG(seed, 1)),
				articles: map[int64]*modelArticle{}, comments: map[int64]*modelComment{},
			}
			w.Do(t, "SET", "user:nextval", modelUsers)
			var deck []operation
			for _, op := range operations {
				deck = append(deck, slices.Repeat([]operation{op}, op.weight)...)
			}
			for step := 1; step <= 600; step++ {
				op := pick(w, deck)
				t.Log(step, op.name)
				op.run(w)
				if step%15 == 0 {
					w.compare()
				}
			}
		})
	}
}

func pick[T any](w *world, choices []T) T { return choices[w.random.IntN(len(choices))] }

// recent favours the newest ids, so that operations meet, and sometimes gives one that does not exist.
func (w *world) recent(last int64) int64 { return max(1, last+1-w.random.Int64N(7)) }
func (w *world) chance(oneIn int) bool   { return w.random.IntN(oneIn) == 0 }
func (w *world) user() int64             { return 1 + w.random.Int64N(modelUsers) }

// expect requires an operation to succeed exactly when the model allows it, and reports whether it did.
func (w *world) expect(allowed bool, err error) bool {
	w.t.Helper()
	if allowed {
		require.NoError(w.t, err)
	} else {
		require.True(w.t, blog.IsKind(err, blog.Missing) || blog.IsKind(err, blog.Refused), "want a refusal, got %v", err)
	}
	return allowed
}

func (w *world) isPublic(id int64) bool {
	return w.articles[id] != nil && w.articles[id].status == blog.Published
}

func (w *world) isVisible(articleID, id int64) bool {
	c := w.comments[id]
	return w.isPublic(articleID) && c != nil && c.article == articleID && c.status == blog.Approved
}

func (w *world) compare() {
	t := w.t
	require.Empty(t, w.Problems(t))
	ids, err := w.ArticleIDs(t.Context())
	require.NoError(t, err)
	require.ElementsMatch(t, slices.Collect(maps.Keys(w.articles)), ids)
	require.Equal(t, w.wantedFrontList(), w.frontList(1+w.random.IntN(5)))

	commentCounts := map[int64]int64{}
	require.Len(t, w.keys("comment:[0-9]*"), len(w.comments))
	for id, want := range w.comments {
		got, err := w.Comment(t.Context(), id)
		require.NoError(t, err)
		require.Equal(t, []any{want.status, len(want.likers)}, []any{got.Status, int(got.LikeCount)}, "comment %d", id)
		if want.status == blog.Approved {
			commentCounts[want.article]++
		}
	}
	tagged := map[string][]string{}
	for id, want := range w.articles {
		got, err := w.Article(t.Context(), id)
		require.NoError(t, err)
		require.Equal(t,
			[]any{want.title, want.tags, want.status, want.pinned, want.issued, len(want.likers), commentCounts[id]},
			[]any{got.Title, got.Tags, got.Status, got.Pinned, got.IssueTime, int(got.LikeCount), got.CommentCount},
			"article %d", id)
		if w.isPublic(id) {
			reading, err := w.Reading(t.Context(), id, blog.Viewer{}, blog.Paging{No: 1, Size: len(w.comments) + 1})
			require.NoError(t, err)
			require.Len(t, reading.Comments.Items, int(got.CommentCount), "the visible comments of article %d", id)
		}
		for _, tag := range want.tags {
			if w.isPublic(id) {
				tagged[tag] = append(tagged[tag], strconv.FormatInt(id, 10))
			}
		}
	}
	for _, tag := range modelTags {
		require.ElementsMatch(t, tagged[tag], w.Raw.ZRange(t.Context(), "tag:pub:"+tag, 0, -1).Val(), tag)
	}
}

func (w *world) wantedFrontList() []int64 {
	var pinned, others []int64
	for _, id := range slices.SortedFunc(maps.Keys(w.articles), func(a, b int64) int {
		return cmp.Or(w.articles[b].issued.Compare(w.articles[a].issued), cmp.Compare(b, a))
	}) {
		if w.isPublic(id) && w.articles[id].pinned {
			pinned = append(pinned, id)
		} else if w.isPublic(id) {
			others = append(others, id)
		}
	}
	return append(pinned, others...)
}
