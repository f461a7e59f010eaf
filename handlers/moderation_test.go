package handlers_test

import (
	"fmt"
	"net"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/app"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
)

type queued struct {
	ID             int64
	Status, Reason string
	Undo           object
}

func queueOf(author *apptest.Client, query string) []queued {
	return apptest.Data[list[queued]](author.Get("/api/admin/comment/list?" + query)).List
}

func postOn(c *apptest.Client, pairs ...string) *apptest.Reply {
	return c.Form("/api/article/1/comment/add", append([]string{"userName", "Mika", "content", "Hello"}, pairs...)...)
}

func verdictOn(t *testing.T, b *apptest.Blog, reply *apptest.Reply) string {
	stored, err := b.Store.Comment(t.Context(), apptest.Data[queued](reply.Lacks("spam", "reason")).ID)
	apptest.Must(t, err)
	return strings.TrimSpace(fmt.Sprint(stored.Status, " ", stored.Reason))
}

func TestEachDefenceHoldsOnlyWhatItShould(t *testing.T) {
	t.Parallel()
	b, _ := populated(t)
	b.Author().Form("/admin/comment/rules", "words", "Cialis, 激安\r\n\r\n").Expect(303)
	const long = "The very same long remark, pasted again and again."
	for _, row := range [][3]string{
		{"content", "Hello", "approved"}, {"content", "Hello", "approved"},
		{"content", "<b> a < b, says a specialist", "approved"},
		{"content", "https://www.a.test https://b.test", "approved"}, {"subject", "", "approved"},
		{"content", long, "approved"},
		{"subject", "Offer", "spam honeypot"}, {"content", "https://a.test www.b.test HTTP://c.test", "pending links"},
		{"content", strings.ToUpper(long), "pending repeat"}, {"content", "ＣＩＡ\u200blis!", "pending word"},
		{"userName", "超激安店", "pending word"},
	} {
		assert.Equal(t, row[2], verdictOn(t, b, postOn(b.Visitor(), row[0], row[1])), row[1])
	}
	mender := b.Visitor()
	mender.JSON(fmt.Sprintf("/article/1/comment/%d/del", say(mender, long+"!").ID), nil).Expect(200)
	for _, want := range []string{"approved", "pending repeat"} {
		assert.Equal(t, want, verdictOn(t, b, postOn(mender, "content", long+"!")))
	}
}

func TestModesAndBlocks(t *testing.T) {
	t.Parallel()
	b, known := populated(t)
	api, newcomer := b.API(), b.Visitor()
	for _, step := range []struct {
		path   string
		writer *apptest.Client
		want   string
	}{
		{"rules?mode=first", newcomer, "pending first"}, {"2/approve", newcomer, "approved"},
		{"2/hold", newcomer, "pending first"},
		{"rules?mode=all", known, "pending all"}, {"rules?mode=suspicious", known, "approved"},
		{"1/block", known, "spam blocked"}, {"1/block", b.Visitor(), "pending address"}, {"1/unblock", known, "approved"},
	} {
		api.JSON("/admin/comment/"+step.path, nil).Expect(200)
		assert.Equal(t, step.want, verdictOn(t, b, postOn(step.writer)), step.path)
	}
	b.Author().Form("/admin/comment/rules", "mode", "x", "words", "kept").Expect(400).Has("kept")
}

func TestNobodyPosesAsTheAuthor(t *testing.T) {
	t.Parallel()
	b, reader := populated(t)
	for _, name := range []string{"test  author", "Tеst Authοr", "Ｔest\u200bAuthor", "Test Author (admin)",
		"Test Author · Author"} {
		postOn(reader, "userName", name).Expect(400).Has("userName")
	}
	postOn(reader, "email", apptest.AuthorEmail, "byAuthor", "true").Has(`"byAuthor":false`)
	postOn(b.API()).Has(`"byAuthor":true`)
}

