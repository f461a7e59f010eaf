package mail

import (
	"context"
	"crypto/tls"
	"errors"
	"net/textproto"
	"regexp"
	"strings"

	gomail "github.com/wneessen/go-mail"
)

const (
	closingCode        = 421
	firstPermanentCode = 500
)

// Blame says what a failure tells of the messages that follow.
type Blame int

// The blames.
const (
	ServerAway    Blame = iota // all would fail for now
	RecipientAway              // this address may work later
	BadRecipient               // it never will
	OurFault                   // all would fail until someone mends the login, the allowance or the text
)

// Failure is why a message was not sent. It never holds the password.
type Failure struct {
	Answer string
	// Permanent is set when this message was refused for good. A wrong login or sender is not: it can be mended.
	Permanent bool
	Blame     Blame
}

func (f *Failure) Error() string { return f.Answer }

// Without quotes the recipient nowhere, for a log or a list that erasing could not reach.
func Without(answer, email string) string {
	if email == "" {
		return answer
	}
	asSent := regexp.MustCompile("(?i)" + regexp.QuoteMeta(ASCIIEmail(email)))
	return strings.ReplaceAll(asSent.ReplaceAllLiteralString(answer, "…"), email, "…")
}

// setUpFault finds an answer that blames the blog's sender, name, login or allowance. The step of the conversation
// does not tell: Postfix keeps every refusal for RCPT, and SES checks the sender after DATA, with no status code.
var setUpFault = regexp.MustCompile(`\b(530|5\.1\.[78]|5\.4\.5)\b|sender|send ?as|from.? (address|header)|` +
	`not verified|authenticat|relay(ing| access| not| denied)|to relay|helo|client host|sending (limit|quota|paused)`)

var (
	statusCode = regexp.MustCompile(`\b5\.\d{1,3}\.\d{1,3}\b`)
	// badAddress holds the status codes of an address that cannot work, and badMailbox those that mean so only at RCPT.
	badAddress = regexp.MustCompile(`^5\.(1\.([1-46]|10)|6\.7)$`)
	badMailbox = regexp.MustCompile(`^5\.(1\.0|2\.[012]|4\.[14])$`)
	// The words decide where the code is missing or vague.
	aboutUs = regexp.MustCompile(`quota|limit|exceed|too many|\brate\b|polic|spam|block|blacklist|\blisted|suspend|` +
		`denied|reputation`)
	aboutMailbox = regexp.MustCompile(`mailbox|(unknown|no such|invalid) (user|recipient)|user (unknown|not found)|` +
		`not exist`)
)

func (s *Sender) explain(ctx context.Context, err error, recipient string) *Failure {
	switch {
	case ctx.Err() != nil:
		return &Failure{Answer: s.address + ": " + ctx.Err().Error()}
	case errors.As(err, new(tls.RecordHeaderError)) && s.startsWithTLS:
		return &Failure{
			Answer: s.address + " does not start with TLS: in --smtp, write smtp:// instead of smtps://", Blame: OurFault,
		}
	}
	failure, code, step := &Failure{Answer: s.printable(err.Error())}, 0, gomail.ErrSMTPMailFrom
	if refusal, ok := errors.AsType[*gomail.SendError](err); ok {
		code, step = refusal.ErrorCode(), refusal.Reason
	} else if reply, ok := errors.AsType[*textproto.Error](err); ok { // of the greeting or the login
		code = reply.Code
	}
	// Words within the recipient's address say nothing, and the author may be both sender and recipient.
	answer := strings.ReplaceAll(strings.ToLower(failure.Answer), strings.ToLower(recipient), "")
	isSetUpFault := step == gomail.ErrSMTPMailFrom || setUpFault.MatchString(answer) ||
		strings.Contains(answer, strings.ToLower(s.from.Address))
	switch {
	case code >= firstPermanentCode:
		failure.Permanent, failure.Blame = !isSetUpFault, OurFault
		if !isSetUpFault && blamesRecipient(answer, code, step == gomail.ErrSMTPRcptTo) {
			failure.Blame = BadRecipient
		}
	case code != 0 && code != closingCode && !isSetUpFault &&
		(aboutMailbox.MatchString(answer) || !aboutUs.MatchString(answer)):
		failure.Blame = RecipientAway
	}
	return failure
}

// blamesRecipient asks for evidence, since a wrong yes would strike a whole list off one by one.
func blamesRecipient(answer string, code int, isAtRecipient bool) bool {
	switch status := statusCode.FindString(answer); {
	case badAddress.MatchString(status):
		return true
	case !isAtRecipient || strings.HasPrefix(status, "5.7."):
		return false
	case badMailbox.MatchString(status) || aboutMailbox.MatchString(answer):
		return true
	default:
		return (status == "" || status == "5.0.0") && code >= 550 && code <= 553 && !aboutUs.MatchString(answer)
	}
}
