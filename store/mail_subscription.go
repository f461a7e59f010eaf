package store

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// subscriptionField, followed by an address, is a field of the reader's own hash, so erasing the reader erases it.
const subscriptionField = "mail:"

var (
	subscribeScript     = script("lib_comment", "lib_replies", "mail_subscribe")
	askForRepliesScript = script("lib_comment", "lib_comment_email", "lib_replies", "ask_for_replies")
)

func decodeSubscriptions(userID int64, user fields) (subs blog.Subscriptions) {
	for _, field := range slices.Sorted(maps.Keys(user)) {
		email, found := strings.CutPrefix(field, subscriptionField)
		if !found {
			continue
		}
		sub := blog.Subscription{UserID: userID, Email: email, IsOn: user[field] == "on", AskedFor: parseID(user[field])}
		sub.WasRefused = sub.AskedFor != 0 && user.flag("refused/"+email)
		if email == user["email"] {
			subs = slices.Insert(subs, 0, sub)
		} else {
			subs = append(subs, sub)
		}
	}
	return subs
}

// Subscriptions returns a reader's subscriptions.
func (s *Store) Subscriptions(ctx context.Context, userID int64) (blog.Subscriptions, error) {
	var user *redis.MapStringStringCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { user = pipe.HGetAll(ctx, userKey(userID)) })
	return decodeSubscriptions(userID, user.Val()), err
}

// AskForReplies gives a comment another address, to which a confirmation is then owed.
func (s *Store) AskForReplies(ctx context.Context, commentID int64, email string) (blog.Comment, error) {
	reply, err := s.writeReplicated(ctx, askForRepliesScript, []string{commentKey(commentID)}, email).Result()
	return decodeComment(fieldsOf(reply)), err
}

// SwitchSubscription confirms or ends a subscription that exists.
// Confirming it also brings the replies that came while it waited.
func (s *Store) SwitchSubscription(ctx context.Context, sub blog.Subscription, on bool) error {
	state := "off"
	if on {
		state = "on"
	}
	keys := []string{userKey(sub.UserID), userCommentsKey(sub.UserID)}
	return s.write(ctx, subscribeScript, keys, sub.Email, state).Err()
}
