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
	IPHash string
	// Claim is equal for requests that come from one person without a session, such as a double click.
	Claim string
	// Target names what is being liked, if anything.
	Target string
}

// Admit lets a visitor write: it makes them a user if they are none, and counts the write against
// their limit. The author has no limit.
func (s *Service) Admit(ctx context.Context, visitor Visitor, activity Activity) (blog.Viewer, error) {
	viewer := visitor.Viewer
	if viewer.Can(blog.Moderate) {
		return viewer, nil
	}
	if err := s.spendByIPHash(ctx, visitor, activity); err != nil {
		return viewer, err
	}
	if viewer.UserID == 0 {
		limit := store.Limit{Name: "reader", Subject: visitor.IPHash, Most: s.ReadersPerHour, Window: time.Hour}
		id, err := s.Store.AddReader(ctx, visitor.Claim, limit, s.Now())
		if err != nil {
			return viewer, err
		}
		viewer.UserID = id
	}
	subject := strconv.FormatInt(viewer.UserID, 10)
	return viewer,
		s.Store.Spend(ctx, store.Limit{Name: activity.name, Subject: subject, Most: activity.perMinute, Window: time.Minute})
}

// Wrong guesses at an article's password, from one address and from all.
const (
	guessesPerAddress = 10
	guessesInAll      = 500
	guessWindow       = 10 * time.Minute
)

var errWrongArticlePassword = &blog.Error{Kind: blog.Forbidden, Field: "password", Message: "access.wrongPassword"}

// Unlock returns the visitor as one who knows an article's password, if they have typed it.
func (s *Service) Unlock(
	ctx context.Context, visitor Visitor, article blog.Article, typed string,
) (blog.Viewer, error) {
	if visitor.MayRead(article) {
		return visitor.Viewer, nil
	}
	id := strconv.FormatInt(article.ID, 10)
	own := store.Limit{Name: "unlock", Subject: blog.Digest(id, visitor.IPHash), Most: guessesPerAddress,
		Window: guessWindow}
	all := store.Limit{Name: "unlock", Subject: blog.Digest(id), Most: guessesInAll, Window: guessWindow}
	for _, limit := range []store.Limit{own, all} {
		if err := s.Store.Spend(ctx, limit); err != nil {
			return visitor.Viewer, err
		}
	}
	if knowing := visitor.Knowing(typed); knowing.MayRead(article) {
		return knowing, s.Store.Forgive(ctx, own) // a class or a family shares an address
	}
	return visitor.Viewer, errWrongArticlePassword
}

const (
	commentsPerReaderDay = 25
	newcomersWindow      = 30 * 24 * time.Hour
)

// spendByIPHash stops a program that drops its cookie from doing hour after hour what it may do in one.
// An address gets an hour's worth of new readers for each thing that they like, and a day's worth of comments.
func (s *Service) spendByIPHash(ctx context.Context, visitor Visitor, activity Activity) error {
	switch {
	case activity == Commenting:
		return s.Store.Spend(ctx, store.Limit{Name: "comments", Subject: visitor.IPHash,
			Most: commentsPerReaderDay * s.ReadersPerHour, Window: 24 * time.Hour})
	case visitor.UserID == 0:
		subject := blog.Digest(visitor.IPHash, visitor.Target)
		return s.Store.Spend(ctx,
			store.Limit{Name: "newcomers", Subject: subject, Most: s.ReadersPerHour, Window: newcomersWindow})
	}
	return nil
}
