package handlers_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/jpeg"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/app"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
)

const (
	uploadPath = "/admin/media/add"
	tinyPDF    = "%PDF-1.7\n"
)

type mediaFile struct {
	URL, Type, Title, Name, Thumbnail, Alt string
	Width, Height, Size                    int
	Uses                                   []article
}

func greyPhoto(t *testing.T, width, height int) string {
	var file strings.Builder
	require.NoError(t, jpeg.Encode(&file, image.NewGray(image.Rect(0, 0, width, height)), nil))
	return file.String()
}

// uploadForm returns a body with a file for each content, and its Content-Type.
func uploadForm(t *testing.T, title string, contents ...string) (*bytes.Buffer, string) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	require.NoError(t, form.WriteField("note", "before the file"))
	for _, content := range contents {
		part, err := form.CreateFormFile("file", title)
		require.NoError(t, err)
		_, err = io.WriteString(part, content)
		require.NoError(t, err)
	}
	require.NoError(t, form.Close())
	return &body, form.FormDataContentType()
}

func sendFile(t *testing.T, c *apptest.Client, title string, contents ...string) *apptest.Reply {
	body, contentType := uploadForm(t, title, contents...)
	return c.With("Content-Type", contentType).Do(http.MethodPost, uploadPath, body)
}

func uploaded(t *testing.T, c *apptest.Client, title, content string) mediaFile {
	return apptest.Data[mediaFile](sendFile(t, c, title, content))
}

func mediaTitles(c *apptest.Client, query string) []string {
	titles := []string{}
	for _, file := range apptest.Data[list[mediaFile]](c.Get("/api/admin/media/list?" + query)).List {
		titles = append(titles, file.Title)
	}
	return titles
}

func TestAnUploadIsDescribedStoredOnceAndOfferedInSizes(t *testing.T) {
	t.Parallel()
	b := apptest.New(t, withBase("https://example.test", "/blog"))
	api, photo := b.API(), greyPhoto(t, 1000, 500)
	file := uploaded(t, api, `C:\Photos\港.png`, photo)
	assert.Regexp(t, `^[0-9a-f]{32}\.jpg$`, file.Name)
	assert.Equal(t, mediaFile{
		URL: "/blog/media/" + file.Name, Type: "image/jpeg", Title: "港.png", Name: file.Name,
		Thumbnail: "/blog/media/" + file.Name[:32] + "-360w.jpg", Width: 1000, Height: 500, Size: len(photo),
	}, file)
	assert.Equal(t, file, uploaded(t, api, "again.jpg", photo))
	assert.Equal(t, []string{"港.png"}, mediaTitles(api, ""))

	post := b.Post("Harbour", `<p><img src="`+file.URL+`" alt="Boats"></p>`)
	img := b.Visitor().Get(post.Path()).Expect(200).Find(`img[alt="Boats"]`)
	assert.Equal(t, []string{"1000", "500"}, []string{img.AttrOr("width", ""), img.AttrOr("height", "")})
	candidates := strings.Split(img.AttrOr("srcset", ""), ", ")
	require.Len(t, candidates, 3)
	for _, candidate := range candidates {
		b.Visitor().Get(strings.Fields(candidate)[0]).Expect(200)
	}
	b.ExpectConsistent()
}

func TestFilesAreServedWithRangesAndWithoutRedis(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	author := b.Author()
	document, photo := uploaded(t, author, "a.html", tinyPDF), uploaded(t, author, "b.jpg", greyPhoto(t, 8, 8))
	b.Redis.Stop()

	part := author.With("Range", "bytes=1-3").Get(document.URL).Expect(206)
	assert.Equal(t, "PDF", part.Body)
	assert.Equal(t, "application/pdf", part.Header.Get("Content-Type"))
	assert.Contains(t, part.Header.Get("Content-Security-Policy"), "default-src 'none'")

	header := author.Get(photo.URL).Expect(200).Header
	assert.Equal(t, "public, max-age=31536000, immutable", header.Get("Cache-Control"))
	assert.Equal(t, "nosniff", header.Get("X-Content-Type-Options"))
	assert.Contains(t, header.Get("Content-Security-Policy"), "sandbox")
	author.With("If-None-Match", header.Get("ETag")).Get(photo.URL).Expect(304)
	for _, name := range []string{strings.Repeat("0", 32) + ".jpg", ".incoming", "..%2Fmedia%2F" + photo.Name} {
		assert.NotContains(t, author.Get("/media/"+name).Expect(404).Header.Get("Cache-Control"), "immutable")
	}
}