func TestAHeldReplyIsSeenOnlyByItsWriterAndTheAuthorAndIsInNoCount(t *testing.T) {
	t.Parallel()
	b, other := populated(t)
	author, writer := b.Author(), b.Visitor()
	author.JSON("/admin/comment/rules", object{"mode": "all"}).Expect(200)
	postOn(writer, "content", "hush7391", "parentId", "1").Expect(200)
	other.JSON("/article/1/like", nil).Expect(200)
	writer.Get("/article/1-rain").Has("hush7391", "1 comment<")
	author.Get("/admin/comment/list").Has("hush7391")
	author.Get("/admin").Has("1 comment is waiting")
	for _, path := range append(pages(t, b), "/article/1/comment/2", "/article/1/comment/2/reply",
		"/article/1/comment/2/edit") {
		other.Get(path).Lacks("hush7391")
		b.Visitor().Get(path).Lacks("hush7391")
	}
	assert.EqualValues(t, 1, b.Stored(1).CommentCount)
	for i, action := range []string{"approve", "del", "del"} {
		author.Form("/admin/comment/2/" + action).Expect(303)
		assert.Equal(t, []int64{[]int64{2, 1, 1}[i], 1}, []int64{b.Stored(1).CommentCount, b.Stored(1).LikeCount})
	}
}

func TestAnEditIsJudgedAgainAndIsOnlyTheWritersForAWhile(t *testing.T) {
	t.Parallel()
	b, writer := populated(t)
	edit := func(c *apptest.Client, text string) *apptest.Reply {
		return c.JSON("/article/1/comment/1/edit", object{"content": text})
	}
	edit(b.Visitor(), "Mine").Expect(403)
	edit(b.API(), "Mine").Expect(403)
	assert.Equal(t, "approved", verdictOn(t, b, edit(writer, "Better").Has(`"edited"`)))
	for _, text := range []string{strings.Repeat("https://a.test ", 3), "Harmless"} {
		assert.Equal(t, "pending links", verdictOn(t, b, edit(writer, text)))
	}
	b.Clock.Advance(blog.EditWindow + time.Second)
	edit(writer, "Late").Expect(409)
	writer.JSON("/article/1/comment/1/del", nil).Expect(200)
}

func TestAnAddressIsNeverPublicAndErasingLeavesOnlyReplies(t *testing.T) {
	t.Parallel()
	b, other := populated(t)
	writer := b.Visitor()
	postOn(writer, "email", "mika@example.test").Expect(200).Lacks("mika@")
	postOn(other, "userName", "Noor", "content", "An answer", "parentId", "2").Expect(200)
	writer.JSON("/article/1/like", nil).Expect(200)
	for _, path := range append(pages(t, b), "/article/1/comment/2/reply") {
		other.Get(path).Lacks("mika@")
		writer.Get(path).Lacks("mika@")
	}
	b.Author().Get("/admin/comment/list").Has("mika@example.test")
	writer.Form("/reader/erase").Expect(303)
	other.Get("/article/1-rain").Has("An answer").Lacks("Mika", "Hello")
	for _, key := range b.Raw.Keys(t.Context(), "*").Val() {
		assert.NotRegexp(t, "Mika|mika@|Hello", fmt.Sprint(b.Raw.HGetAll(t.Context(), key).Val()), key)
	}
	assert.Zero(t, b.Stored(1).LikeCount)
	b.API().JSON("/admin/comment/2/approve", nil).Expect(404)
	b.ExpectConsistent()
}

func TestTheQueueSearchesActsOnManyAndUndoes(t *testing.T) {
	t.Parallel()
	b, reader := populated(t)
	api := b.API()
	say(reader, strings.Repeat("https://a.test ", 3))
	assert.Len(t, queueOf(api, "status=approved&q=FIRST+reader"), 1)
	assert.Empty(t, queueOf(api, "status=approved&q=snow"))
	for _, path := range []string{"bulk?action=approve", "bulk?action=hold", "bulk?action=spam", "bulk?action=del",
		"bulk?action=block", "2/reply"} {
		done := apptest.Data[queued](api.JSON("/admin/comment/"+path, object{"ids": []int{1, 2, 99}, "content": "Thanks"}))
		assert.NotEmpty(t, done.Undo, path)
		api.JSON("/admin/comment/undo", done.Undo).Expect(200)
		assert.Equal(t, []queued{{ID: 2, Status: "pending", Reason: "links"}}, queueOf(api, ""), path)
		assert.EqualValues(t, 1, b.Stored(1).CommentCount, path)
		api.Get("/api/admin/comment/rules").Has(`"blocked":[]`)
	}
	api.JSON("/admin/comment/bulk", object{"action": "burn", "ids": 1}).Expect(400)
	b.Author().Form("/admin/comment/99/reply", "content", "Kept words").Expect(404).Has("Kept words")
	b.ExpectConsistent()
}

