// Package session tells who is asking, and starts and ends their sessions.
package session

import (
	"encoding/json"
	"net/netip"
	"slices"
	"strconv"
	"time"

	"github.com/gorilla/sessions"
	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/route"
	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/theme"
	"example.com/redink/store"
	"example.com/redink/views/ui"
)

// Cookie is the name of the cookie that holds a session's id.
const Cookie = "redink_session"

// A session lasts this long after it was last renewed. The author's is renewed often enough to tell when it was last
// seen.
const (
	authorSessionLife = 30 * 24 * time.Hour
	readerSessionLife = 365 * 24 * time.Hour
	renewAuthorAfter  = 5 * time.Minute
	renewReaderAfter  = 24 * time.Hour
)

// The values of a session, beside those that store names.
const (
	readerValue     = "reader"
	subscriberValue = "subscriber"
	addressValue    = "address"
	passwordsValue  = "passwords"
	provenValue     = "proven"
	noticeValue     = "notice"
)

// Manager reads and writes the sessions of one blog.
type Manager struct {
	// These two are passed on to every page.
	CanMail func() bool
	LookOf  func(blog.Settings) *theme.Look

	store   *store.Store
	cookies sessions.Store
	base    blog.BaseURL
	now     func() time.Time
}

// NewManager returns the sessions of a blog served at base.
func NewManager(s *store.Store, base blog.BaseURL, now func() time.Time) *Manager {
	return &Manager{store: s, cookies: s.Sessions(base), base: base, now: now}
}

// errHalfRestored keeps crawlers and feed readers from taking part of a blog for the whole.
var errHalfRestored = &blog.Error{Kind: blog.Unavailable, Message: "error.halfRestored"}

// Identify is the middleware that gives a request its Env. Redis being away is an error, not a sign-out.
func (s *Manager) Identify(loads route.Loading) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		if loads == route.Nothing {
			return next
		}
		return func(c echo.Context) error {
			settings, err := s.store.Settings(web.Context(c))
			trial, isTrial := web.TrialOf(c)
			if isTrial {
				settings = store.WithLook(settings, trial)
			}
			env := &ui.Env{
				Base: s.base, Settings: settings, Look: s.LookOf(settings), IsTrial: isTrial, Path: c.Request().URL.Path,
				CanMail: s.CanMail(), LacksReplica: s.store.LacksReplica(),
			}
			web.SetEnv(c, env)
			if err == nil && settings.IsHalfRestored && loads == route.SettingsAndViewer {
				return errHalfRestored
			}
			if err == nil && loads == route.SettingsAndViewer {
				env.Viewer, err = s.viewer(c)
				env.KnowsViewer = err == nil
			}
			if err != nil {
				return err
			}
			return next(c)
		}
	}
}

func (s *Manager) viewer(c echo.Context) (blog.Viewer, error) {
	if secret, isSent := web.Token(c); isSent {
		return s.bearer(c, secret)
	}
	if len(c.Request().CookiesNamed(Cookie)) > 0 {
		return s.resume(c)
	}
	return blog.Viewer{}, nil
}

var errBadToken = &blog.Error{Kind: blog.SignedOut, Message: "error.badToken"}

func (s *Manager) bearer(c echo.Context, secret string) (blog.Viewer, error) {
	token, err := s.store.Token(web.Context(c), secret)
	if err != nil {
		return blog.Viewer{}, err
	}
	if settings := web.Env(c).Settings; slices.Contains(blog.Scopes, token.Scope) && settings.IsClaimed() {
		return blog.Viewer{UserID: settings.AuthorID, Role: token.Scope}, nil
	}
	return blog.Viewer{}, errBadToken
}

func (s *Manager) resume(c echo.Context) (blog.Viewer, error) {
	session, err := s.cookies.Get(c.Request(), Cookie)
	if err != nil || session.IsNew {
		return blog.Viewer{}, err
	}
	if _, renewAfter := termsOf(session); s.since(session, store.SessionRenewed) > renewAfter {
		_ = s.save(c, session) // a full Redis must not stop reading, and the next request tries again
	}
	if id, err := strconv.ParseInt(textOf(session, store.SessionOwner), 10, 64); err == nil {
		if id != web.Env(c).Settings.AuthorID {
			return blog.Viewer{UserID: id}, nil
		}
		return blog.Viewer{UserID: id, Role: blog.Author}, nil
	}
	return s.reader(c, session)
}

