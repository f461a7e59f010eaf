package auth

import (
	"context"
	"strconv"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/store"
)

// DefaultReadersPerHour leaves room for an office behind one address, and none for a bot that drops its cookie.
const DefaultReadersPerHour = 20

// Activity is a kind of write that readers make, with how many of them one reader may make in a minute.
type Activity struct {
	name      string
	perMinute int
}

// The activities.
var (
	Liking     = Activity{"like", 60}
	Commenting = Activity{"comment", 10}
)

// Visitor is someone who is about to write.
type Visitor struct {
	blog.Viewer
	Address string
	// Claim is equal for requests that come from one person without a session, such as a double click.
	Claim string
}

// Admit lets a visitor write: it makes them a user if they are none, and counts the write against
// their limit. The author has no limit.
func (s *Service) Admit(ctx context.Context, visitor Visitor, activity Activity) (blog.Viewer, error) {
	viewer := visitor.Viewer
	if viewer.IsAuthor {
		return viewer, nil
	}
	if viewer.UserID == 0 {
		limit := store.Limit{Name: "reader", Subject: visitor.Address, Most: s.ReadersPerHour, Window: time.Hour}
		id, err := s.Store.AddReader(ctx, visitor.Claim, limit, s.Now())
		if err != nil {
			return viewer, err
		}
		viewer.UserID = id
	}
	subject := strconv.FormatInt(viewer.UserID, 10)
	return viewer, s.Store.Spend(ctx, store.Limit{Name: activity.name, Subject: subject, Most: activity.perMinute, Window: time.Minute})
}
