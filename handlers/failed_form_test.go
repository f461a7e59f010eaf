package handlers_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"

	"example.com/redink/handlers/session"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/testkit/apptest"
)

// keptFields are the names and values that a failure's page would send again.
func keptFields(reply *apptest.Reply) (pairs []string) {
	reply.Find(".failure form [type=hidden]").Each(func(_ int, input *goquery.Selection) {
		pairs = append(pairs, input.AttrOr("name", ""), input.AttrOr("value", ""))
	})
	return pairs
}

func TestEveryAdminFormComesBackAfterTheSignInHasEnded(t *testing.T) {
	t.Parallel()
	b, _ := populated(t, withBase("http://blog.test", "/blog"))
	typed := []string{"content", "消えないで\n\"><script>", "ids", "2", "ids", "1"}
	for _, route := range routes(t, b, http.MethodPost) {
		if !web.IsUnder(route.Path, "/admin") {
			continue
		}
		address := "/blog" + route.Path + "?q=rain"
		b.ExpectNoWrite(route.Path, func() {
			reply := b.Visitor().Form(address+"&password=hush1", append(typed, "currentPassword", "hush2")...).Expect(401)
			reply.Has("Your sign-in has ended").Lacks("hush1", "hush2", "<script>", "Rain", "sidebar")
			assert.Equal(t, typed, keptFields(reply), route.Path)
			assert.Equal(t, address, reply.Find(".failure form").AttrOr("action", ""))
			assert.Equal(t, 1, reply.Find("[type=password][name=currentPassword]").Length())
			assert.Equal(t, "/blog/login?next=/admin/signed-in", reply.Find(".banner a").AttrOr("href", ""))
			assert.Empty(t, reply.Header.Values("Set-Cookie"))

			for _, c := range []*apptest.Client{
				b.Visitor().With("Sec-Fetch-Site", "cross-site"), b.Visitor().With("Origin", "https://other.test"),
			} {
				assert.Zero(t, c.Form(address, typed...).Expect(403).Lacks("消えないで").Find("form").Length())
			}
		})
	}
}

func TestAReturnedFormNamesItsFileAndIsWholeOrAbsent(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	reply := postSettingsFile(t, b.Visitor(), make([]byte, 3<<20), "Kept").Expect(401).Has("Choose “icon.png” again")
	assert.Equal(t, []string{"title", "Kept"}, keptFields(reply))

	long := strings.Repeat("a", 1<<20+1)
	for _, reply := range []*apptest.Reply{
		b.Visitor().Form("/admin/settings", "title", "Kept", "customCss", long), postSettingsFile(t, b.Visitor(), nil, long),
	} {
		assert.Zero(t, reply.Expect(401).Has("Reload this page").Find("form").Length())
	}
}

func TestNoAdminActionEndsOutsideTheAdmin(t *testing.T) {
	t.Parallel()
	b := apptest.New(t) // so each id and name in a route leads nowhere
	author, failures := b.Author(), 0
	for _, route := range routes(t, b, http.MethodPost) {
		if !web.IsUnder(route.Path, "/admin") {
			continue
		}
		if reply := author.Form(route.Path); reply.Status >= http.StatusBadRequest {
			failures++
			assert.Equal(t, 1, reply.Find(".sidebar, #rd-editor").Length(), route.Path)
			assert.NotEmpty(t, strings.Join(reply.Texts(".is-error, .problem"), ""), route.Path)
		}
	}
	assert.Greater(t, failures, 20)

	gone := author.Form("/admin/tag/tea/rename", "name", "Green tea").Expect(404).Has("no longer exists")
	assert.Equal(t, []string{"Green tea"}, gone.Texts(".failure details[open] li"))
	assert.Equal(t, "/admin/tag/list", gone.Find(".failure a").AttrOr("href", ""))
}

func TestAFormWithoutARescueOfItsOwnOutlivesAnOutage(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	author := b.Author()
	b.Redis.Stop()
	typed := []string{"from", "/old", "to", "/new"}
	assert.Equal(t, typed, keptFields(author.Form("/admin/import/redirects/save", typed...).Expect(503)))
}

func TestAnAccountThatLockedItselfKeepsTheChange(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	author := b.Author()
	b.Clock.Advance(session.ProofLife)
	for _, password := range [][]string{nil, {"currentPassword", "wrong"}} {
		locked := author.Form("/admin/account/token/add", append(password, "name", "Scripts")...)
		assert.Equal(t, "Scripts", locked.Find("#rd-unlock [action$='/token/add'] [name=name]").AttrOr("value", ""))
	}
	author.Form("/admin/account/token/add", "name", "Scripts", "currentPassword", apptest.AuthorPassword).
		Has("rd-new-token")
}
