package notify

import (
	"cmp"
	"context"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
	"example.com/redink/internal/platform/mail"
)

// IsOn reports whether the blog has a mail server.
func (s *Service) IsOn() bool { return s.Fixed != nil || s.Store.LastSettings().MailServer.IsSet() }

// ErrNoPassword is the state after a restore, since backups leave the password out.
var ErrNoPassword = blog.InvalidField("password", "mailServer.needsPassword")

// Sender sends through the blog's mail server as it is set now. It fails with ErrOff or ErrNoPassword.
func (s *Service) Sender(ctx context.Context) (*mail.Sender, error) {
	if s.Fixed != nil {
		return s.Fixed.Signing(s.DKIM), nil
	}
	server := s.Store.LastSettings().MailServer
	password, err := s.Store.MailPassword(ctx, server)
	switch {
	case err != nil:
		return nil, err
	case !server.IsSet():
		return nil, ErrOff
	case server.User != "" && password == "":
		return nil, ErrNoPassword
	}
	sender, err := mail.New(server.URL(password), cmp.Or(s.From, server.From), s.Base.Origin)
	if err != nil {
		return nil, err
	}
	return sender.Signing(s.DKIM), nil
}

func (s *Service) deliver(ctx context.Context, message mail.Message) (answer string, err error) {
	sender, err := s.Sender(ctx)
	if blog.IsKind(err, blog.Invalid) {
		return "", &mail.Failure{Answer: i18n.For(message.Language).T(ErrNoPassword.Message)}
	} else if err != nil {
		return "", err
	}
	_ = s.Store.CountMail(ctx, s.Rate) // at worst a mailing goes one message faster
	return sender.Send(ctx, message)
}

// SetServer stores a server, or one that is not set to turn mail off. An empty password keeps the stored one, but
// only for the login that it was typed for.
func (s *Service) SetServer(ctx context.Context, server blog.MailServer, password string) error {
	if s.Fixed != nil {
		return blog.Refusal("mailServer.isFixed")
	}
	stored, err := s.Store.MailPassword(ctx, server)
	if err != nil {
		return err
	}
	switch password = strings.TrimSpace(password); {
	case !server.IsSet():
		password = ""
	case server.User == "" && password != "":
		return blog.InvalidField("user", "mailServer.needsUser")
	case server.User != "":
		if password = cmp.Or(password, stored); password == "" {
			return ErrNoPassword
		}
	}
	if err := blog.CheckLength("password", password, blog.MaxMailSetting); err != nil {
		return err
	}
	return s.Store.SaveMailServer(ctx, server, password)
}
