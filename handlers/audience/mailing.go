package audience

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/api"
	"example.com/redink/handlers/param"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/audience/newsletter"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
	"example.com/redink/internal/platform/mail"
	view "example.com/redink/views/admin"
	"example.com/redink/views/ui"
)

// describe adds to a mailing the things that it names by id. Any of them may be gone.
func (h *Handler) describe(c echo.Context, m blog.Mailing) (view.Mailing, error) {
	described, ctx := view.Mailing{Mailing: m, Now: h.Newsletter.Now()}, web.Context(c)
	articles, err := h.Store.Articles(ctx, append([]int64{m.ArticleID}, m.Digested...))
	if described.Articles = articles; err != nil || m.RefusedFor == 0 || !web.Viewer(c).Can(blog.Configure) {
		return described, err
	}
	recipient, err := h.Store.Subscriber(ctx, m.RefusedFor)
	if described.Recipient = recipient.Email; blog.IsKind(err, blog.Missing) {
		return described, nil
	}
	return described, err
}

func (h *Handler) listMailings(c echo.Context) error {
	params := param.Read(c)
	paging := params.Paging(pageSize)
	if err := params.Err(); err != nil {
		return err
	}
	page, err := h.Store.Mailings(web.Context(c), paging)
	if err != nil {
		return err
	} else if web.IsAPI(c) {
		return api.SendList(c, page)
	}
	list := blog.Page[view.Mailing]{Position: page.Position, Items: make([]view.Mailing, len(page.Items))}
	for i, m := range page.Items {
		if list.Items[i], err = h.describe(c, m); err != nil {
			return err
		}
	}
	if web.IsHTMX(c) {
		return web.Render(c, http.StatusOK, view.Mailings(list))
	}
	return web.Render(c, http.StatusOK, view.MailingsPage(list, h.Sessions.TakeNotice(c)))
}

// sendingOf loads an article with its mailing. With the parameter publishing, a draft counts as about to be published.
func (h *Handler) sendingOf(c echo.Context, id int64) (sending view.Sending, err error) {
	ctx, params := web.Context(c), param.Read(c)
	sending.IsPublishing = param.Or(params.Bool("publishing"), false)
	if err := params.Err(); err != nil {
		return sending, err
	}
	if sending.Article, err = h.Store.Article(ctx, id); err != nil {
		return sending, err
	}
	m, err := h.Store.Mailing(ctx, blog.MailingOf(id))
	if err == nil {
		sending.Mailing, err = h.describe(c, m)
	}
	sending.IsPublishing = sending.IsPublishing && sending.Article.Status == blog.Draft
	return sending, err
}

func (h *Handler) letterOf(c echo.Context, id int64) (blog.Letter, error) {
	sending, err := h.sendingOf(c, id)
	if err != nil {
		return blog.Letter{}, err
	}
	return h.Newsletter.Preview(web.Context(c), id, sending.IsUnpublished())
}

func (h *Handler) showMailing(c echo.Context, id int64) error {
	sending, err := h.sendingOf(c, id)
	if err == nil {
		sending.Readership, err = h.Newsletter.Readership(web.Context(c), sending.Article, sending.Mailing.Mailing)
	}
	switch {
	case err != nil:
		return err
	case web.IsAPI(c):
		return web.JSON(c, struct {
			blog.Mailing
			blog.Readership
			IsOn bool `json:"newsletter"`
		}{sending.Mailing.Mailing, sending.Readership, web.Env(c).HasNewsletter()})
	case web.IsHTMX(c):
		return web.Render(c, http.StatusOK, view.SendingState(sending))
	}
	sending.Letter, err = h.Newsletter.Preview(web.Context(c), id, sending.IsUnpublished())
	if blog.IsKind(err, blog.Refused) {
		sending.Problem = blog.Explain(err)
	} else if err != nil {
		return err
	}
	return web.Render(c, http.StatusOK, view.SendingPage(sending, h.Sessions.TakeNotice(c)))
}

// letterPolicy lets a letter have its styles and pictures in the admin's frame, and nothing else.
const letterPolicy = "default-src 'none'; img-src * data:; style-src 'unsafe-inline'; frame-ancestors 'self'; " +
	"base-uri 'none'; form-action 'none'"

func (h *Handler) preview(c echo.Context, id int64) error {
	letter, err := h.letterOf(c, id)
	if err != nil {
		return err
	} else if web.IsAPI(c) {
		return web.JSON(c, map[string]any{
			"subject": letter.Subject, "html": letter.HTML, "text": letter.Text, "bytes": len(letter.HTML),
			"clipped": len(letter.HTML) > blog.ClippedBytes,
		})
	}
	c.Response().Header().Set("Content-Security-Policy", letterPolicy)
	c.Response().Header().Set("X-Frame-Options", "SAMEORIGIN")
	return web.Send(c, http.StatusOK, "text/html; charset=utf-8", []byte(letter.HTML))
}

func (h *Handler) sendTest(c echo.Context, id int64) error {
	letter, err := h.letterOf(c, id)
	if err != nil {
		return err
	}
	to, answer, err := h.Newsletter.SendTest(web.Context(c), letter, param.Read(c).String("email"))
	if failure, failed := errors.AsType[*mail.Failure](err); failed {
		return blog.Refusal("mailings.testFailed", "Answer", failure.Answer)
	} else if err != nil {
		return err
	}
	notice := ui.Notice{Text: i18n.T(web.Context(c), "mail.testSent", "Email", to)}
	if web.IsHTMX(c) {
		return web.Render(c, http.StatusOK, ui.Toast(notice))
	}
	return h.finish(c, map[string]string{"to": to, "answer": answer}, blog.EditorPath(id, "/mailing"), notice)
}

func (h *Handler) send(c echo.Context, id int64) error {
	m, err := h.Newsletter.Send(web.Context(c), id)
	if err != nil {
		return err
	}
	return h.finish(c, m, blog.EditorPath(id, "/mailing"), ui.Notice{})
}

func (h *Handler) act(action newsletter.Action) echo.HandlerFunc {
	return func(c echo.Context) error {
		m, err := h.Newsletter.Act(web.Context(c), c.Param("mailing"), action)
		if err != nil {
			return err
		}
		var notice ui.Notice
		if action == newsletter.Cancel && m.State == blog.MailingPaused {
			notice.Text = i18n.T(web.Context(c), "mailings.tooLate")
		}
		if m.ArticleID == 0 || c.QueryParam("from") == "list" {
			return h.finish(c, m, view.MailingsPath, notice)
		}
		return h.finish(c, m, blog.EditorPath(m.ArticleID, "/mailing"), notice)
	}
}
