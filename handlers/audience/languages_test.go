package audience_test

import (
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/mail/mailtest"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/transfer/backup"
)

const week = 7 * 24 * time.Hour

// newBilingualDesk is an English blog whose article 1, Rain, has the Japanese translation 2. Each name is a subscriber,
// who has chosen the language that it begins with, if any, and gets the digest if it ends in weekly.
func newBilingualDesk(t *testing.T, names ...string) desk {
	d := newDesk(t, 0)
	d.write("雨", "ja", 1, blog.Published)
	d.enlist(names...)
	return d
}

func (d desk) enlist(names ...string) {
	list := "email,language,frequency\n"
	for _, name := range names {
		language, _, _ := strings.Cut(name, ".")
		list += fmt.Sprintf("%s@example.test,%s,%s\n", name, strings.TrimPrefix(language, "none"),
			name[strings.LastIndex(name, ".")+1:])
	}
	d.api.File("/api/admin/subscriber/import", "list.csv", []byte(list)).Expect(http.StatusOK)
}

func (d desk) write(title, language string, original int, status blog.Status) {
	d.api.JSON("/api/admin/article/add", object{
		"title": title, "content": "<p>…</p>", "lang": language, "translationOf": original, "status": status,
	}).Expect(http.StatusOK)
}

func (d desk) sendAll(ids ...int) {
	for _, id := range ids {
		d.act(fmt.Sprint("/article/", id, "/send")).Expect(http.StatusOK)
	}
}

// figures is what the author is told of an article's mailing.
type figures struct{ Subscribers, Weekly, Total, Sent int }

func (d desk) figures(id int) figures {
	return apptest.Data[figures](d.api.Get(fmt.Sprint("/api/admin/article/", id, "/mailing")))
}

func nameOf(message mailtest.Mail) string { return strings.TrimSuffix(message.To[0], "@example.test") }

// subjects lists who got what.
func subjects(inbox []mailtest.Mail) (all []string) {
	for _, message := range inbox {
		all = append(all, nameOf(message)+" "+message.Subject)
	}
	return slices.Sorted(slices.Values(all))
}

func TestEachGetsTheirOwnVersionInWhicheverOrderTheyAreSent(t *testing.T) {
	for name, rounds := range map[string][][]int{
		"original first": {{1}, {2}}, "translation first": {{2}, {1}}, "together": {{2, 1}},
	} {
		t.Run(name, func(t *testing.T) {
			d := newBilingualDesk(t, "en", "ja", "none", "fr")
			assert.Equal(t, figures{Subscribers: 3}, d.figures(1))
			assert.Equal(t, figures{Subscribers: 1}, d.figures(2))
			d.Author().Get("/admin/article/2/mailing").
				Has("Send to 1 subscriber", "chose another language: 1.", "when that is sent: 2.")
			var inbox []mailtest.Mail
			for _, ids := range rounds {
				d.sendAll(ids...)
				inbox = append(inbox, d.MailAfter(time.Minute)...)
			}
			assert.Equal(t, []string{"en Rain", "fr Rain", "ja 雨", "none Rain"}, subjects(inbox))
			assert.Equal(t, figures{Subscribers: 3, Total: 3, Sent: 3}, d.figures(1))
			assert.Equal(t, figures{Subscribers: 1, Total: 1, Sent: 1}, d.figures(2))
			d.ExpectConsistent()
		})
	}
}

func TestAnArticleInOneLanguageSparesOnlyThoseWhoChoseAnother(t *testing.T) {
	d := newBilingualDesk(t, "en", "ja", "none")
	d.write("雪", "ja", 0, blog.Published)
	d.sendAll(3)
	inbox := d.MailAfter(time.Minute)
	require.Equal(t, []string{"ja 雪", "none 雪"}, subjects(inbox))
	assert.Contains(t, inbox[0].HTML, `<html lang="ja"`)
	assert.Contains(t, inbox[0].Body, "/reader?lang=ja")
	assert.NotContains(t, inbox[0].Body, "Unsubscribe")

	d.write("Snow", "en", 3, blog.Published)
	d.enlist("none.new")
	d.Join(d.Visitor(), "ja@example.test").JSON("/api/reader/choices", object{"language": "en"}).Expect(http.StatusOK)
	d.Author().Get("/admin/article/4/mailing").Has("Send to 2 subscribers", "had another version: 2.")
	d.sendAll(4)
	assert.Equal(t, []string{"en Snow", "none.new Snow"}, subjects(d.MailAfter(time.Minute)))
}

