package blog

import "slices"

// Subscription is a reader's wish to hear of replies at an address.
type Subscription struct {
	UserID int64
	Email  string
	IsOn   bool
	// AskedFor is the comment whose confirmation is unanswered, or 0.
	AskedFor int64
	// WasRefused is set while that confirmation has failed for good.
	WasRefused bool
}

// Subscriptions are one reader's, with the address that they gave last first.
type Subscriptions []Subscription

// At returns the subscription of an address.
func (subs Subscriptions) At(email string) (Subscription, bool) {
	return subs.find(func(sub Subscription) bool { return sub.Email == email })
}

// Confirmed returns the first that is on.
func (subs Subscriptions) Confirmed() (Subscription, bool) {
	return subs.find(func(sub Subscription) bool { return sub.IsOn })
}

// For returns where replies to one of the reader's comments go: to its own address if that was confirmed,
// nowhere if that was unsubscribed, and otherwise to any that is on.
func (subs Subscriptions) For(comment Comment) (Subscription, bool) {
	if own, found := subs.At(comment.Email); found && own.AskedFor == 0 {
		return own, own.IsOn
	}
	return subs.Confirmed()
}

func (subs Subscriptions) find(matches func(Subscription) bool) (Subscription, bool) {
	if i := slices.IndexFunc(subs, matches); i >= 0 {
		return subs[i], true
	}
	return Subscription{}, false
}
