package main

import (
	"fmt"
	netmail "net/mail"

	"example.com/redink/internal/app"
	"example.com/redink/internal/platform/mail"
)

type mailFlags struct {
	SMTP         string `name:"smtp" placeholder:"URL" help:"Send mail through smtp://USER:PASSWORD@HOST:PORT or smtps://… (default: the server that is set in the admin)."`
	MailFrom     string `placeholder:"ADDRESS" help:"The sender of mail (default: the SMTP user if that is an address, or else blog@ the blog's domain)."`
	DKIMKey      string `name:"dkim-key" type:"path" placeholder:"FILE" help:"Sign mail with this private RSA or Ed25519 key."`
	DKIMSelector string `name:"dkim-selector" default:"redink" help:"The name under which DNS has the public key."`
}

func (f mailFlags) configureMail(cfg *app.ServerConfig) (err error) {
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