func TestABlogInOneLanguageMailsEveryoneWhateverTheirLanguage(t *testing.T) {
	d := newDesk(t, 0)
	d.enlist("en", "ja", "none", "ja.weekly")
	d.write("雨", "ja", 1, blog.Draft)
	assert.Equal(t, figures{Subscribers: 4, Weekly: 1}, d.figures(1))
	d.send()
	assert.Equal(t, []string{"en Rain", "ja Rain", "none Rain"}, subjects(d.MailAfter(time.Minute)))
	assert.Regexp(t, `^\[ja.weekly This week at`, fmt.Sprint(subjects(d.MailAfter(week))))
}

func TestVersionsThatAreOnlyMailedAreSharedOutToo(t *testing.T) {
	d := newBilingualDesk(t, "en", "ja.weekly", "none")
	d.write("Snow", "en", 0, blog.Draft)
	d.write("雪", "ja", 3, blog.Draft)
	d.sendAll(4, 3)
	assert.Equal(t, []string{"en Snow", "ja.weekly 雪", "none Snow"}, subjects(d.MailAfter(time.Minute)))
}

func TestADestroyedVersionAndOneFromAnEarlierReleaseStillCount(t *testing.T) {
	d := newDesk(t, 0)
	d.enlist("none")
	d.send()
	require.Len(t, d.MailAfter(time.Minute), 1)
	require.NoError(t, errors.Join(d.Raw.Del(t.Context(), "mailing:reached:1").Err(),
		d.Raw.HDel(t.Context(), "mailing:state:1", "language", "others", "leavesRest").Err()))
	d.write("雨", "ja", 1, blog.Published)
	d.act("/article/1/retract")
	d.enlist("none.second")
	d.sendAll(2)
	assert.Equal(t, []string{"none.second 雨"}, subjects(d.MailAfter(time.Minute)))

	d.act("/article/2/del")
	d.act("/article/2/purge").Expect(http.StatusOK)
	d.write("雨の日", "ja", 1, blog.Published)
	d.enlist("none.third")
	d.sendAll(3)
	assert.Equal(t, []string{"none.third 雨の日"}, subjects(d.MailAfter(time.Minute)))
}

func TestSomeoneWhoseMessageIsPutOffGetsNoOtherVersionMeanwhile(t *testing.T) {
	d := newBilingualDesk(t, "en")
	reader := d.Join(d.Visitor(), "en@example.test")
	d.SMTP.RefuseWith(mailtest.AtRecipient, 451, "4.7.1 Greylisted")
	d.sendAll(1)
	assert.Empty(t, d.MailAfter(time.Minute))
	reader.JSON("/api/reader/choices", object{"language": "ja"}).Expect(http.StatusOK)
	d.SMTP.Accept()
	d.sendAll(2)
	assert.Equal(t, []string{"en Rain"}, subjects(append(d.MailAfter(time.Minute), d.MailAfter(time.Hour)...)))
}

func numbered(prefix string, count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprint(prefix, ".", i))
	}
	return names
}

func TestTwoInstancesSendTwoVersionsAtOnceAndNobodyGetsBoth(t *testing.T) {
	d := newBilingualDesk(t, numbered("none", 60)...)
	other := d.Instance(apptest.Mailing(t, d.SMTP))
	d.write("雪", "ja", 0, blog.Published)
	d.write("Neige", "fr", 0, blog.Published)
	d.sendAll(3, 4)
	d.Clock.Advance(time.Minute)
	require.NoError(t, d.Newsletter.Advance(t.Context()))
	// Both have started for everyone, so only the claims can keep them apart.
	d.api.JSON("/api/admin/article/4/edit", object{"translationOf": 3}).Expect(http.StatusOK)
	// The first instance is held with a message of article 3 on each connection, while the other gets on with article 4.
	begun, release := make(chan struct{}, 4), make(chan struct{})
	var taken atomic.Int32
	d.SMTP.OnRecipient(func(string) error {
		switch count := taken.Add(1); {
		case count <= 4:
			begun <- struct{}{}
			<-release
		case count == 12:
			close(release)
		}
		return nil
	})
	var both sync.WaitGroup
	both.Go(func() { assert.NoError(t, d.Newsletter.Deliver(t.Context())) })
	for range 4 {
		<-begun
	}
	require.NoError(t, d.Raw.ZAdd(t.Context(), "mailing:open", redis.Z{Member: "4"}).Err())
	both.Go(func() { assert.NoError(t, other.Newsletter.Deliver(t.Context())) })
	both.Wait()

	got := recipients(d.Mail())
	assert.Len(t, got, 60)
	assert.Len(t, slices.Compact(got), 60)
	first, second := d.figures(3), d.figures(4)
	assert.GreaterOrEqual(t, second.Sent, 8)
	assert.Equal(t, 60, first.Total+second.Total)
}

