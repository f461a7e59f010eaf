package session

import (
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"example.com/redink/handlers/route"
	"example.com/redink/handlers/web"
)

// ScriptsCookie marks a reader with a session whose browser runs scripts. The page cache answers such a reader as
// it does a stranger, and a script that sees the cookie then asks for the parts of the page that are theirs.
const ScriptsCookie = "redink_scripts"

// MarkScripts is the middleware that keeps that cookie true. A fragment proves that scripts run, and a plain
// form's post that they do not. It must stand before web.KeepPrivate, which is to see the cookie.
func MarkScripts(r route.Route) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			knowsViewer := r.Loads == route.SettingsAndViewer
			if knowsViewer && (web.IsHTMX(c) || c.Request().Method == http.MethodPost) {
				c.Response().Before(func() { settleScriptsCookie(c) })
			}
			return next(c)
		}
	}
}

func settleScriptsCookie(c echo.Context) {
	isWanted := web.IsHTMX(c) && web.Viewer(c).ReadsAsStranger()
	isSet := len(c.Request().CookiesNamed(ScriptsCookie)) > 0
	if isWanted == isSet || c.Response().Status >= http.StatusBadRequest { // the viewer may be unknown
		return
	}
	life := readerSessionLife
	if !isWanted {
		life = -time.Second
	}
	cookie := web.NewCookie(c, ScriptsCookie, "1", life)
	cookie.HttpOnly = false
	c.SetCookie(cookie)
}
