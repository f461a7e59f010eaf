package folder_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/transfer/folder"
)

type tree = map[string]string

// desk is a blog and a folder.
type desk struct {
	*apptest.Blog
	t      testing.TB
	dir    string
	remote folder.Blog
}

func newDesk(t testing.TB, files tree) *desk {
	d := &desk{Blog: apptest.New(t), t: t, dir: t.TempDir()}
	base, err := blog.ParseBaseURL(d.URL)
	require.NoError(t, err)
	token, err := d.Auth.CreateToken(t.Context(), "push", string(blog.WriteScope))
	require.NoError(t, err)
	d.remote = folder.Blog{Base: base, Token: token}
	d.write(files)
	return d
}

// write deletes the files that are given no text.
func (d *desk) write(files tree) {
	for name, text := range files {
		name = filepath.Join(d.dir, name)
		if text == "" {
			require.NoError(d.t, os.Remove(name))
			continue
		}
		require.NoError(d.t, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(d.t, os.WriteFile(name, []byte(text), 0o600))
	}
}

func (d *desk) read(name string) string {
	text, err := os.ReadFile(filepath.Join(d.dir, name))
	require.NoError(d.t, err)
	return string(text)
}

// push and pull return what is printed, and then any error.
func (d *desk) push(options folder.Options) string {
	var out strings.Builder
	options.Out = &out
	err := folder.Push(d.t.Context(), d.dir, d.remote, options)
	return out.String() + fmt.Sprint(err)
}

func (d *desk) pull(options folder.Options) string {
	var out strings.Builder
	options.Out = &out
	err := folder.Pull(d.t.Context(), d.dir, d.remote, options)
	return out.String() + fmt.Sprint(err)
}

func (d *desk) expectNothingToPush() {
	d.t.Helper()
	d.Settle()
	d.ExpectNoWrite("a push of what the blog has", func() {
		assert.Regexp(d.t, `^0 created, 0 changed, \d+ unchanged\n<nil>$`, d.push(plain))
	})
}

func (d *desk) edit(id int, fields apptest.Object) {
	d.API().JSON(fmt.Sprintf("/api/admin/article/%d/edit", id), fields).Expect(http.StatusOK)
}

func post(title string, day int, text string) string {
	return fmt.Sprintf("---\ntitle: %s\ndate: 2024-03-%02d 09:00\n---\n%s\n", title, day, text)
}

var plain = folder.Options{}

func TestAPushPublishesOnceWithPicturesAndLinks(t *testing.T) {
	t.Parallel()
	d := newDesk(t, tree{
		"a.md": post("A", 1, "![](img/茶.jpg) [B](sub/b.md#top) {{ as.typed }}"), "sub/b.md": post("B", 2, "[A](../a.md)"),
		"img/茶.jpg": string(apptest.Picture(50, 40)), "note.md": "No front matter",
	})
	assert.Contains(t, d.push(folder.Options{DryRun: true}), "3 created")
	d.API().Get("/api/admin/article/1").Expect(http.StatusNotFound)
	assert.Contains(t, d.push(plain), "3 created, 0 changed, 0 unchanged\n<nil>")
	assert.Equal(t, blog.Draft, d.Stored(1).Status)
	assert.Equal(t, "[A](/article/3-a)", d.Stored(2).Source)
	assert.Regexp(t, `^!\[\]\(/media/\w+\.jpg\) \[B\]\(/article/2-b#top\) {{ as.typed }}$`, d.Stored(3).Source)
	d.expectNothingToPush()

	before := d.Stored(3)
	d.write(tree{"img/茶.jpg": string(apptest.Picture(60, 40))})
	assert.Contains(t, d.push(plain), "0 created, 1 changed, 2 unchanged")
	assert.NotEqual(t, before.Source, d.Stored(3).Source)
	assert.Equal(t, before.Version+1, d.Stored(3).Version)
	d.ExpectConsistent()
}

func TestARenamedFileStaysItsArticle(t *testing.T) {
	t.Parallel()
	const text = "First line\n\nSecond line\n\nThird line"
	d := newDesk(t, tree{"a.md": post("A", 1, text), "b.md": post("Diary", 2, text)})
	d.push(plain)
	for _, step := range []tree{
		{"a.md": "", "old/a.md": post("A", 1, text)},
		{"old/a.md": "", "c.md": post("A", 1, "All new\n\nIn every\n\nOne of its lines")},
		{"c.md": "", "d.md": post("Retitled", 1, "All new\n\nIn every\n\nOne of its lines\n\nAnd more")},
	} {
		d.write(step)
		assert.Regexp(t, `(?m)^(moved|changed) .* from .*/article/1-.*\n0 created`, d.push(plain))
		d.expectNothingToPush()
	}
	d.write(tree{"b.md": "", "e.md": post("Diary", 3, text)})
	assert.Contains(t, d.push(plain), "1 created, 0 changed, 1 unchanged, 1 gone")
	assert.Equal(t, blog.Published, d.Stored(2).Status)
	assert.Contains(t, d.push(folder.Options{Name: "other", Prune: true, DryRun: true}),
		"2 created, 0 changed, 0 unchanged\n")
	assert.Contains(t, d.push(folder.Options{Prune: true}), "1 retracted")
	assert.Equal(t, blog.Draft, d.Stored(2).Status)
	d.expectNothingToPush()
	d.write(tree{"b.md": post("Diary", 2, text)})
	d.push(plain)
	assert.Equal(t, blog.Published, d.Stored(2).Status)
}

func TestAnEditInTheAdminIsAConflictUntilItIsPulledOrForced(t *testing.T) {
	t.Parallel()
	d := newDesk(t, tree{"a.md": post("A", 1, "![](a.jpg)"), "a.jpg": string(apptest.Picture(50, 40))})
	d.push(plain)
	d.edit(1, apptest.Object{"content": d.Stored(1).Source + " Theirs", "access": "members"})
	assert.Contains(t, d.push(plain), "conflict   a.md")
	assert.Contains(t, d.pull(plain), "1 changed")
	assert.Contains(t, d.read("a.md"), "![](a.jpg) Theirs\n")
	d.expectNothingToPush()

	d.edit(1, apptest.Object{"title": "Theirs"})
	d.write(tree{"a.md": post("A", 1, "Mine")})
	assert.Contains(t, d.push(plain), folder.ErrConflict.Error())
	assert.Contains(t, d.pull(plain), folder.ErrConflict.Error())
	assert.Equal(t, "Theirs", d.Stored(1).Title)
	d.push(folder.Options{Force: true})
	assert.Equal(t, []any{"Mine", blog.ForMembers}, []any{d.Stored(1).Source, d.Stored(1).Access})

	d.API().JSON("/api/admin/article/1/del", nil)
	d.API().JSON("/api/admin/article/1/purge", nil).Expect(http.StatusOK)
	assert.Contains(t, d.push(plain), "has been deleted in the blog")
	assert.Contains(t, d.push(folder.Options{Force: true}), "1 created")
	d.expectNothingToPush()
}

func TestAPullIntoAnEmptyFolderWritesWhatWasPushed(t *testing.T) {
	t.Parallel()
	d := newDesk(t, tree{"sub/a.md": post("A", 1, "![](a.jpg)"), "sub/a.jpg": string(apptest.Picture(50, 40))})
	d.push(plain)
	d.dir = t.TempDir()
	assert.Contains(t, d.pull(plain), "created    sub/a.md")
	d.expectNothingToPush()
}

func TestAPullKeepsToTheKindOfItsFolder(t *testing.T) {
	t.Parallel()
	d := newDesk(t, tree{"hugo.toml": "title = 'A'", "content/posts/a.md": post("A", 1, "Words")})
	d.push(plain)
	d.API().JSON("/api/admin/article/add", apptest.Object{"title": "Me", "type": "page"}).Expect(http.StatusOK)
	for _, want := range []string{"content/pages/me.md", " posts/2024-03-01-a.md"} {
		assert.Contains(t, d.pull(plain), want)
		assert.Contains(t, d.push(plain), "0 created, 0 changed, 2 unchanged\n<nil>")
		d.dir = t.TempDir()
	}
}

func TestAScheduledArticleThatGoesOutIsNoConflict(t *testing.T) {
	t.Parallel()
	d := newDesk(t, nil)
	d.write(tree{"a.md": "---\ntitle: A\ndate: " + d.Clock.Now().Add(time.Hour).Format(time.RFC3339) + "\n---\nWords"})
	d.push(plain)
	require.Equal(t, blog.Scheduled, d.Stored(1).Status)
	d.Clock.Advance(2 * time.Hour)
	d.expectNothingToPush()
	assert.Equal(t, blog.Published, d.Stored(1).Status)
}

func TestABrokenFileIsNamedWithItsLineBeforeAnythingIsSent(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"---\ntitle: B\ndate: soon\n---\n":    "z.md:3: ",
		post("B", 2, "One\n\n![](lost.png)"):  "z.md:7: lost.png is not in the folder",
		post("B", 2, "<<<<<<< HEAD\nMine"):    "z.md:5: It has an unfinished merge",
		post(strings.Repeat("B", 999), 2, ""): "z.md:2: title",
	} {
		d := newDesk(t, tree{"a.md": post("A", 1, "Words"), "z.md": text})
		assert.Contains(t, d.push(plain), want)
		d.API().Get("/api/admin/article/1").Expect(http.StatusNotFound)
	}
}

