package publish

import (
	"time"

	"example.com/redink/internal/blog"
)

// DateMay is what the author has agreed that an edit's date does to a published or scheduled article.
// The empty value allows anything.
type DateMay string

// What a date may do.
const (
	DateMayKeep     DateMay = "keep"
	DateMayPublish  DateMay = "publish"
	DateMayWithdraw DateMay = "withdraw"
)

// The refusals of a date that would change who can read an article.
var (
	ErrDatePublishes = blog.Refusal("editor.date.wouldPublish")
	ErrDateWithdraws = blog.Refusal("editor.date.wouldWithdraw")
)

func (may DateMay) check(live, after blog.Article, now time.Time) error {
	if live.Status == blog.Scheduled {
		setStatus(&live, live.Status, now) // its time may have come a moment ago
	}
	switch {
	case may == "":
	case live.Status == blog.Scheduled && after.IsPublic() && may != DateMayPublish:
		return ErrDatePublishes
	case live.IsPublic() && after.Status == blog.Scheduled && may != DateMayWithdraw:
		return ErrDateWithdraws
	}
	return nil
}
