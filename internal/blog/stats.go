package blog

import "time"

// Bounds on the statistics of reading.
const (
	StatsDays    = 181 // twice the longest period, so that it can be compared with the one before
	MaxReferrers = 200 // hosts in a day
)

// OtherReferrers stands for all the hosts past MaxReferrers.
const OtherReferrers = "*"

// StatsPeriods are the numbers of days that the dashboard offers.
var StatsPeriods = []int{7, 30, 90}

// Dashboard tells how the blog has been read in a period that ends today.
type Dashboard struct {
	Days           []DayReads // oldest first
	Reads          int64
	ReadsBefore    int64 // in as many days before the period
	Published      int
	Drafts         int
	Comments       int
	Waiting        int // comments, for approval
	TopArticles    []ArticleReads
	Referrers      []ReferrerReads
	RecentComments []ArticleComment
}

// DayReads counts the reads of one day in the blog's time zone.
type DayReads struct {
	Date  time.Time // only its calendar date has a meaning
	Reads int64
}

// ArticleReads counts an article's reads in a period.
type ArticleReads struct {
	Article Article
	Reads   int64
}

// ReferrerReads counts the reads that came from another site.
type ReferrerReads struct {
	Host  string `json:"host"`
	Reads int64  `json:"reads"`
}

// ArticleComment is a comment with the article that it is on.
type ArticleComment struct {
	Comment Comment
	Article Article
}