func TestWhatIsPulledPushesBackUnchanged(t *testing.T) {
	t.Parallel()
	d := newDesk(t, nil)
	blocks := d.PostEveryBlock("ja")
	d.Post("Rich {{< text >}}", "<p>Some <b>words</b> {{&lt; a &gt;}}</p>")
	d.Draft("", "<p>Untitled</p>")
	d.API().JSON("/api/admin/article/add", apptest.Object{
		"title": "Shut", "type": "page", "status": blog.Published, "access": "password", "password": "SECRET",
	}).Expect(http.StatusOK)
	assert.Contains(t, d.pull(plain), "4 created, 0 changed, 0 unchanged\n<nil>")
	assert.FileExists(t, filepath.Join(d.dir, "media", blocks.Media[0]))
	assert.NotContains(t, d.read("pages/shut.md"), "SECRET")
	d.expectNothingToPush()
	assert.Contains(t, d.pull(plain), "0 created, 0 changed, 4 unchanged")

	d.write(tree{"pages/shut.md": "", "pages/other.md": d.read("pages/shut.md") + "More"})
	assert.Contains(t, d.push(plain), "0 created, 1 changed, 3 unchanged")
	assert.Equal(t, []any{blog.Published, "SECRET"}, []any{d.Stored(4).Status, d.Stored(4).Password})

	d.write(tree{"pages/other.md": ""})
	other := newDesk(t, nil)
	other.dir = d.dir
	assert.Contains(t, other.push(plain), "3 created, 0 changed, 0 unchanged\n<nil>")
	for id := range int64(3) {
		if copied := other.Stored(id + 1); copied.GUID == blocks.GUID {
			assert.Equal(t, blocks.Content, copied.Content)
		}
	}
	other.Visitor().Get("/media/" + blocks.Media[0]).Expect(http.StatusOK)
}

