package folder_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/transfer/folder"
	"example.com/redink/internal/transfer/importer"
)

const gated = "Teaser\n\n[preview]\n\nSECRET"

func fileWith(front, text string) string {
	return "---\ntitle: Tea\ndate: 2024-03-01\n" + front + "\n---\n" + text + "\n"
}

func TestACopyOfAPulledFileKeepsItsRestrictionAndTakesNothingOver(t *testing.T) {
	t.Parallel()
	d := newDesk(t, nil)
	d.API().JSON("/api/admin/article/add", apptest.Object{
		"title": "Club", "type": "page", "status": blog.Published, "access": "members", "format": "markdown",
		"content": gated,
	}).Expect(http.StatusOK)
	d.pull(plain)
	pulled := d.read("pages/club.md")
	d.write(tree{
		"pages/a.md": strings.ReplaceAll(strings.ReplaceAll(pulled, "Club", "A"), "club", "a"),
		"pages/b.md": regexp.MustCompile(`(?m)^ +guid:.*\n|^slug:.*\n`).ReplaceAllString(pulled, ""),
	})
	assert.Regexp(t, `(?s)a.md  \(members\).*b.md  \(members\).*2 created, 0 changed, 1 unchanged\n<nil>`, d.push(plain))
	assert.Equal(t, "Club", d.Stored(1).Title)
	for id := range int64(3) {
		d.Visitor().Get(d.Stored(id + 1).Path()).Expect(http.StatusOK).Has("Teaser").Lacks("SECRET")
	}
	d.expectNothingToPush()
}

func TestNeitherAPushNorAnImportOpensWhatMayBeRestricted(t *testing.T) {
	t.Parallel()
	const members, own = "redink: {access: members}", "redink: {guid: 'urn:x'}"
	one := func(front, text string) tree { return tree{"a.md": fileWith(front, text)} }
	for name, c := range map[string]struct {
		files  tree
		isOut  bool
		reason string
	}{
		"members":          {files: one("redink: {access: Members}", "SECRET"), isOut: true},
		"a password alone": {files: one("redink: {password: x}", "SECRET"), isOut: true},
		"Hugo's draft":     {files: one("draft: true\nredink: {access: members, published: true}", "SECRET"), isOut: true},
		"private as well":  {files: one("private: true\nredink: {access: members, published: true}", "SECRET")},
		"an opened draft":  {files: one("draft: true\nredink: {access: Public, published: true}", "SECRET")},
		"a public secret":  {files: one("redink: {access: public, password: x}", "SECRET"), reason: "had a password"},
		"a slip":           {files: one("redink: {guid: x, acess: members}", "SECRET"), reason: "redink.acess"},
		"a dotted key":     {files: one("redink.access: members", "SECRET"), reason: "redink.access"},
		"no table":         {files: one("redink: members", "SECRET"), reason: "not understood"},
		"two tables":       {files: one(own+"\nparams: {"+members+"}", "SECRET")},
		"a divider alone":  {files: one("", gated), reason: "public preview"},
		"a hidden part":    {files: one("", "<div hidden>SECRET</div>"), reason: "hidden from readers"},
		"a shortcode":      {files: one("", "{{< encrypt >}}SECRET{{< /encrypt >}}"), reason: "encrypt"},
		"among drafts":     {files: tree{"drafts/a.md": fileWith(own, "SECRET")}, reason: "drafts"},
		"a cascade": {files: tree{
			"hugo.yaml": "cascade: {params: {" + members + "}}", "content/posts/a.md": fileWith("", "SECRET"),
		}, reason: "cascade"},
		"a translation": {files: tree{
			"a.md": fileWith("draft: true\n"+members, "SECRET"), "a.ja.md": fileWith("", "SECRET"),
		}, reason: "another language"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d, other := newDesk(t, c.files), apptest.New(t)
			assert.Regexp(t, `(?s)`+c.reason+`.*\n<nil>$`, d.push(plain))
			d.expectNothingToPush()
			_, err := other.Importer.Import(t.Context(), d.dir, importer.Options{PublishAnyway: true})
			require.NoError(t, err)
			for _, b := range []*apptest.Blog{d.Blog, other} {
				ids, err := b.Store.ArticleIDs(t.Context())
				require.NoError(t, err)
				require.NotEmpty(t, ids)
				for _, id := range ids {
					assert.Equal(t, c.isOut, b.Stored(id).IsPublic())
					b.Visitor().Get(b.Stored(id).Path()).Lacks("SECRET")
				}
			}
		})
	}
}

func TestADoubtEndsOnceTheFileOrTheAuthorHasAnswered(t *testing.T) {
	t.Parallel()
	d := newDesk(t, tree{"a.md": fileWith("", gated)})
	assert.Contains(t, d.push(folder.Options{DryRun: true}), "(draft)")
	d.push(plain)
	d.write(tree{"a.md": fileWith("redink: {access: public}", gated)})
	d.push(plain)
	d.Visitor().Get(d.Stored(1).Path()).Has("SECRET")

	d.write(tree{"a.md": fileWith("", gated+" and more")})
	assert.Contains(t, d.push(plain), "1 changed")
	d.Visitor().Get(d.Stored(1).Path()).Has("SECRET and more")
}
