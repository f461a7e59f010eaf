package mail

import (
	"errors"
	"regexp"
	"strings"

	gomail "github.com/wneessen/go-mail"
)

const firstPermanentCode = 500

// setUpFault finds an answer that blames the blog's sender, name, login or allowance. The step of the conversation
// does not tell: Postfix keeps every refusal for RCPT, and SES checks the sender after DATA, with no status code.
var setUpFault = regexp.MustCompile(`\b(530|5\.1\.[78]|5\.4\.5)\b|sender|send ?as|from.? (address|header)|` +
	`not verified|authenticat|relay(ing| access| not| denied)|to relay|helo|client host|sending (limit|quota|paused)`)

// isPermanent reports whether the server refused this recipient or this text, which no change of set-up would mend.
func (s *Sender) isPermanent(err error, recipient string) bool {
	failure, ok := errors.AsType[*gomail.SendError](err)
	if !ok || failure.ErrorCode() < firstPermanentCode || failure.Reason == gomail.ErrSMTPMailFrom {
		return false
	}
	// Words within the recipient's address say nothing, and the author may be both sender and recipient.
	answer := strings.ReplaceAll(strings.ToLower(s.printable(err.Error())), strings.ToLower(recipient), "")
	return !setUpFault.MatchString(answer) && !strings.Contains(answer, strings.ToLower(s.from.Address))
}