func TestAPermalinkFindsItsPage(t *testing.T) {
	t.Parallel()
	b, _ := populated(t)
	api := b.API()
	for range blog.CommentsPerPage {
		say(api, "Later")
	}
	assert.Equal(t, "/article/1-rain?comments=2#comment-1", b.Visitor().Get("/article/1/comment/1").Header.Get("Location"))
}

func TestSpamExpiresAndWhatIsHeldIsBounded(t *testing.T) {
	t.Parallel()
	b, reader := populated(t)
	for status, count := range map[blog.CommentStatus]int{blog.Pending: blog.MaxPending,
		blog.Spam: blog.MaxDiscarded + 5} {
		for range count {
			_, err := b.Store.AddComment(t.Context(),
				blog.Comment{ArticleID: 1, Content: "x", Status: status, Created: b.Clock.Now()}, "", "")
			apptest.Must(t, err)
		}
	}
	postOn(reader, "content", strings.Repeat("https://a.test ", 3)).Has("Too many comments")
	postOn(reader).Expect(200)
	for _, left := range []int{blog.MaxDiscarded, 0} {
		b.Settle()
		assert.Len(t, b.Raw.Keys(t.Context(), "comment:[0-9]*").Val(), 2+blog.MaxPending+left)
		b.Clock.Advance(blog.DiscardAfter)
	}
}

func TestABotThatDropsItsCookieCannotInflateLikes(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	b.Post("Rain", "")
	for range 2 {
		for range 25 {
			b.Visitor().JSON("/article/1/like", nil)
		}
		assert.EqualValues(t, 20, b.Stored(1).LikeCount)
		assert.Len(t, b.Raw.Keys(t.Context(), "session:*").Val(), 20)
		for _, key := range b.Raw.Keys(t.Context(), "limit:reader:*").Val() {
			apptest.Must(t, b.Raw.Del(t.Context(), key).Err()) // as an hour would
		}
	}
}

func TestReadersBehindAProxyHaveLimitsOfTheirOwnOnlyIfItIsTrusted(t *testing.T) {
	t.Parallel()
	for firstByte, third := range map[byte]int{127: 200, 10: 429} {
		b := apptest.New(t, func(cfg *app.ServerConfig) {
			cfg.ReadersPerHour = 2
			cfg.TrustedProxies = []*net.IPNet{{IP: net.IP{firstByte, 0, 0, 0}, Mask: net.CIDRMask(8, 32)}}
		})
		b.Post("Rain", "")
		target, err := url.Parse(b.URL)
		apptest.Must(t, err)
		proxy := httptest.NewServer(httputil.NewSingleHostReverseProxy(target))
		t.Cleanup(proxy.Close)
		from := func(address string) *apptest.Client {
			c := b.Visitor().With("X-Forwarded-For", address)
			c.Origin = proxy.URL
			return c
		}
		for _, housemate := range []*apptest.Client{from("192.0.2.1"), from("192.0.2.1")} {
			for range 2 {
				housemate.JSON("/article/1/like", nil).Expect(200)
			}
			postOn(housemate).Expect(200)
		}
		assert.EqualValues(t, 2, b.Stored(1).LikeCount)
		postOn(from("192.0.2.1")).Expect(429)
		postOn(from("192.0.2.2")).Expect(third)
	}
}

// BenchmarkLongThread reports how much longer an article with 5,000 comments takes to open than one with 20.
func BenchmarkLongThread(b *testing.B) {
	site := apptest.New(b)
	var paths [2]string
	var spent [2]time.Duration
	for i, count := range []int{20, 5000} {
		post := site.Post("Rain", "<p>Text</p>")
		paths[i] = post.Path()
		for range count {
			_, err := site.Store.AddComment(b.Context(), blog.Comment{ArticleID: post.ID, UserName: "A", Content: "A *remark*",
				Status: blog.Approved, Created: site.Clock.Now()}, "", "")
			apptest.Must(b, err)
		}
	}
	reader := site.Visitor()
	reader.JSON("/article/1/like", nil).Expect(200) // with a session, no page is shared
	for b.Loop() {
		for i, path := range paths {
			start := time.Now()
			reader.Get(path).Expect(200)
			spent[i] += time.Since(start)
		}
	}
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "5000/20")
}
