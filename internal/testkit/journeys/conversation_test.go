package journeys

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

func TestAThreadIsHeldApprovedRepliedEditedAndDeleted(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	address := b.URL + b.Post("Rain", "<p>All day.</p>").Path()
	b.API().JSON("/admin/comment/rules", apptest.Object{"mode": "first"}).Expect(200)
	reader, author := browsertest.New(t).NewTab(), browsertest.New(t).NewTab()
	reader.Go(address)
	postComment(reader, "Mika", "Lovely")
	reader.WaitText("#comment-1", "Awaiting approval")

	signIn(author, b)
	author.Go(b.URL + "/admin/comment/list")
	author.WaitText("#comment-1 .reason", "First comment")
	author.Click("#comment-1 [data-action=spam] button")
	author.ClickAndLoad("#rd-toast button")
	author.Click("#comment-1 [data-opens]")
	author.Type("#rd-reply-1 textarea", "Thank you")
	author.Click("#comment-1 [data-action=approve] button")
	author.WaitFor("#rd-slot-0 #rd-reply-1")
	author.Click("#rd-reply-1 .primary")
	author.WaitText("#rd-toast", "Your reply is published.")

	reader.Reload()
	reader.WaitText("#comment-2", "Thank you")
	reader.WaitFor("#comment-1 [href$=edit]") // her own view has replaced the cached thread
	withoutPageLoad(t, reader, func() {
		reader.Click("#comment-2 [href$=reply]")
		reader.Type("#rd-comment-form-2 textarea", "Half")
		reader.Click("#comment-2 [href$=reply]")
		reader.Click("#comment-1 [href$=edit]")
		reader.Type("#comment-1 textarea", " rain")
		reader.Click("#comment-1 .primary")
		reader.WaitText("#comment-1 .comment-text", "Lovely rain")
		reader.Type("#comment-2 textarea", " and whole")
		reader.Click("#comment-2 .primary")
		reader.WaitText("#comment-3 .comment-text", "Half and whole")
		assert.Zero(t, reader.Count(".slot > form"))
		reader.Click("#comment-3 [href$=edit]")
		reader.Click("[data-dismiss]")
		reader.WaitGone(".slot > form")
		reader.Click("#comment-1 [action$=del] button")
		reader.WaitText(".deleted-comment", "The comment is deleted.")
	})

	reader.DisableJavaScript()
	reader.Go(address)
	for _, step := range [][3]string{{"#comment-2 [href$=reply]", "Plain", "Plain"},
		{"#comment-4 [href$=edit]", " form", "Plain form"}} {
		reader.ClickAndLoad(step[0])
		reader.Type("textarea", step[1])
		reader.ClickAndLoad(".comment-form .primary")
		reader.WaitText("#comment-4:target", step[2])
	}
	assert.EqualValues(t, 3, b.Stored(1).CommentCount)
	b.ExpectConsistent()
}
