package blog

// EventType says what happened. The values are stored, so they never change.
type EventType string

// The types of event.
const (
	ArticlePublished EventType = "article_published" // it became public, perhaps not for the first time
	ArticleUpdated   EventType = "article_updated"   // it was saved while public
	ArticleWithdrawn EventType = "article_withdrawn" // it stopped being public
	// An article of any status was saved with cards that are yet to be made.
	LinksAdded       EventType = "links_added"
	CommentAdded     EventType = "comment_added"
	CommentHeld      EventType = "comment_held" // an edit by its writer sent it back to moderation
	CommentApproved  EventType = "comment_approved"
	CommentEdited    EventType = "comment_edited"    // its writer changed the text
	CommentWithdrawn EventType = "comment_withdrawn" // it stopped being public
	CommentChanged   EventType = "comment_changed"   // its deletion was undone, or who hears of it by mail changed
	BlogRestored     EventType = "blog_restored"
)

// Event is a change, which the script that made it appended to the outbox. It names its subject and no more,
// so whatever acts on it reads what is true by then.
type Event struct {
	ID        string    `json:"-"` // unique
	Type      EventType `json:"type"`
	SubjectID int64     `json:"id"`                 // of the article or comment
	Imported  bool      `json:"imported,omitempty"` // an import made the change, so nobody is to be told of it
}
