package handlers_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/publish"
	"example.com/redink/internal/testkit/apptest"
)

const editSettings = "/api/admin/settings/edit"

func TestSettingsTakeEffectAtOnceAndOmittedOnesStay(t *testing.T) {
	t.Parallel()
	b := apptest.New(t, withBase("http://blog.test", "/blog"))
	b.Post("First", "<p>One</p>")
	b.Post("Second", "<p>Two</p>")
	api, visitor, other := b.API(), b.Visitor(), b.Instance()
	visitor.Get("/").Lacks("custom.css")
	other.Visitor().Get("/").Has("First")

	api.JSON(editSettings, object{
		"title": " 雨 <b> ", "description": "Wet days", "language": "ZH_hans", "timeZone": "asia/TOKYO", "pageSize": 1,
		"accent": "0A5",
		"navigation": []object{{"label": "About", "address": "/about"}, {"label": "", "address": " "},
			{"Label": "Mail", "Address": "A@example.test"}},
	}).Expect(200)
	saved := api.JSON(editSettings, object{"customCss": "h1 > a { color: red }\r\n"}).Expect(200).Envelope().Data
	var want, got object
	require.NoError(t, json.Unmarshal([]byte(`{"title":"雨 <b>","description":"Wet days",
		"language":"zh-Hans","timeZone":"Asia/Tokyo","pageSize":1,
		"navigation":[{"label":"About","address":"/about"},{"label":"Mail","address":"mailto:a@example.test"}],
		"icon":"","accent":"#00aa55","customCss":"h1 > a { color: red }",
		"authorName":"Test Author","authorPicture":"","authorBio":"","authorLinks":[],
		"markdownBreaks":false,"linkCards":false,"podcastTitle":"","podcastDescription":"","podcastArtwork":"",
		"podcastCategory":"","podcastExplicit":false,"podcastEmail":""}`), &want))
	require.NoError(t, json.Unmarshal(saved, &got))
	assert.Subset(t, got, want)
	assert.JSONEq(t, string(saved), string(api.Get("/api/admin/settings").Envelope().Data))
	b.ExpectNoWrite("reading settings", func() { api.Get("/admin/settings").Expect(200).Lacks("custom.css") })

	home := visitor.Get("/").Has(`lang="zh-Hans"`, "雨 &lt;b&gt;", "Wet days", `href="/blog/about"`,
		"mailto:a@example.test", "Second").Lacks("First")
	address := home.Find(`link[href*="custom.css"]`).AttrOr("href", "")
	assert.Contains(t, visitor.Get(address).Has("--accent: light-dark(", "h1 > a").Header.Get("Cache-Control"),
		"immutable")
	assert.NotContains(t, other.Visitor().Get(strings.TrimPrefix(address, "/blog")).Header.Get("Cache-Control"),
		"immutable")
	other.Settle()
	other.Visitor().Get("/").Has("Wet days")

	api.JSON(editSettings, object{"accent": ""}).Expect(200)
	visitor.Get("/").Has("custom.css").Lacks(address)
	api.JSON(editSettings, object{"customCss": "", "navigation": []object{}}).Expect(200)
	visitor.Get("/").Lacks("custom.css", "/about")
}

func TestBadSettingsAreNamedAndChangeNothing(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api := b.API()
	for field, values := range map[string][]any{
		"title": {" ", strings.Repeat("a", 301), true}, "language": {"", "not a tag"}, "timeZone": {"", "Local", "Tokio"},
		"pageSize": {0, 51, 1.5, "ten"}, "accent": {"red", "#12345"}, "authorName": {""},
		"customCss": {strings.Repeat("a", 100_001)},
		"icon":      {"https://other.test/a.png", "/media/" + strings.Repeat("0", 32) + ".png"},
		"navigation": {
			"/about", []any{"/about"}, []object{{"url": "/a"}}, []object{{"label": "A"}},
			[]object{{"label": "A", "address": "javascript:a()"}},
			slices.Repeat([]object{{"label": "A", "address": "/a"}}, 21),
		},
	} {
		for _, value := range values {
			b.ExpectNoWrite(field, func() {
				expectCode(t, api.JSON(editSettings, object{"description": "New", field: value}).Has(field), 400, 140)
			})
		}
	}
}

func postSettingsFile(t *testing.T, c *apptest.Client, content []byte, title string) *apptest.Reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	require.NoError(t, form.WriteField("title", title))
	file, err := form.CreateFormFile("iconFile", "icon.png")
	require.NoError(t, err)
	_, err = file.Write(content)
	require.NoError(t, err)
	require.NoError(t, form.Close())
	return c.With("Content-Type", form.FormDataContentType()).Do(http.MethodPost, "/admin/settings", &body)
}

