package store

// fate is what a backup and a restore do with a family of keys.
type fate int

const (
	// unclassed keys are another program's. A backup leaves them out, and a restore never replaces one.
	unclassed fate = iota
	backedUp
	// derived keys are rebuilt by a restore.
	derived
	// disposable keys are left out, and a restore deletes them.
	disposable
	// local keys are disposable too, but describe the installation, so a restore leaves them alone.
	local
)

// families classes every key, by patterns that isOf explains. They are narrow, since the database may be shared.
var families = []struct {
	fate     fate
	reason   string
	patterns []string
}{
	{backedUp, "articles", articleParts},
	{backedUp, "comments", []string{"comment:#", "comment:like:#", "comment:blocks", "site:moderation"}},
	{backedUp, "people", []string{"user:#", "user:passkeys:#", "token:hashes"}},
	{backedUp, "ids must not be used twice", []string{"article:nextval", "comment:nextval", "user:nextval"}},
	{backedUp, "the site", []string{"site:settings", "tag:names", "redirect:paths", "article:gone:ids"}},
	{backedUp, "statistics", []string{"stats:reads:*", "stats:articles:*", "stats:referrers:*"}},
	{backedUp, "uploads", []string{"media:file:*", "media:names"}},
	{backedUp, "what was imported", importRecords},

	{derived, "from articles", []string{
		"article:ids", "article:pub:ids", "article:date:ids", "article:due:ids", "article:status:#", "article:waiting:ids",
		"post:ids", "post:status:#", "page:ids", "page:pub:ids", "page:slug:*", "tag:ids:*", "tag:pub:*", "media:uses:*",
	}},
	{derived, "from comments", []string{"comment:thread:#", "comment:held:#", "comment:status:*", "comment:discarded", "user:comments:#"}},
	{derived, "from likes", []string{"user:likes:#", "comment:likers:#"}},

	{disposable, "an old archive must not revive a sign-in", []string{"session:@", "user:sessions:#", "user:browsers:#"}},
	{disposable, "one-time secrets", []string{"setup:link:*", "password:resets"}},
	{disposable, "short memories of requests", []string{"request:*:@", "comment:seen:*"}},
	{disposable, "rate limits", []string{"limit:*:@", "limit:like:#", "limit:comment:#", "limit:mail*:*"}},
	{disposable, "old mail must not be sent again", []string{"comment:msg", "mail:queue", "mail:failed", "mail:totals", "mail:letter:*"}},
	{disposable, "visitors will ask again", []string{"redirect:misses"}},

	{local, "the manifest holds it", []string{"schema:version"}},
	{local, "how instances keep in step", []string{
		"article:msg", "article:changes", "replication:seen",
		"change:clock", "change:edition", "change:articles", "change:withdrawn", "change:comments",
	}},
	{local, "used challenges must stay used", []string{"passkey:spent:*"}},
	{local, "the state of backups themselves", []string{"backup:lock", "backup:status", "backup:restoring"}},
}

// articleParts are read in one step, so that they are all of one version.
var articleParts = []string{
	"article:#", "article:content:#", "article:source:#", "article:html:#", "article:outline:#", "article:draft:#",
	"article:revisions:#", "article:revision:#", "article:share:#", "article:like:#", "comment:ids:#",
}

var importRecords = []string{"import:posts", "import:comments"}

func fateOf(key string) fate {
	for _, family := range families {
		for _, pattern := range family.patterns {
			if isOf(pattern, key) {
				return family.fate
			}
		}
	}
	return unclassed
}

// articleOf returns the id of the article that a key is a part of.
func articleOf(key string) (int64, bool) {
	for _, pattern := range articleParts {
		if isOf(pattern, key) {
			return parseID(key[len(pattern)-1:]), true
		}
	}
	return 0, false
}

// IsClassed reports whether it has been decided what a backup does with a key.
func IsClassed(key string) bool { return fateOf(key) != unclassed }

// IsDisposable reports whether a key does not come back from a backup.
func IsDisposable(key string) bool { return fateOf(key) == disposable || fateOf(key) == local }