func TestTheBlogsLanguageTakesOverFromAVersionThatIsGoingOut(t *testing.T) {
	d := newBilingualDesk(t, numbered("none", 10)...)
	d.write("雪", "ja", 0, blog.Published)
	d.SMTP.RefuseWith(mailtest.AtRecipient, 421, "4.3.2 Closing down")
	d.sendAll(3)
	assert.Empty(t, d.MailAfter(time.Minute))
	assert.Equal(t, 10, d.figures(3).Total)

	d.write("Snow", "en", 3, blog.Published)
	d.sendAll(4)
	d.Clock.Advance(time.Minute)
	require.NoError(t, d.Newsletter.Advance(t.Context()))
	claimed := d.figures(3).Total
	require.True(t, 1 <= claimed && claimed <= 4, "one for each connection at most, not %d", claimed)
	assert.Equal(t, 10-claimed, d.figures(4).Total)
	d.SMTP.Accept()
	got := fmt.Sprint(subjects(d.MailAfter(time.Hour)))
	assert.Equal(t, []int{claimed, 10 - claimed}, []int{strings.Count(got, "雪"), strings.Count(got, "Snow")}, got)
}

func TestALongRunOfOtherLanguagesIsPassedOver(t *testing.T) {
	d := newBilingualDesk(t, append(numbered("en", 1200), "ja")...)
	assert.Equal(t, 1200, d.figures(1).Subscribers)
	d.sendAll(2)
	assert.Equal(t, []string{"ja 雨"}, subjects(d.MailAfter(time.Minute)))
	assert.Equal(t, figures{Subscribers: 1, Total: 1, Sent: 1}, d.figures(2))
}

func TestADigestListsOneVersionOfEachArticleInItsReadersLanguage(t *testing.T) {
	d := newBilingualDesk(t, "en.weekly", "ja.weekly", "none.weekly")
	digests := func() map[string]string {
		listed := map[string]string{}
		for _, message := range d.MailAfter(week) {
			listed[nameOf(message)] = fmt.Sprint(strings.HasPrefix(message.Subject, "This week"))
			for _, title := range []string{"Rain", "雨", "雪", "Snow", "霧", "Fog"} {
				if strings.Contains(message.Body, title+"\n") {
					listed[nameOf(message)] += " " + title
				}
			}
		}
		return listed
	}
	d.write("雪", "ja", 0, blog.Published)
	d.write("霧", "ja", 0, blog.Published)
	d.sendAll(1, 2, 3, 4)
	assert.Empty(t, d.MailAfter(time.Minute))
	d.write("Fog", "en", 4, blog.Published)
	d.sendAll(5)
	assert.Empty(t, d.MailAfter(time.Minute))
	assert.Equal(t, map[string]string{
		"en.weekly": "true Rain Fog", "ja.weekly": "false 雨 雪 霧", "none.weekly": "true Rain 雪 Fog",
	}, digests())

	d.write("Snow", "en", 3, blog.Published)
	assert.Equal(t, figures{Subscribers: 1, Weekly: 1}, d.figures(6))
	d.sendAll(6)
	assert.Empty(t, d.MailAfter(time.Minute))
	assert.Equal(t, map[string]string{"en.weekly": "true Snow"}, digests())
	d.Author().Get("/admin/mailing/list").Has("Sent to 1 of 1", "Sent to 3 of 3")
}

