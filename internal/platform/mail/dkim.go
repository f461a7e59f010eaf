package mail

import (
	"crypto"
	"crypto/ed25519"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/emersion/go-msgauth/dkim"
	gomail "github.com/wneessen/go-mail"
	"golang.org/x/crypto/ssh"
)

// DKIM is a key that signs mail, and the selector under which DNS has its public half.
type DKIM struct {
	key      crypto.Signer
	selector string
	record   string
}

// leastRSABits is the least that RFC 8301 lets a mailbox accept.
const leastRSABits = 1024

// signedHeaders include those of RFC 8058, without which no mailbox offers its one-click unsubscribing.
var signedHeaders = strings.Fields(`From To Reply-To Subject Date Message-ID MIME-Version Content-Type
	Content-Transfer-Encoding List-Id List-Unsubscribe List-Unsubscribe-Post`)

var dkimSelector = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*(?:\.[a-z0-9-]+)*$`)

// ReadDKIM reads the values of --dkim-key and --dkim-selector.
func ReadDKIM(keyFile, selector string) (*DKIM, error) {
	d := &DKIM{selector: strings.ToLower(strings.TrimSpace(selector))}
	if !dkimSelector.MatchString(d.selector) {
		return nil, errors.New("--dkim-selector: expected a short name of letters, digits and hyphens, such as blog")
	}
	content, err := os.ReadFile(keyFile)
	if err != nil {
		return nil, fmt.Errorf("--dkim-key: %w", err)
	}
	parsed, _ := ssh.ParseRawPrivateKey(content) // it reads every PEM form, and what it cannot is refused below
	if pointer, isPointer := parsed.(*ed25519.PrivateKey); isPointer {
		parsed = *pointer
	}
	switch key := parsed.(type) {
	case *rsa.PrivateKey:
		if public, err := x509.MarshalPKIXPublicKey(key.Public()); err == nil && key.N.BitLen() >= leastRSABits {
			d.key, d.record = key, "v=DKIM1; k=rsa; p="+base64.StdEncoding.EncodeToString(public)
		}
	case ed25519.PrivateKey:
		d.key, d.record = key, "v=DKIM1; k=ed25519; p="+base64.StdEncoding.EncodeToString(key.Public().(ed25519.PublicKey))
	}
	if d.key == nil {
		return nil, errors.New("--dkim-key: expected a private RSA or Ed25519 key in PEM, without a passphrase; " +
			"openssl genrsa -out dkim.pem 2048 makes one")
	}
	return d, nil
}

func domainOf(email string) string { return email[strings.LastIndex(email, "@")+1:] }

// sign takes a finished message. go-mail's own signer is not used: it folds a long list of headers after signing it,
// and no mailbox can verify the result.
func (d *DKIM) sign(msg *gomail.Msg, from string) error {
	signer, err := dkim.NewSigner(&dkim.SignOptions{
		Domain: domainOf(from), Selector: d.selector, Signer: d.key, HeaderKeys: signedHeaders,
		HeaderCanonicalization: dkim.CanonicalizationRelaxed, BodyCanonicalization: dkim.CanonicalizationRelaxed,
	})
	if err != nil {
		return err
	}
	_, err = msg.WriteTo(signer)
	if err = errors.Join(err, signer.Close()); err != nil {
		return err
	}
	name, value, _ := strings.Cut(signer.Signature(), ":")
	msg.SetGenHeaderPreformatted(gomail.Header(name), strings.TrimSpace(value))
	return nil
}

// Record is the TXT record that lets a mailbox verify what a sender signs.
func (d *DKIM) Record(from string) (name, value string) {
	return d.selector + "._domainkey." + domainOf(from), d.record
}
