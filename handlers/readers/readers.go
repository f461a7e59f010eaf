// Package readers does what readers ask for, whether they asked a page or the API.
package readers

import (
	"crypto/rand"
	"net/url"
	"time"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/param"
	"example.com/redink/handlers/session"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/audience/auth"
	"example.com/redink/internal/audience/comment"
	"example.com/redink/internal/blog"
	"example.com/redink/store"
)

// Service joins the rules for readers to their sessions.
type Service struct {
	Store     *store.Store
	Auth      *auth.Service
	Comments  *comment.Service
	Sessions  *session.Manager
	CountRead func(articleID int64, referer string)
}

const (
	visitCookie  = "redink_visit"
	visitLife    = 10 * time.Minute
	repeatedFlag = "repeated"
)

// RequireVisitCookie makes a browser's first like or comment count once. A double click or a retry would arrive twice
// without a session and become two readers, so the browser is first given a cookie and sent round again.
func RequireVisitCookie(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r, env := c.Request(), web.Env(c)
		isBrowser := r.Header.Get("Sec-Fetch-Mode") != "" || r.Header.Get("Upgrade-Insecure-Requests") != "" ||
			r.Header.Get("HX-Source") != ""
		query := r.URL.Query()
		if !isBrowser || env.Viewer.UserID != 0 || len(r.CookiesNamed(visitCookie)) > 0 || query.Has(repeatedFlag) {
			return next(c)
		}
		c.SetCookie(web.NewCookie(c, visitCookie, rand.Text(), visitLife))
		query.Set(repeatedFlag, "1")
		return web.Repeat(c, (&url.URL{Path: r.URL.Path, RawQuery: query.Encode()}).RequestURI())
	}
}

// admit returns the user who is writing, and gives a new one a session.
func (r *Service) admit(c echo.Context, activity auth.Activity, fingerprint string) (blog.Viewer, error) {
	visitor := auth.Visitor{Viewer: web.Viewer(c), IPHash: session.IPHash(c), Target: c.Param("id") + "/" + c.Param("cid")}
	if visits := c.Request().CookiesNamed(visitCookie); len(visits) > 0 {
		visitor.Claim = visits[0].Value
	} else if fingerprint != "" {
		visitor.Claim = blog.Digest(fingerprint, visitor.IPHash, c.Request().UserAgent())
	}
	viewer, err := r.Auth.Admit(web.Context(c), visitor, activity)
	if err == nil && viewer != visitor.Viewer {
		err = r.Sessions.Start(c, viewer)
	}
	return viewer, err
}

// LikeArticle likes or unlikes an article, and returns it with its new count.
func (r *Service) LikeArticle(c echo.Context, id int64, liked bool) (blog.Article, error) {
	article, err := r.Store.PublicArticle(web.Context(c), id)
	if err != nil || !liked && web.Viewer(c).UserID == 0 {
		return article, err
	}
	viewer, err := r.admit(c, auth.Liking, "")
	if err == nil {
		article.LikeCount, err = r.Store.SetArticleLike(web.Context(c), id, viewer.UserID, liked)
	}
	return article, err
}

// LikeComment likes or unlikes a comment, and returns it with its new count.
func (r *Service) LikeComment(c echo.Context, articleID, id int64, liked bool) (blog.Comment, error) {
	target, err := r.Comments.Visible(web.Context(c), web.Viewer(c), articleID, id)
	if err != nil || !liked && web.Viewer(c).UserID == 0 {
		return target, err
	}
	viewer, err := r.admit(c, auth.Liking, "")
	if err == nil {
		target.Liked = liked
		target.LikeCount, err = r.Store.SetCommentLike(web.Context(c), articleID, id, viewer.UserID, liked)
	}
	return target, err
}

// AddComment stores a comment. One that is refused creates no reader.
func (r *Service) AddComment(c echo.Context, in comment.Input) (blog.Comment, error) {
	in, err := r.Comments.Prepare(web.Context(c), web.Viewer(c), in)
	if err != nil {
		return blog.Comment{}, err
	}
	writer, err := r.admit(c, auth.Commenting, in.Fingerprint())
	if err != nil {
		return blog.Comment{}, err
	}
	if !writer.Can(blog.Moderate) {
		in.IPHash = session.IPHash(c)
	}
	return r.Comments.Add(web.Context(c), writer, in)
}

// EditComment changes the viewer's own comment. It counts against their limit as a new one does.
func (r *Service) EditComment(c echo.Context, id int64, in comment.Input) (blog.Comment, error) {
	_, err := r.Comments.Editable(web.Context(c), web.Viewer(c), in.ArticleID, id)
	if err == nil {
		_, err = r.admit(c, auth.Commenting, "")
	}
	if err != nil {
		return blog.Comment{}, err
	}
	return r.Comments.Edit(web.Context(c), web.Viewer(c), id, in)
}

// AskForReplies corrects the address on a reader's own comment. It counts against their limit as a new comment does.
func (r *Service) AskForReplies(c echo.Context, articleID, id int64) (blog.Comment, error) {
	own, err := r.Comments.Own(web.Context(c), web.Viewer(c), articleID, id)
	if err != nil {
		return own, err
	}
	email, err := blog.ParseEmail("email", param.Read(c).String("email"))
	if err == nil {
		_, err = r.admit(c, auth.Commenting, "")
	}
	if err == nil {
		own, err = r.Store.AskForReplies(web.Context(c), id, email)
	}
	return own.AsWriterSees(), err
}

// Unlock opens an article to a viewer who has sent its password.
func (r *Service) Unlock(c echo.Context, id int64) (blog.Article, error) {
	article, err := r.Store.PublicArticle(web.Context(c), id)
	if err != nil {
		return article, err
	}
	visitor := auth.Visitor{Viewer: web.Viewer(c), IPHash: session.IPHash(c)}
	viewer, err := r.Auth.Unlock(web.Context(c), visitor, article, param.Read(c).String("password"))
	if err == nil && viewer != visitor.Viewer {
		err = r.Sessions.Start(c, viewer)
	}
	return article, err
}

// Erase removes all that the blog holds of the viewer, and ends their session.
func (r *Service) Erase(c echo.Context) error {
	viewer := web.Viewer(c)
	if viewer.Role != blog.Reader {
		return blog.ErrForbidden
	}
	if viewer.UserID == 0 {
		return nil
	}
	if err := r.Store.EraseReader(web.Context(c), viewer, r.Comments.Now()); err != nil {
		return err
	}
	return r.Sessions.End(c)
}
