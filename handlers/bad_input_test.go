package handlers_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const (
	formType = "application/x-www-form-urlencoded"
	jsonType = "application/json"
)

func TestEveryRouteRefusesABadID(t *testing.T) {
	t.Parallel()
	b, _ := populated(t)
	author := b.Author()
	for _, route := range b.HTTP.Routes {
		if !strings.Contains(route.Path, ":id") && !strings.HasSuffix(route.Path, ":n") {
			continue
		}
		for _, id := range []string{"abc", "0", "-1", "99999999999999999999", "%ff"} {
			path := parameter.ReplaceAllString(route.Path, id)
			b.ExpectNoWrite(path, func() {
				assert.Contains(t, []int{400, 404}, author.Do(route.Method, path, nil).Status, path)
			})
		}
	}
}

func TestBadQueriesChangeNothing(t *testing.T) {
	t.Parallel()
	b, _ := populated(t)
	author := b.Author()
	for _, page := range []string{"0", "1000000000", "x", "%ff"} {
		b.ExpectNoWrite(page, func() {
			author.Get("/page/" + page).Expect(404)
			for _, path := range []string{"/search", "/article/1/comment/list", "/admin/article/list", "/admin/comment/list"} {
				author.Get(path + "?pageNo=" + page).Expect(400)
				expectCode(t, author.Get("/api"+path+"?pageNo="+page).Has("pageNo"), 400, 140)
			}
			author.Form("/admin/article/1/del?pageNo=" + page).Expect(400)
			author.Form("/admin/comment/1/del?pageNo=" + page).Expect(400)
		})
	}
	author.Get("/search?q=%ff").Expect(400).Has("UTF-8")
}

func TestEveryPostRefusesAMalformedBody(t *testing.T) {
	t.Parallel()
	b, _ := populated(t)
	author := b.Author()
	for _, route := range routes(t, b, http.MethodPost) {
		for _, bad := range []struct{ kind, body, told string }{
			{jsonType, `{"title":`, "JSON"},
			{jsonType, `[1]`, "JSON"},
			{jsonType, "{\"title\":\"\xff\"}", "UTF-8"},
			{formType, "content=%ff", "UTF-8"},
			{formType, "content=%zz", "could not be read"},
			{formType, `{"title":"New"}`, "Content-Type"},
		} {
			b.ExpectNoWrite(route.Path, func() {
				author.With("Content-Type", bad.kind).Do(http.MethodPost, route.Path, strings.NewReader(bad.body)).Expect(400).
					Has(bad.told)
			})
		}
	}
	author.With("Content-Type", "text/plain").
		Do(http.MethodPost, "/api/admin/article/1/edit", strings.NewReader("title=New")).Expect(400)
}

func TestOversizedBodiesAreRefused(t *testing.T) {
	t.Parallel()
	b, _ := populated(t)
	author := b.Author()
	for path, limit := range map[string]int{"/article/1/comment/add": 1 << 20, "/article/1/like": 1 << 20,
		"/admin/article/1/edit": 16 << 20} {
		text := "content=" + strings.Repeat("a", limit)
		for _, kind := range []string{formType, jsonType} {
			c := author.With("Content-Type", kind)
			b.ExpectNoWrite(path, func() {
				c.With("Expect", "100-continue").Do(http.MethodPost, path, strings.NewReader(text)).Expect(413).Has(" MB")
				chunked := io.MultiReader(strings.NewReader(text))
				c.Do(http.MethodPost, path, chunked).Expect(413).Has(" MB")
			})
		}
	}
}
