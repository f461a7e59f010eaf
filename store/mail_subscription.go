package store

import (
	"context"
	"strings"

	"github.com/redis/go-redis/v9"
)

// subscriptionField, followed by an address, is a field of the reader's own hash, so erasing the reader erases it.
const subscriptionField = "mail:"

var subscribeScript = script("mail_subscribe")

// Subscription is a reader's wish to hear of replies at an address.
type Subscription struct {
	UserID int64
	Email  string
	IsOn   bool
	// AskedFor is the comment whose confirmation is unanswered, or 0.
	AskedFor int64
}

// Subscriptions returns a reader's subscriptions by address.
func (s *Store) Subscriptions(ctx context.Context, userID int64) (map[string]Subscription, error) {
	var user *redis.MapStringStringCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { user = pipe.HGetAll(ctx, userKey(userID)) })
	subscriptions := map[string]Subscription{}
	for field, state := range user.Val() {
		if email, found := strings.CutPrefix(field, subscriptionField); found {
			subscriptions[email] = Subscription{UserID: userID, Email: email, IsOn: state == "on", AskedFor: parseID(state)}
		}
	}
	return subscriptions, err
}

// SwitchSubscription confirms or ends a subscription that exists.
func (s *Store) SwitchSubscription(ctx context.Context, sub Subscription, on bool) error {
	state := "off"
	if on {
		state = "on"
	}
	return s.write(ctx, subscribeScript, []string{userKey(sub.UserID)}, subscriptionField+sub.Email, state).Err()
}