func TestABadUploadIsExplained(t *testing.T) {
	t.Parallel()
	const limit = 2 << 20
	b := apptest.New(t, func(cfg *app.ServerConfig) { cfg.MaxUploadBytes = limit })
	api := b.API()
	expectCode(t, sendFile(t, b.Visitor(), "a.pdf", tinyPDF), 401, 120)
	expectCode(t, sendFile(t, api, "a.png", "<html>").Has("file: This file is named as PNG"), 400, 140)
	expectCode(t, sendFile(t, api, "none").Has("Choose a file"), 400, 140)
	expectCode(t, sendFile(t, api, "a.pdf", tinyPDF+strings.Repeat(" ", limit)).Has("2 MB"), 413, 140)

	body, contentType := uploadForm(t, "a.pdf", tinyPDF+strings.Repeat(" ", 1000))
	expectCode(t, api.With("Content-Type", contentType).Do(http.MethodPost, uploadPath, io.LimitReader(body, 800)).
		Has("cut short"), 400, 140)

	huge, reply := httptest.NewRequest(http.MethodPost, uploadPath, nil), httptest.NewRecorder()
	huge.Header, huge.ContentLength = api.With("Content-Type", contentType).Header, 1<<30
	b.HTTP.ServeHTTP(reply, huge)
	assert.Equal(t, 413, reply.Code)
	assert.Contains(t, reply.Body.String(), "2 MB")
	assert.Empty(t, mediaTitles(api, ""))

	sendFile(t, api, "a.pdf", tinyPDF, tinyPDF+"more").Expect(400).Has("one file")
	assert.Equal(t, limit,
		uploaded(t, api, "a.pdf", tinyPDF+strings.Repeat(" ", limit-len(tinyPDF))).Size)

	person := browser(b.Author()).With("Accept", "text/html")
	assert.Contains(t, sendFile(t, person, "a.pdf", "").Expect(200).Texts(".banner.is-error"), "This file is empty.")
}

func TestTransfersOutlastTheServersTimeouts(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	// Each request starts as one does that has already used up its time.
	late := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		controller := http.NewResponseController(w)
		assert.NoError(t, controller.SetWriteDeadline(time.Unix(1, 0)))
		if r.Method == http.MethodPost {
			assert.NoError(t, controller.SetReadDeadline(time.Unix(1, 0)))
		}
		b.HTTP.ServeHTTP(w, r)
	}))
	defer late.Close()
	api, content := b.API(), tinyPDF+strings.Repeat(" ", 1<<20)
	api.Origin = late.URL
	assert.Len(t, api.Get(uploaded(t, api, "long.pdf", content).URL).Expect(200).Body, len(content))
}

func TestTheLibraryIsSearchedAndFiltered(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api := b.API()
	var files []mediaFile
	for i, title := range []string{"Harbour at DAWN.jpg", "カ\u3099ラス<b>.jpg", "dawn.pdf"} {
		content := greyPhoto(t, 500+i, 20)
		if i == 2 {
			content = tinyPDF
		}
		files = append(files, uploaded(t, api, title, content))
		b.Clock.Advance(time.Millisecond)
	}
	b.Draft("Morning", `<img src="`+files[0].Thumbnail+`">`)
	harbour, glass, document := "Harbour at DAWN.jpg", "ガラス<b>.jpg", "dawn.pdf"
	for query, want := range map[string][]string{
		"":                 {document, glass, harbour},
		"count=2&pageNo=2": {harbour},
		"pageNo=9":         {},
		"q=&kind=&unused=": {document, glass, harbour},
		"q=dawn":           {document, harbour},
		"q=" + url.QueryEscape("ｄａｗｎ　har"): {harbour},
		"q=" + url.QueryEscape("ｶﾞﾗｽ"):     {glass},
		"q=" + b.URL + files[1].URL:        {glass},
		"kind=document":                    {document},
		"unused=true":                      {document, glass},
		"unused=true&kind=image":           {glass},
	} {
		assert.Equal(t, want, mediaTitles(api, query), query)
	}
	api.Get("/api/admin/media/list?kind=smell").Expect(400).Has("kind: ")
	assert.Equal(t, []string{document, glass}, b.Author().Get("/admin/media/list?unused=true").Expect(200).
		Texts(".media-name"))
}

