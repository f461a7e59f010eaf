package handlers_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/testkit/apptest"
)

func TestEveryCombinationOfFiltersListsTheRightArticles(t *testing.T) {
	t.Parallel()
	b, random := apptest.New(t), rand.New(rand.NewPCG(1, 2))
	var all []blog.Article
	for n := range 60 {
		in := publish.Input{
			Title: new(numbered([]string{"Rain", "Snow"}[random.IntN(2)], n)), Status: new(blog.Status(random.IntN(4))),
			Tags: &[]string{[]string{"C#", "日記", "日記"}[random.IntN(3)]}, IsPage: new(random.IntN(5) == 0),
		}
		if *in.Status == blog.Scheduled {
			in.IssueTime = new(b.Clock.Now().AddDate(1, 0, 0))
		}
		all = append(all, b.Add(in).Article)
		if n%20 != 0 { // articles of the same second test the order of ties
			b.Clock.Advance(-time.Second)
		}
	}
	slices.Reverse(all)
	b.Settle()
	api := b.API()
	for i := range 2 * 3 * 3 * 5 {
		q, tag := []string{"", "rai"}[i%2], []string{"", "c-sharp", "none"}[i/2%3]
		kind, status := []string{"", "post", "page"}[i/6%3], []string{"", "0", "1", "2", "3"}[i/18]
		var want, got []int64
		counts := map[blog.Status]int{}
		for _, a := range all {
			if strings.HasPrefix(strings.ToLower(a.Title), q) && (tag == "" || tag == blog.TagSlug(a.Tags[0])) &&
				(kind == "" || kind == a.Type()) {
				if counts[a.Status]++; status == "" || status == strconv.Itoa(int(a.Status)) {
					want = append(want, a.ID)
				}
			}
		}
		path := fmt.Sprintf("/admin/article/list?q=%s&tag=%s&type=%s&status=%s&count=7", q, tag, kind, status)
		for no := 1; no <= len(want)/7+1; no++ {
			page := apptest.Data[list[article]](api.Get(fmt.Sprintf("/api%s&pageNo=%d", path, no)))
			require.Equal(t, len(want), page.Total, path)
			for _, a := range page.List {
				got = append(got, a.ID)
			}
		}
		if q != "" { // the order is by relevance
			slices.Sort(want)
			slices.Sort(got)
		}
		assert.Equal(t, want, got, path)
		tabs := fmt.Sprint(counts[blog.Draft], counts[blog.Scheduled], counts[blog.Published], counts[blog.Trashed])
		assert.Equal(t, tabs, strings.Join(api.Get(path).Texts(".tabs span")[1:], " "), path)
	}
}

func TestTheListMarksPagesAndUnpublishedEdits(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	_, err := b.Publish.Autosave(t.Context(), b.Post("Rain", "").ID, publish.Input{Title: new("More rain")})
	require.NoError(t, err)
	b.Add(publish.Input{Title: new("About"), IsPage: new(true)})
	page := b.Author().Get("/admin/article/list").Has("/admin/article/new?type=page")
	assert.Equal(t, []string{"Draft", "Page", "Published", "Unpublished edits"}, page.Texts(".rows .badge"))
	b.API().Get("/api/admin/article/list?type=post").Has(`"hasWaitingEdits":true`)
	b.API().Get("/api/admin/article/list?type=page").Has(`"hasWaitingEdits":false`)
}

type bulkReport struct {
	Done    []int64
	Skipped []struct{ Reason string }
	Undo    object
}

// oneOfEach is a blog whose articles 1 to 4 have the statuses 0 to 3. The first has the tag "tea".
func oneOfEach(t *testing.T) *apptest.Blog {
	t.Helper()
	b := apptest.New(t)
	addTagged(b, "Drafted", blog.Draft, "tea")
	addTagged(b, "Out", blog.Published)
	addTagged(b, "Binned", blog.Trashed)
	b.Add(publish.Input{Title: new("Later"), Status: new(blog.Published), IssueTime: new(b.Clock.Now().AddDate(1, 0, 0))})
	return b
}

func filing(b *apptest.Blog) (state string) {
	for id := range int64(4) {
		state += fmt.Sprint(int(b.Stored(id+1).Status), b.Stored(id+1).Tags)
	}
	return state
}

