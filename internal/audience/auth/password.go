package auth

import (
	"cmp"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"example.com/redink/internal/blog"
)

// OWASP's parameters for argon2id. Each hash records its own, so they can be raised later.
const (
	argonMemoryKiB = 19 * 1024
	argonPasses    = 2
	argonKeyBytes  = 32
	argonParams    = "m=%d,t=%d,p=1"
)

// hashing admits one hash at a time, so that a flood of sign-ins cannot exhaust a small server's memory.
var hashing = make(chan struct{}, 1)

func deriveKey(password string, salt []byte, memory, passes uint32) []byte {
	hashing <- struct{}{}
	defer func() { <-hashing }()
	// NFKC, so that a password matches whichever keyboard or input method typed it.
	return argon2.IDKey([]byte(norm.NFKC.String(password)), salt, passes, memory, 1, argonKeyBytes)
}

// hashPassword checks a new password and returns its hash in the PHC string format.
func hashPassword(password string) (string, error) {
	if utf8.RuneCountInString(password) < blog.MinPassword {
		return "", blog.InvalidField("password", "invalid.shortPassword", "Limit", blog.MinPassword)
	}
	if err := blog.CheckLength("password", password, blog.MaxPassword); err != nil {
		return "", err
	}
	salt := []byte(rand.Text())
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$"+argonParams+"$%s$%s", argon2.Version, argonMemoryKiB, argonPasses,
		encode(salt), encode(deriveKey(password, salt, argonMemoryKiB, argonPasses))), nil
}

// switchedOff stands in for an empty hash. It matches no password, and takes as long to say so.
var switchedOff = fmt.Sprintf("$argon2id$v=%d$"+argonParams+"$$", argon2.Version, argonMemoryKiB, argonPasses)

func passwordMatches(hash, password string) bool {
	parts := strings.Split(cmp.Or(hash, switchedOff), "$")
	if len(parts) != 6 {
		return false
	}
	var memory, passes uint32
	_, paramsErr := fmt.Sscanf(parts[3], argonParams, &memory, &passes)
	salt, saltErr := base64.RawStdEncoding.DecodeString(parts[4])
	key, keyErr := base64.RawStdEncoding.DecodeString(parts[5])
	return paramsErr == nil && passes > 0 && saltErr == nil && keyErr == nil &&
		subtle.ConstantTimeCompare(key, deriveKey(password, salt, memory, passes)) == 1
}
