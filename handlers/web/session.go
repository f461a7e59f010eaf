package web

import (
	"encoding/json"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/sessions"
	"github.com/labstack/echo/v4"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/i18n"
	"example.com/redink/store"
	"example.com/redink/views/ui"
)

// SessionCookie is the name of the cookie that holds a session's id.
const SessionCookie = "redink_session"

// A session lasts this long after it was last renewed. The author's is renewed often enough to tell when it was last seen.
const (
	authorSessionLife = 30 * 24 * time.Hour
	readerSessionLife = 365 * 24 * time.Hour
	renewAuthorAfter  = 5 * time.Minute
	renewReaderAfter  = 24 * time.Hour
)

// The values of a session, beside those that store names.
const (
	readerValue = "reader"
	provenValue = "proven"
	noticeValue = "notice"
)

// Sessions tells who is asking, and starts and ends their sessions.
type Sessions struct {
	CanMail bool // passed on to every page

	store   *store.Store
	cookies sessions.Store
	base    blog.BaseURL
	now     func() time.Time
}

// NewSessions returns the sessions of a blog served at base.
func NewSessions(s *store.Store, base blog.BaseURL, now func() time.Time) *Sessions {
	return &Sessions{store: s, cookies: s.Sessions(base), base: base, now: now}
}

func setEnv(c echo.Context, env *ui.Env) {
	ctx := i18n.WithLocale(ui.WithEnv(Context(c), env), i18n.For(env.Settings.Language))
	c.SetRequest(c.Request().WithContext(ctx))
}

// Speak answers this request in a language other than the blog's.
func Speak(c echo.Context, language string) {
	env := Env(c)
	env.Settings.Language = language
	setEnv(c, env)
}

// Identify is the middleware that gives each request its Env. Redis being away is an error, not a sign-out.
func (s *Sessions) Identify(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		path := c.Request().URL.Path
		if IsUnder(path, "/static", "/media", "/healthz", "/readyz") {
			return next(c)
		}
		settings, err := s.store.Settings(Context(c))
		env := &ui.Env{Base: s.base, Settings: settings, Path: path, CanMail: s.CanMail, LacksReplica: s.store.LacksReplica()}
		setEnv(c, env)
		if err != nil {
			return err
		}
		if secret, isSent := tokenOf(c); isSent {
			env.Viewer, err = s.bearer(c, secret)
		} else if len(c.Request().CookiesNamed(SessionCookie)) > 0 {
			env.Viewer, err = s.resume(c)
		}
		if err != nil {
			return err
		}
		return next(c)
	}
}

func tokenOf(c echo.Context) (secret string, isSent bool) {
	scheme, secret, _ := strings.Cut(c.Request().Header.Get("Authorization"), " ")
	return strings.TrimSpace(secret), strings.EqualFold(scheme, "Bearer")
}

var errBadToken = &blog.Error{Kind: blog.SignedOut, Message: "error.badToken"}

func (s *Sessions) bearer(c echo.Context, secret string) (blog.Viewer, error) {
	known, err := s.store.IsToken(Context(c), secret)
	if err != nil {
		return blog.Viewer{}, err
	}
	if settings := Env(c).Settings; known && settings.IsClaimed() {
		return blog.Viewer{UserID: settings.AuthorID, IsAuthor: true}, nil
	}
	return blog.Viewer{}, errBadToken
}

func (s *Sessions) resume(c echo.Context) (blog.Viewer, error) {
	session, err := s.cookies.Get(c.Request(), SessionCookie)
	if err != nil || session.IsNew {
		return blog.Viewer{}, err
	}
	if _, renewAfter := termsOf(session); s.since(session, store.SessionRenewed) > renewAfter {
		_ = s.save(c, session) // a full Redis must not stop reading, and the next request tries again
	}
	if id, err := strconv.ParseInt(textOf(session, store.SessionOwner), 10, 64); err == nil {
		return blog.Viewer{UserID: id, IsAuthor: id == Env(c).Settings.AuthorID}, nil
	}
	id, _ := strconv.ParseInt(textOf(session, readerValue), 10, 64)
	return blog.Viewer{UserID: id}, nil
}

func textOf(session *sessions.Session, name string) string {
	text, _ := session.Values[name].(string)
	return text
}

func termsOf(session *sessions.Session) (life, renewAfter time.Duration) {
	if textOf(session, store.SessionOwner) != "" {
		return authorSessionLife, renewAuthorAfter
	}
	return readerSessionLife, renewReaderAfter
}

func (s *Sessions) stamp(session *sessions.Session, name string) {
	session.Values[name] = s.now().UTC().Format(time.RFC3339)
}

// since is the age of a stamp. One that is missing is centuries old.
func (s *Sessions) since(session *sessions.Session, name string) time.Duration {
	stamped, _ := time.Parse(time.RFC3339, textOf(session, name))
	return s.now().Sub(stamped)
}

func (s *Sessions) save(c echo.Context, session *sessions.Session) error {
	life, _ := termsOf(session)
	session.Options.MaxAge = int(life.Seconds())
	s.stamp(session, store.SessionRenewed)
	return session.Save(c.Request(), c.Response())
}

// Start gives the viewer a session under a new id, and ends any that the browser had.
func (s *Sessions) Start(c echo.Context, viewer blog.Viewer) error {
	session, err := s.cookies.Get(c.Request(), SessionCookie)
	if err == nil && !session.IsNew {
		err = s.End(c)
		c.Response().Header().Del("Set-Cookie")
	}
	if err != nil {
		return err
	}
	role := readerValue
	if viewer.IsAuthor {
		role = store.SessionOwner
	}
	session.Values, session.IsNew = map[any]any{role: strconv.FormatInt(viewer.UserID, 10)}, false
	if viewer.IsAuthor {
		s.describeDevice(c, session)
	}
	Env(c).Viewer = viewer
	return s.save(c, session)
}

// End signs the browser out.
func (s *Sessions) End(c echo.Context) error {
	session, err := s.cookies.Get(c.Request(), SessionCookie)
	if err != nil || session.IsNew {
		return err
	}
	session.Options.MaxAge = -1
	return session.Save(c.Request(), c.Response())
}

// Tell ends the author's post: the notice shows on the page at path.
func (s *Sessions) Tell(c echo.Context, path string, notice ui.Notice) error {
	if session, err := s.cookies.Get(c.Request(), SessionCookie); err == nil && !session.IsNew {
		encoded, _ := json.Marshal(notice) // a notice holds only strings and switches
		session.Values[noticeValue] = string(encoded)
		_ = s.save(c, session) // the change is made, and must not look failed for want of a notice
	}
	return Redirect(c, path)
}

// TakeNotice returns what Tell left, once.
func (s *Sessions) TakeNotice(c echo.Context) ui.Notice {
	var notice ui.Notice
	session, err := s.cookies.Get(c.Request(), SessionCookie)
	if err == nil && json.Unmarshal([]byte(textOf(session, noticeValue)), &notice) == nil {
		delete(session.Values, noticeValue)
		_ = s.save(c, session) // at worst it shows twice
	}
	return notice
}

// Address stands for the visitor's address in rate limits: IPv4 exactly and IPv6 by /64, hashed with the blog's secret.
func Address(c echo.Context) string {
	network := c.RealIP()
	if address, err := netip.ParseAddr(network); err == nil {
		if address = address.Unmap(); address.Is6() {
			address = netip.PrefixFrom(address, 64).Masked().Addr()
		}
		network = address.String()
	}
	return blog.Digest(Env(c).Settings.Secret, network)
}
