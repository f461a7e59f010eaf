package blog

import (
	"errors"
	"strconv"
	"strings"
	"time"
)

// MailingState is where a mailing stands.
type MailingState string

// The states.
const (
	NotMailed        MailingState = "none"
	MailingScheduled MailingState = "scheduled" // waits for its article's date
	MailingQueued    MailingState = "queued"    // waits until it is due
	MailingSending   MailingState = "sending"
	MailingPaused    MailingState = "paused"
	MailingSent      MailingState = "sent"
	MailingCancelled MailingState = "cancelled" // before anyone got it, so it may be asked for again
)

// Setback is why a mailing does not go on by itself, or not at once. Scripts spell these too.
type Setback string

// The setbacks.
const (
	ServerAway    Setback = "away"
	ServerRefused Setback = "refused"
	WasWithdrawn  Setback = "withdrawn"
	LostItsDate   Setback = "undated"
	Unmailable    Setback = "unmailable"
	NewsletterOff Setback = "off"
	WasRestored   Setback = "restored"
)

// Mailing is the sending of one article, or of one week's digest, to the list.
type Mailing struct {
	Name       string       `json:"name"` // its article's id, or digest- and a day
	ArticleID  int64        `json:"articleId"`
	Digested   []int64      `json:"-"`
	IsMailOnly bool         `json:"mailOnly"` // its article is not published
	State      MailingState `json:"state"`
	Total      int64        `json:"total"`
	Sent       int64        `json:"sent"`
	Failed     int64        `json:"failed"`
	Due        time.Time    `json:"due,omitzero"`
	Started    time.Time    `json:"started,omitzero"`
	Setback    Setback      `json:"setback,omitempty"`
	Answer     string       `json:"answer,omitempty"` // the mail server's
	RefusedFor int64        `json:"-"`                // the subscriber to whose message that was
	Reach      Reach        `json:"-"`                // fixed whenever it starts or resumes
}

// Reach says for whom an article's mailing is. Whoever has had another version of the article is always left out.
// The zero value is for everyone.
type Reach struct {
	Language string   // the key of the article's; those who chose it get the article
	Others   []string // the blog's other languages; those who chose one do not
	// LeavesRest says that all the rest, who count as having chosen none, are to get another version.
	LeavesRest bool
}

// Readership divides the active subscribers by whether an article goes to them.
type Readership struct {
	Reached    int `json:"subscribers"`
	Weekly     int `json:"weekly"`     // of those who are reached
	ChoseOther int `json:"choseOther"` // language
	HadOther   int `json:"hadOther"`   // version
	AwaitOther int `json:"awaitOther"` // chose no language, and are left to another version
}

// MailingOf names an article's mailing.
func MailingOf(articleID int64) string { return strconv.FormatInt(articleID, 10) }

// IsWaiting reports whether it is going to start by itself.
func (m Mailing) IsWaiting() bool { return m.State == MailingScheduled || m.State == MailingQueued }

// IsOpen reports whether it is waiting or under way.
func (m Mailing) IsOpen() bool { return m.IsWaiting() || m.State == MailingSending }

// NeedsAuthor reports whether it has stopped by itself, and the author has not yet had to deal with that.
func (m Mailing) NeedsAuthor(now time.Time) bool {
	return m.Setback == LostItsDate && m.Due.After(now) ||
		m.Setback != "" && m.Setback != WasWithdrawn && (m.State == MailingPaused || m.State == MailingSending)
}

// CanBeAskedFor reports whether nobody has had it, or is going to.
func (m Mailing) CanBeAskedFor() bool { return m.State == NotMailed || m.State == MailingCancelled }

// Letter is what a mailing sends. Each copy has its own link in place of LeaveMark.
type Letter struct {
	ID        string // stays the same for one article or one week
	Subject   string
	HTML      string
	Text      string
	Language  string
	LeaveMark string
}

// ClippedBytes is the size of HTML above which Gmail shows only a message's beginning.
const ClippedBytes = 100_000

// With returns the letter with a link for unsubscribing, which must need no escaping.
func (l Letter) With(leaveURL string) Letter {
	l.HTML, l.Text = strings.ReplaceAll(l.HTML, l.LeaveMark, leaveURL), strings.ReplaceAll(l.Text, l.LeaveMark, leaveURL)
	return l
}

// MailRate allows Most messages in any span of Window. The zero value has no limit.
type MailRate struct {
	Most   int
	Window time.Duration
}

var rateUnits = map[string]time.Duration{
	"s": time.Second, "sec": time.Second, "second": time.Second, "m": time.Minute, "min": time.Minute,
	"minute": time.Minute, "h": time.Hour, "hour": time.Hour, "d": 24 * time.Hour, "day": 24 * time.Hour,
}

// mostMailRate bounds the times that Redis must remember.
const mostMailRate = 1_000_000

// UnmarshalText reads a rate such as 14/s or 500/d.
func (r *MailRate) UnmarshalText(text []byte) error {
	typed := strings.ToLower(strings.ReplaceAll(foldLine(string(text)), " ", ""))
	if typed == "unlimited" || typed == "0" {
		*r = MailRate{}
		return nil
	}
	count, unit, _ := strings.Cut(typed, "/")
	most, err := strconv.Atoi(count)
	if err != nil || most < 1 || most > mostMailRate || rateUnits[unit] == 0 {
		return errors.New("expected a rate of 1 to 1000000 in a second, minute, hour or day, " +
			"such as 14/s or 500/d, or unlimited")
	}
	*r = MailRate{Most: most, Window: rateUnits[unit]}
	return nil
}
