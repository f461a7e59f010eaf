package main

import (
	"errors"
	"fmt"
	netmail "net/mail"
	"time"

	"example.com/redink/internal/app"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/mail"
)

type mailFlags struct {
	SMTP         string `name:"smtp" placeholder:"URL" help:"Send mail through smtp://USER:PASSWORD@HOST:PORT or smtps://… (default: the server that is set in the admin)."`
	MailFrom     string `placeholder:"ADDRESS" help:"The sender of mail (default: the SMTP user if that is an address, or else blog@ the blog's domain)."`
	DKIMKey      string `name:"dkim-key" type:"path" placeholder:"FILE" help:"Sign mail with this private RSA or Ed25519 key."`
	DKIMSelector string `name:"dkim-selector" default:"redink" help:"The name under which DNS has the public key."`

	MailRate        blog.MailRate `default:"10/s" placeholder:"RATE" help:"The most mail that all instances send, such as 14/s, 500/d or unlimited (default: 10/s)."`
	NewsletterDelay time.Duration `default:"1m" help:"How long a mailing waits, so that it can be cancelled."`
}

func (f mailFlags) configureMail(cfg *app.ServerConfig) (err error) {
	if cfg.MailRate, cfg.NewsletterDelay = f.MailRate, f.NewsletterDelay; f.NewsletterDelay < 0 {
		return errors.New("--newsletter-delay: expected a time such as 30s or 5m, or 0")
	}
	if f.SMTP != "" {
		if cfg.Mail, err = mail.New(f.SMTP, f.MailFrom, cfg.Base.Origin); err != nil {
			return err
		}
	}
	// Without --smtp, a sender that cannot be read has never stopped the blog from starting.
	if _, err := netmail.ParseAddress(f.MailFrom); err == nil {
		cfg.MailFrom = f.MailFrom
	} else if f.MailFrom != "" {
		cfg.Log.Warn(fmt.Sprintf("--mail-from is ignored: %q is not an address such as blog@example.com", f.MailFrom))
	}
	if f.DKIMKey != "" {
		cfg.DKIM, err = mail.ReadDKIM(f.DKIMKey, f.DKIMSelector)
	}
	return err
}
