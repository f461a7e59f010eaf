package blog

import "time"

// ModerationMode says which comments wait for the author.
type ModerationMode string

// The modes. Each also holds what the ones before it hold.
const (
	HoldSuspicious ModerationMode = "suspicious"
	HoldFirst      ModerationMode = "first"
	HoldAll        ModerationMode = "all"
)

// Moderation is the author's rules for comments.
type Moderation struct {
	Mode  ModerationMode
	Words []string // a comment with any of them is held
}

// HoldReason says why a comment was not published at once.
type HoldReason string

// The reasons.
const (
	ByHoneypot     HoldReason = "honeypot"
	ByBlock        HoldReason = "blocked"
	ByBlockedIP    HoldReason = "address"
	ByWord         HoldReason = "word"
	ByLinks        HoldReason = "links"
	ByRepeat       HoldReason = "repeat"
	ByFirstComment HoldReason = "first"
	ByMode         HoldReason = "all"
)

// Block is a commenter whose comments go to spam.
type Block struct {
	ID   int64  `json:"id"` // of the comment that they were blocked for
	Name string `json:"name"`
}

// Bounds on what strangers can make Redis hold.
const (
	MaxPending   = 2000 // past this, a comment that would be held is refused
	MaxDiscarded = 2000 // spam and deleted comments; past this, the oldest go early
	DiscardAfter = 30 * 24 * time.Hour
)
