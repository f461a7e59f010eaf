package store

import (
	"strconv"

	"example.com/redink/internal/blog"
)

// docs/data-model.md describes each key. Scripts that learn an id while they run spell these names too.
const (
	schemaVersionKey = "schema:version"
	settingsKey      = "site:settings"

	articleSequenceKey = "article:nextval"
	allArticlesKey     = "article:ids"
	frontListKey       = "article:pub:ids"
	byDateKey          = "article:date:ids"
	scheduleKey        = "article:due:ids"
	goneKey            = "article:gone:ids"
	postsKey           = "post:ids"
	pagesKey           = "page:ids"
	publicPagesKey     = "page:pub:ids"
	waitingArticlesKey = "article:waiting:ids"
	redirectsKey       = "redirect:paths"
	queueKey           = "article:msg"
	changesKey         = "article:changes"

	commentSequenceKey = "comment:nextval"
	userSequenceKey    = "user:nextval"
	tagNamesKey        = "tag:names"
	tokensKey          = "token:hashes"
)

func decimal(n int64) string { return strconv.FormatInt(n, 10) }

func articleKey(id int64) string        { return "article:" + decimal(id) }
func articleContentKey(id int64) string { return "article:content:" + decimal(id) }
func articleHTMLKey(id int64) string    { return "article:html:" + decimal(id) }
func articleLikesKey(id int64) string   { return "article:like:" + decimal(id) }

func articleSourceKey(id int64) string { return "article:source:" + decimal(id) }
func outlineKey(id int64) string       { return "article:outline:" + decimal(id) }
func waitingEditsKey(id int64) string  { return "article:draft:" + decimal(id) }
func revisionListKey(id int64) string  { return "article:revisions:" + decimal(id) }
func revisionTextsKey(id int64) string { return "article:revision:" + decimal(id) }
func shareKey(id int64) string         { return "article:share:" + decimal(id) }
func pageSlugKey(slug string) string   { return "page:slug:" + slug }

func articlesByStatusKey(status blog.Status) string {
	return "article:status:" + strconv.Itoa(int(status))
}

func postsByStatusKey(status blog.Status) string { return "post:status:" + strconv.Itoa(int(status)) }

func taggedKey(slug string) string       { return "tag:ids:" + slug }
func taggedPublicKey(slug string) string { return "tag:pub:" + slug }

func commentKey(id int64) string                      { return "comment:" + decimal(id) }
func commentListKey(articleID int64) string           { return "comment:ids:" + decimal(articleID) }
func commentThreadKey(articleID int64) string         { return "comment:thread:" + decimal(articleID) }
func heldCommentsKey(articleID int64) string          { return "comment:held:" + decimal(articleID) }
func commentLikersKey(commentID int64) string         { return "comment:likers:" + decimal(commentID) }
func likedCommentsKey(userID int64) string            { return "comment:like:" + decimal(userID) }
func commentsByStatusKey(s blog.CommentStatus) string { return "comment:status:" + string(s) }

func userKey(id int64) string          { return "user:" + decimal(id) }
func userCommentsKey(id int64) string  { return "user:comments:" + decimal(id) }
func likedArticlesKey(id int64) string { return "user:likes:" + decimal(id) }
func userSessionsKey(id int64) string  { return "user:sessions:" + decimal(id) }

func sessionKey(digest string) string     { return "session:" + digest }
func setupLinkKey(digest string) string   { return "setup:link:" + digest }
func limitKey(name, digest string) string { return "limit:" + name + ":" + digest }

// requestKey remembers the result of a request, so that a repeat returns it. It is empty without a request id.
func requestKey(kind, requestID string) string {
	if requestID == "" {
		return ""
	}
	return "request:" + kind + ":" + blog.Digest(requestID)
}