func TestTheSettingsFormKeepsWhatWasTypedAndUploaded(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	author, visitor := b.Author(), b.Visitor()
	visitor.Get("/favicon.ico").Expect(200).Has("<svg")

	typed := []string{"authorBio", "Kept words", "pageSize", "99", "navigationLabel", "", "navigationAddress", "",
		"navigationLabel", "Shop", "navigationAddress", "shop"}
	refused := author.Form("/admin/settings", typed...).Expect(400).Has("Kept words")
	assert.Equal(t, 2, refused.Find(".problem").Length())
	assert.Equal(t, 2, refused.Find(`[aria-invalid]`).Filter(`[value="99"], [value="shop"]`).Length())
	assert.Len(t, postSettingsFile(t, author, []byte("not an image"), "Rain").Expect(400).
		Texts("[data-setting=icon] .problem"), 1)

	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 64, 64))))
	icon := postSettingsFile(t, author, picture.Bytes(), "").Expect(400).Find("[name=icon]").AttrOr("value", "")
	author.Form("/admin/settings", "icon", icon).Expect(303)
	assert.Equal(t, icon, visitor.Get("/").Find(".masthead img").AttrOr("src", "none"))
	assert.Equal(t, visitor.Get(icon).Expect(200).Body, visitor.Get("/favicon.ico").Body)
	author.Form("/admin/settings", "icon", icon, "iconRemove", "true").Expect(303)
	visitor.Get("/").Lacks(icon)

	b.Redis.Pause()
	defer b.Redis.Resume()
	author.Form("/admin/settings", typed...).Expect(503).Has("Kept words")
}

func TestRenamingTheAuthorChangesOnlyTheirBylines(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	own, guest := b.Post("Own", "<p>One</p>"), b.Add(publish.Input{
		Title:   new("Guest"),
		Options: func(o *blog.Options) { o.Author = "Bashō" },
	})
	api := b.API()
	say(api, "Thank you")
	api.JSON(editSettings, object{"authorName": "Aki"}).Expect(200)
	b.Visitor().Get(own.Path()).Has("Aki").Lacks(apptest.AuthorName)
	assert.Equal(t, "Bashō", b.Stored(guest.ID).Author)
	assert.Equal(t, "Aki", b.Post("Next", "").Author)
	b.ExpectConsistent()
}

func TestAScheduledTimeSurvivesADaylightSavingChange(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	api, author := b.API(), b.Author()
	api.JSON(editSettings, object{"timeZone": "america/new york"}).Expect(200)
	api.JSON("/api/admin/article/add",
		object{"title": "By API", "status": 1, "issueTime": "2027-03-20 09:00"}).Expect(200)
	author.Form("/admin/article/add", "title", "By form", "status", "1", "issueTime", "2027-03-20T09:00").Expect(303)
	want := time.Date(2027, 3, 20, 13, 0, 0, 0, time.UTC)
	for i, path := range []string{"/admin/article/1", "/admin/article/2"} {
		shown := author.Get(path).Find("[name=issueTime]").AttrOr("value", "")
		assert.Contains(t, shown, "2027-03-20T09:00")
		author.Form(path+"/edit", "title", "Again", "issueTime", shown).Expect(303)
		api.JSON("/api"+path+"/edit", object{"issueTime": apptest.Data[object](api.Get("/api" + path))["issueTime"]}).
			Expect(200)
		assert.Equal(t, want, b.Stored(int64(i+1)).IssueTime)
	}
	author.Get("/admin/article/list").Has("09:00")
	b.Clock.Set(want.Add(-time.Second))
	b.Settle()
	b.Visitor().Get("/").Lacks("Again")
	b.Clock.Set(want)
	b.Settle()
	b.Visitor().Get("/").Has("Again")
}

func TestSetUpTakesTheBrowsersZoneAndLanguage(t *testing.T) {
	t.Parallel()
	for sent, want := range map[string]string{"Asia/Calcutta": "Asia/Calcutta", "Etc/Unknown": "UTC"} {
		b := apptest.Unclaimed(t)
		link, err := b.SetupLink(t.Context())
		require.NoError(t, err)
		address, err := url.Parse(link)
		require.NoError(t, err)
		for accepted, offered := range map[string]string{"ja-JP,en;q=0.8": "ja", "zh-CN": "zh-Hans", "de": "en"} {
			page := b.Visitor().With("Accept-Language", accepted).Get(address.RequestURI())
			assert.Equal(t, offered, page.Find("option[selected]").AttrOr("value", ""))
			assert.Equal(t, offered, page.Find("html").AttrOr("lang", ""))
			assert.Equal(t, offered == "en", page.Find("h1").Text() == "Set up your blog")
		}
		b.Visitor().Form(address.RequestURI(), "title", "Rain", "name", "Aki", "email", apptest.AuthorEmail,
			"password", apptest.AuthorPassword, "language", "ja", "timeZone", sent).Expect(303)
		assert.Equal(t, []any{"ja", want}, b.Raw.HMGet(t.Context(), "site:settings", "language", "timeZone").Val())
	}
}
