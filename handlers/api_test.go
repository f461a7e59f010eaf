package handlers_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
)

func TestArticleJSONKeepsItsContract(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api := b.API()
	var want object
	apptest.Must(t, json.Unmarshal([]byte(`{"id":1,"version":1,"url":"`+b.URL+`/article/1-rain","title":"Rain",
		"author":"Test Author","slug":"rain","tags":[],"content":"<p>Wet</p>","status":1,"istop":false,"allowComment":true,
		"allowShare":false,"created":"2027-02-10T16:58:27Z","modified":"2027-02-10T16:58:27Z",
		"issueTime":"2027-02-10T16:58:27Z","readCount":0,"likeCount":0,"commentCount":0,"userLike":false}`), &want))
	for range 2 {
		reply := api.JSON("/api/admin/article/add",
			object{"title": "Rain", "content": "<p>Wet</p>", "status": 1, "likeCount": 9, "requestId": "r1"})
		assert.Subset(t, apptest.Data[object](reply), want)
	}
	edited := apptest.Data[article](api.JSON("/admin/article/1/edit",
		object{"tags": []string{"C#"}, "version": 1, "issueTime": "2030-01-01T00:00:00Z"}))
	assert.Equal(t, []any{"<p>Wet</p>", []string{"C#"}, blog.Scheduled}, []any{edited.Content, edited.Tags, edited.Status})
}

func TestJSONCodes(t *testing.T) {
	t.Parallel()
	b, reader := populated(t)
	api := b.API()
	expectCode(t, reader.Get("/api/admin/article/list"), 401, 120)
	expectCode(t, b.Visitor().JSON("/api/article/1/comment/1/del", nil), 403, 130)
	expectCode(t, reader.Get("/api/article/list?count=51").Has("count: "), 400, 140)
	expectCode(t, api.JSON("/api/admin/article/1/edit", object{"title": "New", "version": 7}), 409, 150)
	expectCode(t, reader.Get("/api/nothing"), 404, 160)
	expectCode(t, api.JSON("/api/admin/article/1/purge", nil), 409, 160)
	assert.Equal(t, 1, apptest.Data[int](reader.JSON("/api/article/1/like", nil)))
	assert.True(t, apptest.Data[article](reader.Get("/api/article/1")).UserLike)
}

func TestAskingForJSONReachesTheAPI(t *testing.T) {
	t.Parallel()
	b, _ := populated(t)
	api := b.API()
	for _, path := range []string{"/article/1-rain", "/article/list", "/article/1/comment/list", "/search?q=rain",
		"/admin/article/1", "/admin/comment/list"} {
		assert.JSONEq(t, api.Get("/api"+path).Expect(200).Body, api.With("Accept", "application/json").Get(path).Body, path)
	}
	api.With("Accept", "text/html, application/json").Get("/article/1-rain").Has("<html")
}
