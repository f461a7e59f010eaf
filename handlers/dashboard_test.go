package handlers_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
)

type dashboard struct {
	Reads, ReadsBefore           int
	Days, TopArticles, Referrers []object
}

func TestTheDashboardCountsDaysInTheBlogsZone(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api := b.API()
	api.Get("/admin").Has("Write your first article")
	api.JSON(editSettings, object{"timeZone": "Asia/Kathmandu"}).Expect(200)
	rain, snow := b.Post("Rain", ""), b.Post("Snow", "")
	api.Get("/admin").Has("No reads in this period")
	read := func(path, referer string) { b.Visitor().With("Referer", referer).Get(path).Expect(200) }

	midnight := time.Date(2027, 2, 20, 18, 15, 0, 0, time.UTC)
	b.Clock.Set(midnight.AddDate(0, 0, -7))
	read(rain.Path(), "https://old.example/")
	b.Clock.Set(midnight.Add(-time.Second))
	read(rain.Path(), "https://WWW.News.example:8443/item?id=secret")
	b.Clock.Set(midnight)
	for _, referer := range []string{"https://news.example/", "", b.URL + "/", "http://192.0.2.7/",
		"http://[2001:db8::1]/", "%junk"} {
		read(snow.Path(), referer)
	}
	say(b.Visitor(), "Lovely <rain>")
	b.Settle()

	week := apptest.Data[dashboard](api.Get("/api/admin/dashboard?days=7"))
	assert.Equal(t, []int{7, 1, 7}, []int{week.Reads, week.ReadsBefore, len(week.Days)})
	assert.Equal(t, []object{{"date": "2027-02-20", "reads": 1.0}, {"date": "2027-02-21", "reads": 6.0}}, week.Days[5:])
	assert.Equal(t, []object{{"host": "news.example", "reads": 2.0}}, week.Referrers)
	page := api.Get("/admin?days=7").Has("+600%", "Feb 21: 6 reads", "Lovely &lt;rain&gt;")
	assert.Equal(t, []string{"Snow", "Rain"}, page.Texts(".dash-rank a"))
	assert.Equal(t, "75.00%", page.Find(".bar").Last().AttrOr("height", ""))
	expectCode(t, api.Get("/api/admin/dashboard?days=91"), 400, 140)

	api.JSON("/api/admin/article/2/del", nil).Expect(200)
	assert.Len(t, apptest.Data[dashboard](api.Get("/api/admin/dashboard")).TopArticles, 1)
}

func TestJunkReferrersCannotGrowTheStatistics(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	path, visitor := b.Post("Rain", "").Path(), b.Visitor()
	const each = blog.MaxReferrers + 20
	for batch := range 2 {
		for i := range each {
			visitor.With("Referer", fmt.Sprintf("https://b%d-%d.example/", batch, i)).Get(path)
		}
		b.Settle()
	}
	board := apptest.Data[dashboard](b.API().Get("/api/admin/dashboard"))
	assert.Equal(t, object{"host": "*", "reads": float64(2*each - blog.MaxReferrers)}, board.Referrers[0])
	assert.EqualValues(t, blog.MaxReferrers+1, b.Raw.ZCard(t.Context(), "stats:referrers:2027-02-10").Val())
	keys := b.Raw.Keys(t.Context(), "stats:*").Val()
	assert.Len(t, keys, 3)
	for _, key := range keys {
		assert.InDelta(t, blog.StatsDays*24, b.Raw.TTL(t.Context(), key).Val().Hours(), 1, key)
	}
}
