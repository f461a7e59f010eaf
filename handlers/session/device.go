package session

import (
	"strings"
	"time"

	"github.com/gorilla/sessions"
	"github.com/labstack/echo/v4"
	"github.com/medama-io/go-useragent"

	"example.com/redink/handlers/web"
	"example.com/redink/internal/blog"
	"example.com/redink/store"
)

// ProofLife is how long after signing in, or giving the password again, the author may change the account.
const ProofLife = 10 * time.Minute

const (
	browserCookie = "redink_browser"
	browserLife   = 400 * 24 * time.Hour // the longest that browsers allow
)

// Device is the signed-in browser that sent a request.
type Device struct {
	blog.Device
	IsProven bool // it has shown the password or a passkey within ProofLife
}

func (s *Manager) describeDevice(c echo.Context, session *sessions.Session) {
	agent := useragent.NewParser().Parse(c.Request().UserAgent())
	session.Values[store.SessionBrowser] = string(agent.Browser())
	session.Values[store.SessionSystem] = strings.Replace(string(agent.OS()), "MacOS", "macOS", 1)
	s.stamp(session, store.SessionStarted)
	s.stamp(session, provenValue)
}

// Device returns the author's browser. A request with an API token has none, whatever cookie comes with it.
func (s *Manager) Device(c echo.Context) (Device, error) {
	session, err := s.cookies.Get(c.Request(), Cookie)
	if err != nil {
		return Device{}, err
	}
	if !web.Viewer(c).Can(blog.ManageAccount) {
		return Device{}, blog.ErrForbidden
	}
	return Device{
		Device: blog.Device{ID: blog.Digest(session.ID), Browser: textOf(session, store.SessionBrowser),
			System: textOf(session, store.SessionSystem)},
		IsProven: s.since(session, provenValue) < ProofLife,
	}, nil
}

// Prove notes that the author has just given the password again.
func (s *Manager) Prove(c echo.Context) error {
	session, err := s.cookies.Get(c.Request(), Cookie)
	if err != nil {
		return err
	}
	s.stamp(session, provenValue)
	return s.save(c, session)
}

// BrowserSecret is what SetBrowserSecret left in the browser, or empty.
func BrowserSecret(c echo.Context) string {
	cookie, err := c.Cookie(browserCookie)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// SetBrowserSecret marks a browser in which the author has signed in. The mark outlives the session, and signs nobody
// in.
func SetBrowserSecret(c echo.Context, secret string) {
	c.SetCookie(web.NewCookie(c, browserCookie, secret, browserLife))
}
