package handlers_test

import (
	"net"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/app"
	"example.com/redink/internal/testkit/apptest"
)

// ways are the three manners of posting, each with the status of a success.
var ways = map[string]struct {
	done int
	post func(c *apptest.Client, path string, pairs ...string) *apptest.Reply
}{
	"form": {303, (*apptest.Client).Form},
	"HTMX": {200, func(c *apptest.Client, path string, pairs ...string) *apptest.Reply {
		return c.HTMX().Form(path, pairs...).Lacks("<html")
	}},
	"JSON": {200, func(c *apptest.Client, path string, pairs ...string) *apptest.Reply {
		body := object{}
		for i := 0; i < len(pairs); i += 2 {
			body[pairs[i]] = pairs[i+1]
		}
		return c.JSON(path, body).Has(`"code":`)
	}},
}

func TestLikesAndCommentsCountOnce(t *testing.T) {
	t.Parallel()
	for name, way := range ways {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b, other := populated(t)
			c := b.Visitor()
			for _, step := range []struct {
				path string
				want [2]int64
			}{{"like", [2]int64{1, 0}}, {"comment/1/like", [2]int64{1, 1}}, {"unlike", [2]int64{0, 1}},
				{"comment/1/unlike", [2]int64{}}} {
				for range 2 {
					way.post(c, "/article/1/"+step.path).Expect(way.done)
					thread := apptest.Data[list[comment]](c.Get("/api/article/1/comment/list"))
					assert.Equal(t, step.want, [2]int64{b.Stored(1).LikeCount, thread.List[0].LikeCount}, step.path)
				}
			}

			const typed = `Map<K,V> m; a && b; say "hi"`
			fields := []string{"content", typed, "userName", "<i>", "email", "reader@example.test", "requestId", "r1"}
			writer := b.Visitor()
			for _, c := range []*apptest.Client{b.Visitor(), writer, writer} { // the first reply, with its cookie, is lost
				way.post(c, "/article/1/comment/add", fields...).Expect(way.done).Lacks("reader@example.test")
			}
			assert.Equal(t, []string{typed, "First words"}, c.Get("/article/1-rain").Lacks("<i>").Texts(".comment-text"))

			way.post(other, "/article/1/comment/2/del").Expect(403)
			way.post(b.Visitor(), "/article/1/comment/2/del").Expect(403)
			for range 2 {
				way.post(writer, "/article/1/comment/2/del").Expect(way.done)
				assert.EqualValues(t, 1, b.Stored(1).CommentCount)
			}

			b.API().JSON("/api/admin/article/1/edit", object{"allowComment": false}).Expect(200)
			b.ExpectNoWrite("closed", func() {
				way.post(b.Visitor(), "/article/1/comment/add", fields...).Expect(409).Has("closed")
			})
			b.ExpectConsistent()
		})
	}
}

func TestABrowsersFirstLikeCountsOnceWhenItsReplyIsLost(t *testing.T) {
	t.Parallel()
	b, _ := populated(t)
	greeting := b.Visitor().With("Sec-Fetch-Mode", "navigate").Form("/article/1/like").Expect(307).Header
	for range 2 {
		b.Visitor().With("Cookie", greeting.Get("Set-Cookie")).Form(greeting.Get("Location")).Expect(303)
	}
	assert.EqualValues(t, 1, b.Stored(1).LikeCount)
	browser(b.Visitor()).Form("/article/1/like").Expect(200).Has(`aria-pressed="true"`)
	assert.EqualValues(t, 2, b.Stored(1).LikeCount)
}

func TestCommentsPageAndTheAuthorHasNoLimit(t *testing.T) {
	t.Parallel()
	b, reader := populated(t)
	author, want := b.Author(), []string{"First words"}
	for n := range 70 {
		want = append([]string{say(author, numbered("Note", n)).Content}, want...)
	}
	page := reader.Get("/article/1-rain")
	shown := page.Texts(".comment-text")
	for page.Find("#rd-thread a[rel=next]").Length() > 0 {
		next := page.Find("#rd-thread a[rel=next]")
		page = reader.HTMX().Get(next.AttrOr("hx-get", "")).Expect(200)
		shown = append(shown, page.Texts(".comment-text")...)
	}
	assert.Equal(t, want, shown)
	browser(reader).Form("/article/1/comment/1/like").Has("First words")
}

func TestInstancesShareLimits(t *testing.T) {
	t.Parallel()
	b, reader := populated(t)
	elsewhere := *reader
	elsewhere.Origin = b.Instance().URL
	for n := range 9 {
		say(&elsewhere, numbered("Note", n))
	}
	refused := reader.Form("/article/1/comment/add", "content", "One more").Expect(429)
	assert.Equal(t, []string{"One more"}, refused.Texts("textarea[name=content]"))
	assert.NotEmpty(t, refused.Header.Get("Retry-After"))
	expectCode(t, elsewhere.JSON("/api/article/1/comment/add", object{"content": "One more"}), 429, 170)
}

func TestForwardingHeadersNeedATrustedProxy(t *testing.T) {
	t.Parallel()
	addresses := []string{"192.0.2.1", "192.0.2.2", "192.0.2.9, 192.0.2.2", "2001:db8::1", "2001:db8::2"}
	for firstByte, want := range map[byte][]int{127: {200, 200, 429, 200, 429}, 10: {200, 429, 429, 429, 429}} {
		b := apptest.New(t, func(cfg *app.ServerConfig) {
			cfg.ReadersPerHour = 1
			cfg.TrustedProxies = []*net.IPNet{{IP: net.IP{firstByte, 0, 0, 0}, Mask: net.CIDRMask(8, 32)}}
		})
		b.Post("Rain", "")
		var got []int
		for _, address := range addresses {
			got = append(got, b.Visitor().With("X-Forwarded-For", address).JSON("/api/article/1/like", nil).Status)
		}
		assert.Equal(t, want, got, strconv.Itoa(int(firstByte)))
	}
}
