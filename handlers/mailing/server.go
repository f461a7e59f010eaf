package mailing

import (
	"errors"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/account"
	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/audience/notify"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
	view "example.com/redink/views/admin"
	"example.com/redink/views/ui"
)

// describeServer completes the page with the server that mail goes through, and the form that sets it.
func (h *Handler) describeServer(c echo.Context, state *view.Mail, form view.MailServerForm) error {
	device, err := h.Sessions.Device(c)
	form.IsOffered, form.IsLocked = err == nil && h.Notify.Fixed == nil, !device.IsProven
	state.IsFixed = h.Notify.Fixed != nil
	sender, err := h.Notify.Sender(web.Context(c))
	switch {
	case errors.Is(err, notify.ErrNoPassword) && form.Problems == nil:
		form.Problems.Add(err)
	case errors.Is(err, notify.ErrOff) || errors.Is(err, notify.ErrNoPassword):
	case err != nil:
		return err
	default:
		state.Server, state.From = sender.Server(), sender.From()
		if h.Notify.DKIM != nil {
			state.RecordName, state.Record = h.Notify.DKIM.Record(sender.From())
		}
	}
	state.Form = form
	return nil
}

// setServer is as guarded as a change of the account, since whoever has the mail server gets the password resets.
func (h *Handler) setServer(c echo.Context) error {
	ctx, params := web.Context(c), param.Read(c)
	form := view.MailServerForm{
		Host: params.String("host"), Port: params.Literal("port"), User: params.String("user"), From: params.String("from"),
	}
	password, current := params.String("password"), params.Text("currentPassword")
	if err := params.Err(); err != nil {
		return err
	}
	server, problems := blog.ParseMailServer(form.Host, form.Port, form.User, form.From)
	if problems.Add(account.Prove(c, h.Auth, h.Sessions, current)); len(problems) == 0 {
		problems.Add(h.Notify.SetServer(ctx, server, password))
	}
	if form.Problems = problems; len(problems) > 0 {
		status, _ := web.Reject(c, problems[0])
		return h.renderQueue(c, status, form, ui.Notice{})
	}
	done := "mailServer.saved"
	if !server.IsSet() {
		done = "mailServer.turnedOff"
	}
	return h.Sessions.RedirectWithNotice(c, queuePath, ui.Notice{Text: i18n.T(ctx, done)})
}

// showServer tells a program how mail is sent.
func (h *Handler) showServer(c echo.Context) error {
	var state view.Mail
	if err := h.describeServer(c, &state, view.MailServerForm{}); err != nil {
		return err
	}
	return web.JSON(c, map[string]any{
		"server": state.Server, "from": state.From, "fixed": state.IsFixed, "dkimName": state.RecordName,
		"dkimRecord": state.Record,
	})
}
