package blog

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
)

// Digest hashes its parts into a name that reveals none of them: secrets and addresses are stored only this way.
func Digest(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		_, _ = fmt.Fprintf(hash, "%d:%s", len(part), part) // a hash never fails to write
	}
	return hex.EncodeToString(hash.Sum(nil)[:20])
}