func TestDeletingAUsedFileNeedsForce(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api, photo := b.API(), greyPhoto(t, 500, 20)
	file := uploaded(t, api, "a.jpg", photo)
	post := b.Post("Harbour", `<img src="`+file.URL+`">`)
	path := "/api/admin/media/" + file.Name
	assert.Equal(t, []article{{ID: post.ID, Title: "Harbour", Status: blog.Published}},
		apptest.Data[mediaFile](api.Get(path)).Uses)

	expectCode(t, api.JSON(path+"/del", nil).Has("“Harbour”"), 409, 160)
	api.Get(file.URL).Expect(200)
	for range 2 {
		api.JSON(path+"/del", object{"force": true}).Expect(200)
	}
	for _, gone := range []string{path, file.URL, file.Thumbnail} {
		api.Get(gone).Expect(404)
	}
	assert.Equal(t, json.RawMessage(`{"pageNo":1,"pageSize":20,"total":0,"pages":0,"hasNext":false,"list":[]}`),
		api.Get("/api/admin/media/list").Envelope().Data)

	uploaded(t, api, "a.jpg", photo)
	api.Get(file.URL).Expect(200)
	assert.Empty(t, mediaTitles(api, "unused=true"), "uploading it again mends the article")
}

func TestAnUnpublishedEditCountsAsAUse(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api := b.API()
	file := uploaded(t, api, "waiting.pdf", tinyPDF)
	require.Len(t, mediaTitles(api, "unused=true"), 1)

	openTab(api, b.Post("Live", "<p>Old</p>").ID).autosave(`<a href="` + file.URL + `">New</a>`).Expect(200)
	assert.Empty(t, mediaTitles(api, "unused=true"))
	api.JSON("/api/admin/media/"+file.Name+"/del", nil).Expect(409).Has("“Live”")
}

func TestAnUnpublishedEditKeepsAFileThatTheLiveTextDrops(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api := b.API()
	link := `<a href="` + uploaded(t, api, "kept.pdf", tinyPDF).URL + `">File</a>`
	openTab(api, b.Post("Live", link).ID).autosave(link + "<p>More</p>").Expect(200)
	api.JSON("/admin/article/1/edit", object{"content": "<p>No file</p>"}).Expect(200)
	assert.Empty(t, mediaTitles(api, "unused=true"))
}

func TestASettingCountsAsAUse(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api := b.API()
	file := uploaded(t, api, "face.jpg", greyPhoto(t, 64, 64))
	for field, value := range map[string]string{
		"icon": file.URL, "authorPicture": file.URL, "customCss": "body { background: url(" + file.URL + ") }",
	} {
		api.JSON(editSettings, object{field: value}).Expect(200)
		assert.Empty(t, mediaTitles(api, "unused=true"), field)
		api.JSON("/api/admin/media/"+file.Name+"/del", nil).Expect(409)
		api.JSON(editSettings, object{field: ""}).Expect(200)
		assert.Equal(t, []string{"face.jpg"}, mediaTitles(api, "unused=true"), field)
	}
}

func TestDrawingsAndDownloadsAreServedSoThatTheyCannotRun(t *testing.T) {
	t.Parallel()
	api := apptest.New(t).API()
	drawing := api.Get(uploaded(t, api, "a.svg", `<svg xmlns="http://www.w3.org/2000/svg" onload="a()"/>`).URL).
		Lacks("onload")
	assert.Equal(t, "image/svg+xml", drawing.Header.Get("Content-Type"))
	assert.Regexp(t, `^default-src 'none';.*; sandbox$`, drawing.Header.Get("Content-Security-Policy"))

	page := api.Get(uploaded(t, api, "a.html", "<script>a()</script>").URL).Has("<script>").Header
	assert.Equal(t, []string{"application/octet-stream", "attachment; filename=a.html", "nosniff"},
		[]string{page.Get("Content-Type"), page.Get("Content-Disposition"), page.Get("X-Content-Type-Options")})
}

