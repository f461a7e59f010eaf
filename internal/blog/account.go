package blog

import (
	"encoding/json"
	"time"
)

// Passkey is one of the author's WebAuthn credentials. It holds no secret.
type Passkey struct {
	ID         string          `json:"id"` // the digest of the credential's id
	Name       string          `json:"name"`
	Host       string          `json:"host"` // browsers offer it on this host only
	Created    time.Time       `json:"created"`
	Used       time.Time       `json:"used,omitzero"`
	Credential json.RawMessage `json:"credential"`
}

// Device is a browser in which the author is signed in.
type Device struct {
	ID       string // the digest of its session's id
	Browser  string
	System   string
	SignedIn time.Time
	Seen     time.Time
}
