package handlers_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/testkit/apptest"
)

func TestOnlyAPersonOpeningAnArticleIsARead(t *testing.T) {
	t.Parallel()
	b, reader := populated(t)
	const path = "/article/1-rain"
	for _, tc := range []struct {
		header, value string
		reads         int64
	}{
		{"User-Agent", "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0", 1},
		{"User-Agent", "Lynx/2.9.0 libwww-FM/2.14", 1},
		{"User-Agent", "", 0},
		{"User-Agent", "curl/8.5.0", 0},
		{"User-Agent", "Wget/1.21", 0},
		{"User-Agent", "python-requests/2.32", 0},
		{"User-Agent", "Go-http-client/1.1", 0},
		{"User-Agent", "node", 0},
		{"User-Agent", "Mozilla/5.0 (Windows NT; Windows NT 10.0; en-US) WindowsPowerShell/5.1", 0},
		{"Cache-Control", "max-age=0", 0},
		{"Cache-Control", "no-cache", 0},
		{"Sec-Purpose", "prefetch;prerender", 0},
		{"Purpose", "prefetch", 0},
		{"X-Moz", "prefetch", 0},
		{"If-None-Match", `"a proxy's"`, 1},
		{"Referer", b.URL + path + "?comments=2", 0},
		{"Referer", "https://mirror.example" + path, 1},
		{"Referer", "https://archive.example/" + b.URL + path, 1},
	} {
		before := b.Stored(1).ReadCount
		for _, c := range []*apptest.Client{b.Visitor(), reader} {
			c.With(tc.header, tc.value).Get(path).Expect(200)
		}
		b.Settle()
		assert.Equal(t, 2*tc.reads, b.Stored(1).ReadCount-before, "%s: %s", tc.header, tc.value)
	}
	assert.Equal(t, []object{{"host": "archive.example", "reads": 2.0}, {"host": "mirror.example", "reads": 2.0}},
		apptest.Data[dashboard](b.API().Get("/api/admin/dashboard")).Referrers)
}

func TestChangingTheZoneHidesNoReads(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api, path := b.API(), b.Post("Rain", "").Path()
	b.Clock.Set(time.Date(2027, 2, 20, 10, 30, 0, 0, time.UTC)) // three dates are current at once
	for i, zone := range []string{"Pacific/Kiritimati", "UTC", "Pacific/Pago_Pago"} {
		api.JSON(editSettings, object{"timeZone": zone}).Expect(200)
		b.Visitor().With("Referer", "https://news.example/").Get(path)
		b.Settle()
		board, want := apptest.Data[dashboard](api.Get("/api/admin/dashboard?days=7")), float64(i+1)
		assert.Equal(t, []any{want, want, want, want}, []any{
			float64(board.Reads), board.Days[6]["reads"], board.TopArticles[0]["reads"], board.Referrers[0]["reads"],
		}, zone)
	}
	b.Clock.Advance(48 * time.Hour)
	assert.Equal(t, 3, apptest.Data[dashboard](api.Get("/api/admin/dashboard?days=7")).Reads)
}

func TestTheDashboardsTotalsAreThoseOfTheirLists(t *testing.T) {
	t.Parallel()
	b, reader := populated(t)
	api := b.API()
	b.Add(publish.Input{Title: new("About"), IsPage: new(true), Status: new(blog.Published)})
	b.Draft("Soon", "")
	api.JSON("/api/admin/comment/"+strconv.FormatInt(say(reader, "Second words").ID, 10)+"/hold", nil).Expect(200)
	totals := api.Get("/admin").Find(".dash-totals div:has(a)")
	for i, want := range []string{"2", "1"} {
		total := totals.Eq(i)
		assert.Equal(t, want, total.Find("dd").First().Text())
		assert.Equal(t, []string{want}, api.Get(total.Find("a").AttrOr("href", "")).Texts(".tabs [aria-current=page] span"))
	}
}
