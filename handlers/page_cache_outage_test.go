package handlers_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/testkit/apptest"
)

func TestAWithdrawalJustBeforeAnOutageHolds(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	b.Post("Rain", "<p>Words</p>")
	b.Visitor().Get("/article/1-rain").Expect(200)
	b.API().JSON("/api/admin/article/1/edit", apptest.Object{"status": 0}).Expect(200)
	b.Redis.Stop()
	b.Visitor().Get("/article/1-rain").Expect(503)
}

func TestADeletedCommentTakesOnlyItsOwnPageFromAnOutage(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	path, reader := b.Post("Rain", "<p>Words</p>").Path(), b.Visitor()
	reader.JSON("/article/1/comment/add", apptest.Object{"userName": "M", "content": "Regretted"}).Expect(200)
	b.Visitor().Get("/").Expect(200)
	b.Visitor().Get(path).Has("Regretted")
	reader.JSON("/article/1/comment/1/del", nil).Expect(200)
	b.Redis.Stop()
	b.Visitor().Get("/").Expect(200)
	b.Visitor().Get(path).Expect(503)
}

func TestOtherDataUnderTheSameClockReplacesCachedPages(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	b.Post("Rain", "<p>Words</p>")
	b.Settle()
	b.Visitor().Get("/").Has("Rain")
	require.NoError(t, b.Raw.HSet(t.Context(), "article:1", "title", "Snow").Err())
	b.Redis.Restart()
	b.Settle()
	b.Visitor().Get("/").Has("Snow")
}

func TestTheCacheKeepsTheQueryOfAnOldAddress(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	b.Post("Rain", "<p>Words</p>")
	require.NoError(t, b.Store.AddRedirect(t.Context(), "/?p=12", "/article/1"))
	for _, path := range []string{"/?p=12", "/index.php?p=12"} {
		assert.Equal(t, "/article/1-rain", b.Visitor().Get(path).Expect(301).Header.Get("Location"))
	}
}
