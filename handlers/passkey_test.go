package handlers_test

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"slices"
	"testing"
	"time"

	"github.com/go-webauthn/webauthn/protocol/webauthncbor"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/audience/auth"
	"example.com/redink/internal/testkit/apptest"
)

const (
	passkeyOrigin = "http://localhost"

	userPresent, userVerified, hasCredential = 0x01, 0x04, 0x40
)

// authenticator is a browser with one passkey, whose answers a test can spoil.
type authenticator struct {
	t       *testing.T
	id      []byte
	key     ed25519.PrivateKey
	handle  string
	origin  string
	flags   byte
	counter uint32
}

func newAuthenticator(t *testing.T) *authenticator {
	public, private, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	return &authenticator{t: t, id: public[:16], key: private, origin: passkeyOrigin, flags: userPresent | userVerified}
}

type ceremony struct {
	PublicKey struct {
		Challenge string
		User      struct{ ID string }
	}
}

var base64URL = base64.RawURLEncoding.EncodeToString

func (a *authenticator) encoded(data []byte, err error) []byte {
	require.NoError(a.t, err)
	return data
}

// state is the client's data and the authenticator's.
func (a *authenticator) state(kind string, asked ceremony, flags byte) (client, data []byte) {
	host := sha256.Sum256([]byte("localhost"))
	return a.encoded(json.Marshal(object{"type": kind, "challenge": asked.PublicKey.Challenge, "origin": a.origin})),
		binary.BigEndian.AppendUint32(append(host[:], a.flags|flags), a.counter)
}

func (a *authenticator) credential(client []byte, response object) string {
	response["clientDataJSON"] = base64URL(client)
	return string(a.encoded(json.Marshal(object{"id": base64URL(a.id), "rawId": base64URL(a.id), "type": "public-key",
		"response": response})))
}

func (a *authenticator) create(asked ceremony) string {
	a.handle = asked.PublicKey.User.ID
	client, data := a.state("webauthn.create", asked, hasCredential)
	coseKey := a.encoded(webauthncbor.Marshal(map[int]any{1: 1, 3: -8, -1: 6,
		-2: []byte(a.key.Public().(ed25519.PublicKey))}))
	data = slices.Concat(data, make([]byte, 16), []byte{0, byte(len(a.id))}, a.id, coseKey)
	attestation := a.encoded(webauthncbor.Marshal(object{"fmt": "none", "attStmt": object{}, "authData": data}))
	return a.credential(client, object{"attestationObject": base64URL(attestation)})
}

func (a *authenticator) get(asked ceremony) string {
	client, data := a.state("webauthn.get", asked, 0)
	hash := sha256.Sum256(client)
	signature := ed25519.Sign(a.key, slices.Concat(data, hash[:]))
	return a.credential(client,
		object{"authenticatorData": base64URL(data), "signature": base64URL(signature), "userHandle": a.handle})
}

func askToRegister(c *apptest.Client) ceremony {
	return apptest.Data[ceremony](c.Form("/api/admin/account/passkey/options"))
}

func askToSignIn(c *apptest.Client) ceremony {
	return apptest.Data[ceremony](c.Form("/api/login/passkey/options"))
}

func (a *authenticator) register(c *apptest.Client, name string) *apptest.Reply {
	return c.Form(accountPage+"/passkey/add", "name", name, "credential", a.create(askToRegister(c)))
}

func (a *authenticator) signIn(c *apptest.Client) *apptest.Reply {
	return c.Form("/login/passkey", "credential", a.get(askToSignIn(c)))
}

func withPasskey(t *testing.T) (*apptest.Blog, *apptest.Client, *authenticator) {
	t.Parallel()
	b := apptest.New(t, withBase(passkeyOrigin, ""))
	author, key := b.Author(), newAuthenticator(t)
	key.register(author, "Phone").Expect(303)
	return b, author, key
}