func BenchmarkPushOfAThousandUnchanged(b *testing.B) {
	files := tree{}
	for i := range 1000 {
		files[fmt.Sprint(i, ".md")] = post(fmt.Sprint("Post ", i), i%28+1,
			fmt.Sprintf("[Next](%d.md)\n\n", i/2)+strings.Repeat(strings.Repeat("Tea and *toast* here. ", 25)+"\n\n", 20))
	}
	d := newDesk(b, files)
	require.Contains(b, d.push(plain), "1000 created")
	d.Settle()
	for b.Loop() {
		require.Contains(b, d.push(plain), "1000 unchanged")
	}
}

func TestAPullNamesAMissingUploadAndWritesTheRest(t *testing.T) {
	t.Parallel()
	d := newDesk(t, nil)
	d.API().JSON("/api/admin/article/add", apptest.Object{
		"title": "Lost", "type": "page", "content": `<p>Words</p><img src="/media/` + strings.Repeat("0", 32) + `.jpg">`,
	}).Expect(http.StatusOK)
	assert.Regexp(t, `(?s)^missing +media/0{32}.jpg .*pages/lost.md.*the rest was written.*1 missing\n<nil>$`,
		d.pull(plain))
	assert.Contains(t, d.read("pages/lost.md"), "Words")
	assert.Equal(t, "0 created, 0 changed, 1 unchanged\n<nil>", d.pull(plain))
}
