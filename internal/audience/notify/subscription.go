package notify

import (
	"context"
	"crypto/subtle"
	"strconv"
	"strings"

	"example.com/redink/internal/blog"
)

// Choice is what a link in a reader's mail does. Each has its own token, so neither link can do the other's work.
type Choice string

// The choices, named by their paths.
const (
	Confirm     Choice = "/mail/confirm"
	Unsubscribe Choice = "/mail/unsubscribe"
)

var errBadLink = &blog.Error{Kind: blog.Forbidden, Message: "mail.badLink"}

func (c Choice) token(settings blog.Settings, sub blog.Subscription) string {
	user := strconv.FormatInt(sub.UserID, 10)
	return user + "-" + blog.Digest(settings.Secret, string(c), user, sub.Email)
}

func (c Choice) path(settings blog.Settings, sub blog.Subscription) string {
	return string(c) + "?token=" + c.token(settings, sub)
}

// Subscription returns what a link is about, and changes nothing.
func (s *Service) Subscription(ctx context.Context, choice Choice, token string) (blog.Subscription, error) {
	user, _, _ := strings.Cut(token, "-")
	userID, err := strconv.ParseInt(user, 10, 64)
	if err != nil {
		return blog.Subscription{}, errBadLink
	}
	settings, err := s.Store.Settings(ctx)
	if err != nil {
		return blog.Subscription{}, err
	}
	subscriptions, err := s.Store.Subscriptions(ctx, userID)
	if err != nil {
		return blog.Subscription{}, err
	}
	for _, sub := range subscriptions {
		if subtle.ConstantTimeCompare([]byte(token), []byte(choice.token(settings, sub))) == 1 {
			return sub, nil
		}
	}
	return blog.Subscription{}, errBadLink
}

// Choose does what the link offers. It is safe to repeat.
func (s *Service) Choose(ctx context.Context, choice Choice, token string) (blog.Subscription, error) {
	sub, err := s.Subscription(ctx, choice, token)
	if err != nil {
		return sub, err
	}
	return sub, s.Store.SwitchSubscription(ctx, sub, choice == Confirm)
}