func TestAChallengeWorksOnceExpiresAndStoresNothing(t *testing.T) {
	b, author, key := withPasskey(t)
	var first, second ceremony
	b.ExpectNoWrite("asking", func() { first, second = askToSignIn(b.Visitor()), askToSignIn(b.Visitor()) })
	c := b.Instance(withBase(passkeyOrigin, "")).Visitor()
	c.Form("/login/passkey", "credential", key.get(first), "next", "//other.test").Expect(303)
	c.Get(accountPage).Expect(200).Has("Last used")
	b.Visitor().Form("/login/passkey", "credential", key.get(first)).Expect(401)
	for _, mark := range b.Raw.Keys(t.Context(), "passkey:spent:*").Val() {
		assert.Greater(t, b.Raw.TTL(t.Context(), mark).Val(), auth.ChallengeLife)
	}

	asked := askToRegister(author)
	add := func(c *apptest.Client, asked ceremony) *apptest.Reply {
		return c.Form(accountPage+"/passkey/add", "name", "Key", "credential", newAuthenticator(t).create(asked))
	}
	b.Visitor().Form("/login/passkey", "credential", key.get(asked)).Expect(401)
	add(author, second).Expect(401)
	add(b.Author(), asked).Expect(401)
	add(author, asked).Expect(303)
	add(author, asked).Expect(401)

	b.Clock.Advance(auth.ChallengeLife + time.Second)
	b.Visitor().Form("/login/passkey", "credential", key.get(second)).Expect(401).Has("too long")
}

func TestOnlyTheVerifiedHolderOfAPasskeySignsIn(t *testing.T) {
	b, author, key := withPasskey(t)
	key.counter = 5
	key.signIn(b.Visitor()).Expect(303)
	key.counter++
	for name, spoil := range map[string]func(*authenticator){
		"not verified":   func(a *authenticator) { a.flags = userPresent },
		"another origin": func(a *authenticator) { a.origin = "http://localhost:8443" },
		"another key":    func(a *authenticator) { a.key = newAuthenticator(t).key },
		"unknown":        func(a *authenticator) { a.id = newAuthenticator(t).id },
		"a copy":         func(a *authenticator) { a.counter-- },
	} {
		spoilt := *key
		spoil(&spoilt)
		b.ExpectNoWrite(name, func() { spoilt.signIn(b.Visitor()).Expect(401).Has("not accepted") })
	}
	for _, answer := range []string{"", "null", "{}", key.get(ceremony{})} {
		b.Visitor().Form("/login/passkey", "credential", answer).Expect(401)
	}
	key.signIn(b.Visitor()).Expect(303)

	unverified := newAuthenticator(t)
	unverified.flags = userPresent
	unverified.register(author, "Key").Expect(401)
	key.register(author, "Twice").Expect(401)
	assert.Equal(t, []string{"Phone"}, author.Get(accountPage).Texts("#rd-passkeys strong"))
}

func TestTheLastWayInCannotBeRemoved(t *testing.T) {
	b, author, key := withPasskey(t)
	removeFirst := func() *apptest.Reply {
		return author.Form(accountPage+"/passkey/del", "id", author.Get(accountPage).Find("#rd-passkeys button").
			AttrOr("value", ""))
	}
	moved := b.Instance(withBase("http://new.localhost", "")).Author()
	moved.Form(accountPage + "/password/off").Expect(409).Has("Works only at localhost")

	other := b.Author()
	author.Form(accountPage + "/password/off").Expect(303)
	other.Get(accountPage).Expect(303)
	for _, password := range []string{apptest.AuthorPassword, ""} {
		signInWith(b.Visitor(), apptest.AuthorEmail, password).Expect(401)
		author.Form(accountPage+"/confirm", "currentPassword", password).Expect(403)
	}
	removeFirst().Expect(409).Has("no way to sign in")

	b.Clock.Advance(time.Minute)
	newAuthenticator(t).register(author, "Laptop").Expect(303)
	removeFirst().Expect(303)
	key.signIn(b.Visitor()).Expect(401)
	removeFirst().Expect(409)
	author.Form(accountPage+"/password", "password", newPassword).Expect(303)
	removeFirst().Expect(303)
	author.Form(accountPage + "/password/off").Expect(409)
}

func TestTheAccountSaysWhyPasskeysCannotWork(t *testing.T) {
	t.Parallel()
	b := apptest.New(t)
	for cause, instance := range map[string]*apptest.Blog{"at an IP address": b,
		"over plain HTTP": b.Instance(withBase("http://blog.test", ""))} {
		instance.Author().Get(accountPage).Has(cause).Lacks("passkey-form")
		instance.Visitor().Get("/login").Lacks("passkey-form")
		instance.Visitor().Form("/api/login/passkey/options").Expect(409).Has(cause)
	}
}
