package store

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/gorilla/sessions"
	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// SessionOwner is the session value that names the user in whose list of sign-ins the session belongs.
const SessionOwner = "author"

var (
	addSessionScript       = script("add_session")
	addAuthorSessionScript = evenIfFull(addSessionScript)
)

// Sessions implements gorilla's sessions.Store on Redis. Names and values are strings, stored as JSON
// under a hash of the cookie, so that a copy of the database signs nobody in.
type Sessions struct {
	store  *Store
	cookie sessions.Options
}

// Sessions returns the session store of a blog served at base.
func (s *Store) Sessions(base blog.BaseURL) *Sessions {
	return &Sessions{store: s, cookie: sessions.Options{
		Path: base.Link("/"), HttpOnly: true, Secure: base.IsSecure(), SameSite: http.SameSiteLaxMode,
	}}
}

// Get returns the request's session, loading it at most once.
func (s *Sessions) Get(r *http.Request, name string) (*sessions.Session, error) {
	return sessions.GetRegistry(r).Get(s, name)
}

// New loads the session that the cookie names. An id that Redis does not know is discarded, never adopted.
func (s *Sessions) New(r *http.Request, name string) (*sessions.Session, error) {
	session := sessions.NewSession(s, name)
	options := s.cookie
	session.Options, session.IsNew = &options, true
	cookies := r.CookiesNamed(name)
	if len(cookies) == 0 {
		return session, nil
	}
	ctx, id := r.Context(), cookies[0].Value
	var stored *redis.StringCmd
	err := s.store.read(ctx, func(pipe redis.Pipeliner) { stored = pipe.Get(ctx, sessionKey(blog.Digest(id))) })
	if err != nil || stored.Val() == "" {
		return session, err
	}
	var values map[string]string
	if err := json.Unmarshal([]byte(stored.Val()), &values); err != nil {
		return session, err
	}
	for key, value := range values {
		session.Values[key] = value
	}
	session.ID, session.IsNew = id, false
	return session, nil
}

// Save stores the session for Options.MaxAge seconds, or ends it if that is negative.
func (s *Sessions) Save(r *http.Request, w http.ResponseWriter, session *sessions.Session) error {
	ctx, life := r.Context(), time.Duration(session.Options.MaxAge)*time.Second
	values := map[string]string{}
	for key, value := range session.Values {
		values[fmt.Sprint(key)] = fmt.Sprint(value)
	}
	owner := parseID(values[SessionOwner])
	var err error
	switch key := sessionKey(blog.Digest(session.ID)); {
	case life < 0:
		err = s.store.transactEvenIfFull(ctx, func(pipe redis.Pipeliner) { pipe.Del(ctx, key) })
		session.ID = ""
	case session.ID == "":
		session.ID = rand.Text()
		add, keys := addSessionScript, []string{sessionKey(blog.Digest(session.ID))}
		if owner != 0 {
			add, keys = addAuthorSessionScript, append(keys, userSessionsKey(owner))
		}
		err = s.store.write(ctx, add, keys, asJSON(values), session.Options.MaxAge).Err()
	default:
		// XX, or a request in flight would revive a session that was just signed out.
		err = s.store.transactEvenIfFull(ctx, func(pipe redis.Pipeliner) { pipe.SetXX(ctx, key, asJSON(values), life) })
	}
	if err == nil {
		http.SetCookie(w, sessions.NewCookie(session.Name(), session.ID, session.Options))
	}
	return err
}
