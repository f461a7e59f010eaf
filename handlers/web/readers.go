package web

import (
	"crypto/rand"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"example.com/redink/internal/audience/auth"
	"example.com/redink/internal/audience/comment"
	"example.com/redink/internal/blog"
	"example.com/redink/store"
)

// Readers does what readers ask for, whether they asked a page or the API.
type Readers struct {
	Store     *store.Store
	Auth      *auth.Service
	Comments  *comment.Service
	Sessions  *Sessions
	CountRead func(articleID int64, referer string)
}

const (
	visitCookie = "redink_visit"
	visitLife   = 600 // seconds
	greetedFlag = "greeted"
)

// Greet makes a browser's first like or comment count once. A double click or a retry would arrive twice
// without a session and become two readers, so the browser is first given a cookie and sent round again.
func Greet(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r, env := c.Request(), Env(c)
		isBrowser := r.Header.Get("Sec-Fetch-Mode") != "" || r.Header.Get("Upgrade-Insecure-Requests") != "" || r.Header.Get("HX-Source") != ""
		query := r.URL.Query()
		if !isBrowser || env.Viewer.UserID != 0 || len(r.CookiesNamed(visitCookie)) > 0 || query.Has(greetedFlag) {
			return next(c)
		}
		c.SetCookie(&http.Cookie{
			Name: visitCookie, Value: rand.Text(), Path: env.Base.Link("/"), MaxAge: visitLife,
			HttpOnly: true, Secure: env.Base.IsSecure(), SameSite: http.SameSiteLaxMode,
		})
		query.Set(greetedFlag, "1")
		setCaching(c, http.StatusTemporaryRedirect)
		return c.Redirect(http.StatusTemporaryRedirect, env.Base.Link((&url.URL{Path: r.URL.Path, RawQuery: query.Encode()}).RequestURI()))
	}
}

// admit returns the user who is writing, and gives a new one a session.
func (r *Readers) admit(c echo.Context, activity auth.Activity, fingerprint string) (blog.Viewer, error) {
	visitor := auth.Visitor{Viewer: Viewer(c), Address: Address(c), Target: c.Param("id") + "/" + c.Param("cid")}
	if visits := c.Request().CookiesNamed(visitCookie); len(visits) > 0 {
		visitor.Claim = visits[0].Value
	} else if fingerprint != "" {
		visitor.Claim = blog.Digest(fingerprint, visitor.Address, c.Request().UserAgent())
	}
	viewer, err := r.Auth.Admit(Context(c), visitor, activity)
	if err == nil && viewer != visitor.Viewer {
		err = r.Sessions.Start(c, viewer)
	}
	return viewer, err
}

// LikeArticle likes or unlikes an article, and returns it with its new count.
func (r *Readers) LikeArticle(c echo.Context, id int64, liked bool) (blog.Article, error) {
	article, err := r.Store.PublicArticle(Context(c), id)
	if err != nil || !liked && Viewer(c).UserID == 0 {
		return article, err
	}
	viewer, err := r.admit(c, auth.Liking, "")
	if err == nil {
		article.LikeCount, err = r.Store.SetArticleLike(Context(c), id, viewer.UserID, liked)
	}
	return article, err
}

// LikeComment likes or unlikes a comment, and returns it with its new count.
func (r *Readers) LikeComment(c echo.Context, articleID, id int64, liked bool) (blog.Comment, error) {
	target, err := r.Comments.Visible(Context(c), articleID, id)
	if err != nil || !liked && Viewer(c).UserID == 0 {
		return target, err
	}
	viewer, err := r.admit(c, auth.Liking, "")
	if err == nil {
		target.Liked = liked
		target.LikeCount, err = r.Store.SetCommentLike(Context(c), articleID, id, viewer.UserID, liked)
	}
	return target, err
}

// AddComment stores a comment. One that is refused creates no reader.
func (r *Readers) AddComment(c echo.Context, in comment.Input) (blog.Comment, error) {
	in, err := r.Comments.Prepare(Context(c), Viewer(c), in)
	if err != nil {
		return blog.Comment{}, err
	}
	writer, err := r.admit(c, auth.Commenting, in.Fingerprint())
	if err != nil {
		return blog.Comment{}, err
	}
	if !writer.IsAuthor {
		in.Address = Address(c)
	}
	return r.Comments.Add(Context(c), writer, in)
}

// EditComment changes the viewer's own comment. It counts against their limit as a new one does.
func (r *Readers) EditComment(c echo.Context, id int64, in comment.Input) (blog.Comment, error) {
	_, err := r.Comments.Editable(Context(c), Viewer(c), in.ArticleID, id)
	if err == nil {
		_, err = r.admit(c, auth.Commenting, "")
	}
	if err != nil {
		return blog.Comment{}, err
	}
	return r.Comments.Edit(Context(c), Viewer(c), id, in)
}

// AskForReplies corrects the address on a reader's own comment. It counts against their limit as a new comment does.
func (r *Readers) AskForReplies(c echo.Context, articleID, id int64) (blog.Comment, error) {
	own, err := r.Comments.Own(Context(c), Viewer(c), articleID, id)
	if err != nil {
		return own, err
	}
	email, err := blog.ParseEmail("email", ReadParams(c).String("email"))
	if err == nil {
		_, err = r.admit(c, auth.Commenting, "")
	}
	if err == nil {
		own, err = r.Store.AskForReplies(Context(c), id, email)
	}
	return own.AsWriterSees(), err
}

// Erase removes all that the blog holds of the viewer, and ends their session.
func (r *Readers) Erase(c echo.Context) error {
	viewer := Viewer(c)
	if viewer.IsAuthor {
		return blog.ErrForbidden
	}
	if viewer.UserID == 0 {
		return nil
	}
	if err := r.Store.EraseReader(Context(c), viewer.UserID, r.Comments.Now()); err != nil {
		return err
	}
	return r.Sessions.End(c)
}
