package store_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/gorilla/sessions"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/blog"
	"example.com/redink/store"
	"example.com/redink/store/storetest"
)

func TestANewerSchemaIsRefusedAndLeftAlone(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	require.NoError(t, f.Prepare(t.Context()))
	newer := f.Do(t, "INCR", "schema:version")
	assert.EqualValues(t, store.SchemaVersion+1, newer)
	assert.ErrorContains(t, f.Prepare(t.Context()), "upgrade Redink")
	assert.Equal(t, newer, f.Do(t, "INCRBY", "schema:version", 0))
}

func TestReadsAndWritesOutliveTheScriptCache(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.published()
	f.Do(t, "SCRIPT", "FLUSH")
	assert.Equal(t, []int64{1}, f.frontList(10))
	f.Do(t, "SCRIPT", "FLUSH")
	assert.Equal(t, int64(1), f.comment(1, 0, 1))

	f.Server.Stop()
	_, err := f.Reading(t.Context(), 1, blog.Viewer{}, blog.Paging{No: 1, Size: 20})
	_ = storetest.RequireKind(t, blog.Unavailable, err)
	f.Server.Restart()
	reading, err := f.Reading(t.Context(), 1, blog.Viewer{}, blog.Paging{No: 1, Size: 20})
	require.NoError(t, err)
	assert.Equal(t, 1, reading.Comments.Total)
}

func TestAFullRedisRefusesAWriteWhole(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.discussed()
	before := f.keys("*")
	f.Do(t, "CONFIG", "SET", "maxmemory", 1)
	_, err := f.AddComment(t.Context(), f.draftComment(1, 0, 1), "", "")
	assert.Equal(t, "error.storageFull", storetest.RequireKind(t, blog.Unavailable, err).Message)
	assert.ElementsMatch(t, before, f.keys("*"))
	assert.Equal(t, []int64{1}, f.frontList(10))
}

func TestABadURLIsRefusedWithoutShowingItsPassword(t *testing.T) {
	t.Parallel()
	for _, url := range []string{
		"redis://:7391@localhost:port", "http://:7391@localhost", "redis://:7391%zz@localhost", "redis://:7391#x@localhost",
		"redis://:1/7391@localhost", "redis://localhost?pasword=7391", "redis://:7391@localhost?addr=localhost:1",
		"redis://localhost?master_name=blog&password=7391&db=x", "7391",
	} {
		_, err := store.Open(url)
		require.ErrorContains(t, err, "URL is not valid", url)
		assert.NotContains(t, err.Error(), "7391")
	}
}

func (f *fixture) session(cookie string) *sessions.Session {
	request := httptest.NewRequest(http.MethodGet, "/", nil)
	request.Header.Set("Cookie", "s="+cookie)
	session, err := f.Sessions(blog.BaseURL{}).New(request, "s")
	require.NoError(f.t, err)
	return session
}

func (f *fixture) saveSession(session *sessions.Session, seconds int) {
	session.Options.MaxAge = seconds
	require.NoError(f.t, session.Save(httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()))
}

func TestAnUnknownSessionIDIsDiscarded(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	session := f.session("chosen")
	assert.True(t, session.IsNew)
	session.Values["reader"] = "7"
	f.saveSession(session, 60)
	assert.True(t, f.session("chosen").IsNew)
	assert.Equal(t, "7", f.session(session.ID).Values["reader"])
	key := "session:" + blog.Digest(session.ID)
	assert.Equal(t, []string{key}, f.keys("session:*"))
	assert.Positive(t, f.Do(t, "TTL", key))
}

func TestAnEndedSessionIsNotRevivedByARequestInFlight(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for name, end := range map[string]func(*sessions.Session){
		"signed out":            func(session *sessions.Session) { f.saveSession(session, -1) },
		"signed out everywhere": func(*sessions.Session) { require.NoError(t, f.EndSessions(t.Context(), 1)) },
	} {
		session := f.session("")
		session.Values[store.SessionOwner] = "1"
		f.saveSession(session, 60)
		inFlight := f.session(session.ID)
		require.False(t, inFlight.IsNew)
		end(session)
		f.saveSession(inFlight, 60)
		assert.Empty(t, f.keys("session:*"), name)
	}
}