func TestEachBulkActionReportsRepeatsAndUndoes(t *testing.T) {
	t.Parallel()
	b := oneOfEach(t)
	api, start := b.API(), filing(b)
	for _, c := range []struct {
		action, after, firstReason string
		done                       []int64
	}{
		{"pub", "1 [tea]1 []2 []3 []", "already published", []int64{1}},
		{"retract", "0 [tea]0 []2 []0 []", "already a draft", []int64{2, 4}},
		{"del", "2 [tea]2 []2 []2 []", "already in the trash", []int64{1, 2, 4}},
		{"restore", "0 [tea]1 []0 []3 []", "not in the trash", []int64{3}},
		{"removeTag", "0 []1 []2 []3 []", "does not have", []int64{1}},
		{"addTag", "0 [tea]1 [tea]2 [tea]3 [tea]", "already has", []int64{2, 3, 4}},
	} {
		request := object{"action": c.action, "ids": []int{1, 2, 2, 3, 4, 99}, "name": "TEA"}
		report := apptest.Data[bulkReport](api.JSON("/api/admin/article/bulk", request))
		assert.Equal(t, c.done, report.Done, c.action)
		require.Len(t, report.Skipped, 5-len(c.done), c.action)
		assert.Contains(t, report.Skipped[0].Reason, c.firstReason)
		assert.Equal(t, c.after, filing(b), c.action)
		b.ExpectNoWrite(c.action, func() {
			api.JSON("/api/admin/article/bulk", request).Has(`"done":[]`, `"undo":null`, "no longer exists")
		})
		api.JSON("/api/admin/article/bulk", report.Undo).Has(`"skipped":[]`)
		assert.Equal(t, start, filing(b), c.action)
	}
	api.JSON("/api/admin/article/bulk", object{"action": "purge", "ids": "1, 2 3"}).Has(`"done":[3]`, `"undo":null`)
	b.ExpectConsistent()
}

func TestBulkActionsWorkAsPlainForms(t *testing.T) {
	t.Parallel()
	b := oneOfEach(t)
	author, start := browser(b.Author()), filing(b)
	page := author.Get("/admin/article/list?type=post")
	path, all := page.Find("#rd-bulk").AttrOr("action", ""), page.Find("#rd-select-all").AttrOr("value", "")
	author.Form(path, "action", "del").Has("Select at least one")
	page = author.Form(path, "action", "del", "ids", all, "ids", "1").
		Has("Moved 3 articles", "Skipped “Binned”: It is already in the trash.")
	page = author.Form(page.Find(".banner form").AttrOr("action", "")).Has("Restored 3 articles.")
	assert.Equal(t, start, filing(b))
	assert.Equal(t, []string{"Posts"}, page.Texts("option[selected]"))
	author.Form("/admin/article/emptyTrash").Has("Deleted 1 article for good.")
	b.API().JSON("/api/admin/article/emptyTrash", nil).Has(`"changed":0`)
	assert.Equal(t, []string{"Later", "Out", "Drafted"}, author.Get("/admin/article/list").Texts(".row-title"))
	b.ExpectConsistent()
}

func TestABadBulkRequestChangesNothing(t *testing.T) {
	t.Parallel()
	b := oneOfEach(t)
	api, tooMany := b.API(), make([]int, publish.MaxBulk+1)
	for i := range tooMany {
		tooMany[i] = i + 1
	}
	b.ExpectNoWrite("bad requests", func() {
		for told, request := range map[string]object{
			"action: Use": {"action": "top", "ids": 1}, "ids: Select": {"action": "del"},
			"ids: Use": {"action": "del", "ids": []any{1, 2.5}}, "1000": {"action": "del", "ids": tooMany},
			"name: Type": {"action": "addTag", "ids": 1}, "name: Give": {"action": "addTag", "ids": 1, "name": "a,b"},
		} {
			expectCode(t, api.JSON("/api/admin/article/bulk", request).Has(told), 400, 140)
		}
		api.Form("/admin/article/bulk?type=book", "action", "del", "ids", "1").Expect(400)
	})
}