// reader asks for a subscriber's state at each request, so that leaving or being removed counts in every browser.
// A change of address signs the others out.
func (s *Manager) reader(c echo.Context, session *sessions.Session) (blog.Viewer, error) {
	viewer := blog.Viewer{Passwords: textOf(session, passwordsValue)}
	id, _ := strconv.ParseInt(textOf(session, subscriberValue), 10, 64)
	if id == 0 {
		viewer.UserID, _ = strconv.ParseInt(textOf(session, readerValue), 10, 64)
		return viewer, nil
	}
	subscriber, err := s.store.Subscriber(web.Context(c), id)
	if blog.IsKind(err, blog.Missing) || err == nil && subscriber.Key != textOf(session, addressValue) {
		return viewer, nil
	}
	return viewer.As(subscriber), err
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

func (s *Manager) stamp(session *sessions.Session, name string) {
	session.Values[name] = s.now().UTC().Format(time.RFC3339)
}

// since is the age of a stamp. One that is missing is centuries old.
func (s *Manager) since(session *sessions.Session, name string) time.Duration {
	stamped, _ := time.Parse(time.RFC3339, textOf(session, name))
	return s.now().Sub(stamped)
}

func (s *Manager) save(c echo.Context, session *sessions.Session) error {
	life, _ := termsOf(session)
	session.Options.MaxAge = int(life.Seconds())
	s.stamp(session, store.SessionRenewed)
	return session.Save(c.Request(), c.Response())
}

// Start gives the viewer a session under a new id, and ends any that the browser had.
func (s *Manager) Start(c echo.Context, viewer blog.Viewer) error {
	session, err := s.cookies.Get(c.Request(), Cookie)
	if err == nil && !session.IsNew {
		err = s.End(c)
		c.Response().Header().Del("Set-Cookie")
	}
	if err != nil {
		return err
	}
	role := readerValue
	if viewer.Role == blog.Author {
		role = store.SessionOwner
	}
	session.Values, session.IsNew = map[any]any{role: strconv.FormatInt(viewer.UserID, 10)}, false
	if viewer.Role == blog.Author {
		s.describeDevice(c, session)
	}
	if viewer.SubscriberID != 0 {
		session.Values[subscriberValue] = strconv.FormatInt(viewer.SubscriberID, 10)
		session.Values[addressValue] = viewer.AddressKey
	}
	if viewer.Passwords != "" {
		session.Values[passwordsValue] = viewer.Passwords
	}
	web.Env(c).Viewer = viewer
	return s.save(c, session)
}

// End signs the browser out.
func (s *Manager) End(c echo.Context) error {
	session, err := s.cookies.Get(c.Request(), Cookie)
	if err != nil || session.IsNew {
		return err
	}
	session.Options.MaxAge, web.Env(c).Viewer = -1, blog.Viewer{}
	return session.Save(c.Request(), c.Response())
}

// RedirectWithNotice ends the author's post: the notice shows on the page at path.
func (s *Manager) RedirectWithNotice(c echo.Context, path string, notice ui.Notice) error {
	if session, err := s.cookies.Get(c.Request(), Cookie); err == nil && !session.IsNew {
		encoded, _ := json.Marshal(notice) // a notice holds only strings and switches
		session.Values[noticeValue] = string(encoded)
		_ = s.save(c, session) // the change is made, and must not look failed for want of a notice
	}
	return web.Redirect(c, path)
}

// TakeNotice returns what RedirectWithNotice left, once.
func (s *Manager) TakeNotice(c echo.Context) ui.Notice {
	var notice ui.Notice
	session, err := s.cookies.Get(c.Request(), Cookie)
	if err == nil && json.Unmarshal([]byte(textOf(session, noticeValue)), &notice) == nil {
		delete(session.Values, noticeValue)
		_ = s.save(c, session) // at worst it shows twice
	}
	return notice
}

// IPHash stands for the visitor's IP address in rate limits: IPv4 exactly and IPv6 by /64, hashed with the blog's
// secret.
func IPHash(c echo.Context) string {
	network := c.RealIP()
	if ip, err := netip.ParseAddr(network); err == nil {
		if ip = ip.Unmap(); ip.Is6() {
			ip = netip.PrefixFrom(ip, 64).Masked().Addr()
		}
		network = ip.String()
	}
	return blog.Digest(web.Env(c).Settings.Secret, network)
}