func TestAJobGivesArticlesWebPCopiesWhileTheJPEGServes(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	photo := b.Upload("a.jpg", apptest.Picture(1000, 1000))
	post := b.PostMarkdown("Rain", "![]("+photo.Path()+")")
	b.API().JSON("/admin/article/1/edit", object{"cover": photo.Path()}).Expect(200)
	before := b.Stored(post.ID)
	b.Visitor().Get(post.Path()).Has("-720w.jpg 720w").Lacks(".webp")

	b.Instance().Settle()
	b.Settle()
	for _, path := range []string{post.Path(), "/"} {
		b.Visitor().Get(path).Has("-720w.jpg.webp 720w", `src="`+photo.Path()).Lacks("-720w.jpg 720w")
	}
	assert.Equal(t, "image/webp", b.Visitor().Get("/media/"+photo.WebPName(720)).Expect(200).Header.Get("Content-Type"))
	assert.Equal(t, []any{before.Version, before.Modified}, []any{b.Stored(post.ID).Version, b.Stored(post.ID).Modified})
	b.ExpectConsistent()
}

func TestTheLibraryKeepsAltText(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api, photo := b.API(), b.Upload("a.jpg", apptest.Picture(8, 8))
	alt := func() string { return apptest.Data[mediaFile](api.Get("/api/admin/media/" + photo.Name)).Alt }
	b.Draft("Half typed", `<img src="`+photo.Path()+`" alt="A har">`)
	assert.Empty(t, alt())
	b.PostMarkdown("First", "![A harbour]("+photo.Path()+")")
	b.PostMarkdown("Second", "![Boats]("+photo.Path()+")")
	assert.Equal(t, "A harbour", alt(), "the first that was published")

	browser(b.Author()).Form("/admin/media/"+photo.Name+"/edit", "alt", `港 "<b>"`).Expect(200).
		Has("was saved", "&lt;b&gt;")
	assert.Equal(t, `港 "<b>"`, alt())
	api.JSON("/api/admin/media/"+photo.Name+"/edit", object{"alt": strings.Repeat("a", blog.MaxAlt+1)}).Has("alt: ")
	api.JSON("/api/admin/media/"+strings.Repeat("0", 32)+".jpg/edit", object{"alt": "a"}).Expect(404)
}

func TestAPictureStandsInForALostCopy(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	picture := b.Upload("a.png", apptest.Picture(900, 20))
	lost := "/media/" + picture.WebPName(720)
	reply := b.Visitor().Get(lost).Expect(http.StatusOK)
	assert.Equal(t, b.Visitor().Get(picture.Path()).Body, reply.Body)
	assert.Equal(t, []string{picture.Type, "no-cache"},
		[]string{reply.Header.Get("Content-Type"), reply.Header.Get("Cache-Control")})
	require.NoError(t, b.Library.Delete(t.Context(), picture.Name, true, ""))
	b.Visitor().Get(lost).Expect(http.StatusNotFound)
}

func TestALostPictureThatIsUploadedAgainGetsAllItsCopiesBack(t *testing.T) {
	t.Parallel()
	b, ctx := apptest.New(t), t.Context()
	name := b.Upload("a.jpg", apptest.Picture(1000, 1000)).Name
	b.Settle()
	files, err := b.Store.MediaFiles(ctx, []string{name})
	require.NoError(t, err)
	require.True(t, files[name].HasWebP)
	for _, lost := range append(files[name].CopyNames(), name) {
		require.NoError(t, b.Media.Remove(ctx, lost))
	}
	b.Upload("a.jpg", apptest.Picture(1000, 1000))
	b.Settle()
	losses, _, err := b.Library.Losses(ctx)
	require.NoError(t, err)
	assert.Empty(t, losses)
}