func TestABackupKeepsLanguagesAndWhoHasHadWhat(t *testing.T) {
	d := newBilingualDesk(t, "en", "ja", "none")
	d.write("雪", "ja", 0, blog.Published)
	d.sendAll(3)
	require.Len(t, d.MailAfter(time.Minute), 2)
	require.NoError(t, d.Backups.MakeNow(t.Context()))

	restored := desk{Paper: apptest.Paper{Blog: apptest.Unclaimed(t, apptest.Mailing(t, d.SMTP)), SMTP: d.SMTP}}
	archive, err := backup.Open(t.Context(), filepath.Join(d.Backups.Folder, backup.FilesIn(d.Backups.Folder)[0].Name))
	require.NoError(t, err)
	require.NoError(t, errors.Join(restored.Backups.Restore(t.Context(), archive), archive.Close()))
	restored.api = restored.API()
	restored.api.Get("/api/admin/subscriber/list").Has(`"language":"ja"`, `"language":"en"`, `"language":""`)
	restored.write("Snow", "en", 3, blog.Published)
	restored.sendAll(4)
	assert.Equal(t, []string{"en Snow"}, subjects(restored.MailAfter(time.Minute)))
}

func TestTheAuthorGivesALanguageButNeverOverridesAReadersOwn(t *testing.T) {
	d := newBilingualDesk(t)
	add := func(email, language string) *apptest.Reply {
		return d.api.JSON("/api/admin/subscriber/add", object{"email": email, "language": language})
	}
	add("ann@example.test", " ZH_cn ").Expect(http.StatusOK).Has(`"language":"zh-Hans"`)
	add("ann@example.test", "").Has(`"language":"zh-Hans"`)
	add("ann@example.test", "ja-JP").Has(`"language":"ja"`)
	add("bo@example.test", "Japanese").Expect(http.StatusBadRequest).Has("language tag")
	page := d.Author().Get("/admin/subscribers")
	assert.Equal(t, "日本語", page.Find(`.people-rows [lang="ja"]`).Text())
	assert.Equal(t, 3, page.Find(`select[name="language"] option`).Length())

	d.Join(d.Visitor(), "ann@example.test")
	add("ann@example.test", "en").Has(`"language":"ja"`)
}

func TestLanguagesTravelInCSV(t *testing.T) {
	d := newDesk(t, 0)
	d.api.File("/api/admin/subscriber/import", "a.csv",
		[]byte("Email;Locale\na@x.test;EN_us\nb@x.test;zh-CN\nc@x.test;\nd@x.test;Klingonese\n")).
		Has(`"added":4`, "such as Klingonese: 1.")
	elsewhere := apptest.New(t).API()
	elsewhere.File("/api/admin/subscriber/import", "a.csv", []byte(d.api.Get("/api/admin/subscriber/export").Body))
	languages := map[string]string{}
	for _, s := range apptest.Data[struct{ List []blog.Subscriber }](elsewhere.Get("/api/admin/subscriber/list")).List {
		languages[s.Email] = s.Language
	}
	assert.Equal(t, map[string]string{"a@x.test": "en", "b@x.test": "zh-Hans", "c@x.test": "", "d@x.test": ""}, languages)
}

func TestAVersionThatNobodyWouldGetSaysWhyAndOffersNoSending(t *testing.T) {
	d := newBilingualDesk(t, "en", "none")
	d.Author().Get("/admin/article/2/mailing").Lacks("Send to").
		Has("No subscriber would get", "chose another language: 1.", "when that is sent: 1.")
	assert.Equal(t, blog.Readership{ChoseOther: 1, AwaitOther: 1},
		apptest.Data[blog.Readership](d.api.Get("/api/admin/article/2/mailing")))
}

func TestAnEmptyBylineIsTheAuthorsNameWhereverOneShows(t *testing.T) {
	d := newDesk(t, 1)
	for typed, shown := range map[string]string{"": apptest.AuthorName, "Guest": "Guest"} {
		d.api.JSON("/api/admin/article/1/edit", object{"author": typed}).Expect(http.StatusOK)
		require.Equal(t, typed, d.Stored(1).Author)
		d.Visitor().Get(d.Stored(1).Path()).Has(`h-card">`+shown+"<", `"Person","name":"`+shown+`"`)
		d.Visitor().Get("/rss.xml").Has("<dc:creator>" + shown + "<")
		feed := d.Visitor().Get("/feed.json").Body
		assert.Regexp(t, `(?s)"items".*"name": ?"`+shown+`"`, feed)
		d.api.Get("/api/admin/article/1/mailing/preview").Has(shown + " · ")
	}
}
