package auth

import (
	"context"
	"encoding/json"
	"net"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-webauthn/webauthn/protocol"
	"github.com/go-webauthn/webauthn/webauthn"
	"golang.org/x/net/idna"

	"example.com/redink/internal/blog"
	"example.com/redink/store"
)

const signingIn = "sign in"

// registering ties a challenge to the device that asked for it.
func registering(device string) string { return "register " + device }

// Passkeys runs the WebAuthn ceremonies of the blog served at Base.
type Passkeys struct {
	*Service
	Base     blog.BaseURL
	Settings blog.Settings
}

// PasskeyHost is the host to which the blog's passkeys belong. Its error says why browsers would refuse them.
func PasskeyHost(base blog.BaseURL) (string, error) {
	ipHash, err := url.Parse(base.Origin)
	if err != nil {
		return "", err
	}
	host, err := idna.Lookup.ToASCII(ipHash.Hostname())
	switch {
	case err != nil || net.ParseIP(host) != nil || protocol.ValidateRPID(host) != nil:
		return "", blog.Refusal("security.passkeysNeedName", "Address", base.Origin)
	case !base.IsSecure() && !strings.HasSuffix("."+host, ".localhost"):
		return "", blog.Refusal("security.passkeysNeedHTTPS", "Address", base.Origin)
	}
	return host, nil
}

func (p Passkeys) relyingParty() (*webauthn.WebAuthn, error) {
	host, err := PasskeyHost(p.Base)
	if err != nil {
		return nil, err
	}
	origin, _ := url.Parse(p.Base.Origin) // PasskeyHost has parsed it
	timeout := webauthn.TimeoutConfig{Timeout: ChallengeLife}
	return webauthn.New(&webauthn.Config{
		RPID: host, RPDisplayName: p.Settings.Title,
		RPOrigins: []string{origin.Scheme + "://" + host + strings.TrimPrefix(origin.Host, origin.Hostname())},
		AuthenticatorSelection: protocol.AuthenticatorSelection{
			ResidentKey: protocol.ResidentKeyRequirementRequired, RequireResidentKey: protocol.ResidentKeyRequired(),
			UserVerification: protocol.VerificationRequired,
		},
		Timeouts: webauthn.TimeoutsConfig{Login: timeout, Registration: timeout},
	})
}

// holder is the author as WebAuthn sees them.
type holder struct {
	blog.User
	handle      string
	passkeys    []blog.Passkey
	credentials []webauthn.Credential
}

func (h holder) WebAuthnID() []byte                         { return []byte(h.handle) }
func (h holder) WebAuthnName() string                       { return h.Email }
func (h holder) WebAuthnDisplayName() string                { return h.Name }
func (h holder) WebAuthnCredentials() []webauthn.Credential { return h.credentials }

func (p Passkeys) holder(ctx context.Context) (h holder, err error) {
	// Two blogs under one host need different handles, or a device would replace one's passkey with the other's.
	h.handle = blog.Digest("passkey holder", p.Settings.Secret)
	if h.User, err = p.Store.User(ctx, p.Settings.AuthorID); err != nil {
		return h, err
	}
	if h.passkeys, err = p.Store.Passkeys(ctx, h.ID); err != nil {
		return h, err
	}
	h.credentials = make([]webauthn.Credential, len(h.passkeys))
	for i, passkey := range h.passkeys {
		if err := json.Unmarshal(passkey.Credential, &h.credentials[i]); err != nil {
			return h, err
		}
	}
	return h, nil
}

// beginRegistration is run again to check the answer, in place of a stored ceremony.
func beginRegistration(
	party *webauthn.WebAuthn, author holder, challenge []byte,
) (*protocol.CredentialCreation, *webauthn.SessionData, error) {
	return party.BeginRegistration(author,
		webauthn.WithExclusions(webauthn.Credentials(author.credentials).CredentialDescriptors()),
		func(options *protocol.PublicKeyCredentialCreationOptions) error {
			options.Challenge = challenge
			return nil
		})
}

