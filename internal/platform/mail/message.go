package mail

import (
	"cmp"
	"encoding/base64"
	"errors"
	"slices"
	"strings"
	"time"

	gomail "github.com/wneessen/go-mail"

	"example.com/redink/internal/blog"
)

// Message is one mail to one person.
type Message struct {
	ID          string // the same at each attempt, so that a mailbox can drop a repeat
	Date        time.Time
	FromName    string // unless the sender has its own
	To          string
	Subject     string
	Body        string
	HTML        string // if set, Body is its plain alternative
	ReplyTo     string
	List        string // a label for the list that it belongs to, if any
	Language    string
	Unsubscribe string // a URL that takes a one-click POST, or empty
}

func (s *Sender) build(m Message) (*gomail.Msg, error) {
	// A signed message is written twice, and must have one boundary. No text can know the id.
	msg, from := gomail.NewMsg(gomail.WithNoDefaultUserAgent(), gomail.WithBoundary(blog.Digest(m.ID))), s.from
	from.Name = cmp.Or(from.Name, blog.CleanLine(m.FromName))
	msg.SetMessageIDWithValue(m.ID + "@" + s.domain)
	msg.SetDateWithValue(m.Date)
	msg.Subject(literally(blog.CleanLine(m.Subject)))
	if m.List == "" {
		msg.SetGenHeader("Auto-Submitted", "auto-generated")
	} else {
		msg.SetGenHeader("List-Id", "<"+m.List+"."+s.domain+">")
		msg.SetGenHeader(gomail.HeaderPrecedence, "bulk") // keeps away the replies of those who are on holiday
	}
	msg.SetGenHeader(gomail.HeaderContentLang, m.Language)
	if m.Unsubscribe != "" {
		msg.SetGenHeader(gomail.HeaderListUnsubscribe, "<"+asciiURL(m.Unsubscribe)+">")
		msg.SetGenHeader(gomail.HeaderListUnsubscribePost, "List-Unsubscribe=One-Click")
	}
	msg.SetBodyString(gomail.TypeTextPlain, m.Body)
	if m.HTML != "" {
		msg.AddAlternativeString(gomail.TypeTextHTML, m.HTML)
	}
	err := errors.Join(msg.From(from.String()), msg.To(ASCIIEmail(m.To)))
	if m.ReplyTo != "" {
		err = errors.Join(err, msg.ReplyTo(ASCIIEmail(m.ReplyTo)))
	}
	if err == nil && s.dkim != nil {
		err = s.dkim.sign(msg, s.from.Address)
	}
	return msg, err
}

// runesPerWord keeps an encoded word within its 75 characters.
const runesPerWord = 11

// literally encodes a subject that looks encoded, which the library would pass on for a mail reader to decode.
func literally(subject string) string {
	if !strings.Contains(subject, "=?") {
		return subject
	}
	var words []string
	for part := range slices.Chunk([]rune(subject), runesPerWord) {
		words = append(words, "=?UTF-8?b?"+base64.StdEncoding.EncodeToString([]byte(string(part)))+"?=")
	}
	return strings.Join(words, " ")
}