// NewOptions is what a signed-in device passes to its browser to make a passkey.
func (p Passkeys) NewOptions(ctx context.Context, device string) (*protocol.CredentialCreation, error) {
	party, err := p.relyingParty()
	if err != nil {
		return nil, err
	}
	author, err := p.holder(ctx)
	if err != nil {
		return nil, err
	}
	options, _, err := beginRegistration(party, author, p.newChallenge(registering(device)))
	return options, err
}

// Add checks the browser's answer to NewOptions, and stores the passkey.
func (p Passkeys) Add(ctx context.Context, device, name, answer string) error {
	name, err := blog.RequiredLine("name", name, blog.MaxName)
	if err != nil {
		return err
	}
	party, err := p.relyingParty()
	if err != nil {
		return err
	}
	parsed, err := protocol.ParseCredentialCreationResponseBytes([]byte(answer))
	if err != nil {
		return store.ErrPasskeyRefused
	}
	challenge, err := p.openChallenge(registering(device), parsed.Response.CollectedClientData.Challenge)
	if err != nil {
		return err
	}
	author, err := p.holder(ctx)
	if err != nil {
		return err
	}
	_, ceremony, err := beginRegistration(party, author, challenge)
	if err != nil {
		return err
	}
	credential, err := party.CreateCredential(author, *ceremony, parsed)
	if err != nil {
		return store.ErrPasskeyRefused
	}
	passkey := blog.Passkey{ID: passkeyID(credential), Name: name, Host: party.Config.RPID,
		Created: p.Now().UTC().Truncate(time.Second)}
	if passkey.Credential, err = json.Marshal(credential); err != nil {
		return err
	}
	return p.Store.AddPasskey(ctx, author.ID, passkey, spent(challenge))
}

func passkeyID(credential *webauthn.Credential) string { return blog.Digest(string(credential.ID)) }

// SignInOptions is what anyone passes to their browser to sign in. It names no user and no passkey.
func (p Passkeys) SignInOptions() (*protocol.CredentialAssertion, error) {
	party, err := p.relyingParty()
	if err != nil {
		return nil, err
	}
	options, _, err := party.BeginDiscoverableLogin(webauthn.WithChallenge(p.newChallenge(signingIn)))
	return options, err
}

// SignIn checks the browser's answer to SignInOptions.
func (p Passkeys) SignIn(ctx context.Context, answer string) (nobody blog.Viewer, err error) {
	party, err := p.relyingParty()
	if err != nil {
		return nobody, err
	}
	parsed, err := protocol.ParseCredentialRequestResponseBytes([]byte(answer))
	if err != nil || !p.Settings.IsClaimed() {
		return nobody, store.ErrPasskeyRefused
	}
	challenge, err := p.openChallenge(signingIn, parsed.Response.CollectedClientData.Challenge)
	if err != nil {
		return nobody, err
	}
	author, err := p.holder(ctx)
	if err != nil {
		return nobody, err
	}
	_, ceremony, err := party.BeginDiscoverableLogin(webauthn.WithChallenge(challenge))
	if err != nil {
		return nobody, err
	}
	credential, err := party.ValidateDiscoverableLogin(func(_, _ []byte) (webauthn.User, error) { return author, nil },
		*ceremony, parsed)
	if err != nil || credential.Authenticator.CloneWarning {
		return nobody, store.ErrPasskeyRefused
	}
	passkey := author.passkeys[slices.IndexFunc(author.passkeys,
		func(known blog.Passkey) bool { return known.ID == passkeyID(credential) })]
	passkey.Used = p.Now().UTC().Truncate(time.Second)
	if passkey.Credential, err = json.Marshal(credential); err != nil {
		return nobody, err
	}
	if err := p.Store.UsePasskey(ctx, author.ID, passkey, spent(challenge)); err != nil {
		return nobody, err
	}
	return blog.Viewer{UserID: author.ID, Role: blog.Author}, nil
}
