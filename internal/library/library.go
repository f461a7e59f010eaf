// Package library holds the rules of uploaded files: they live in a folder, and Redis describes them.
package library

import (
	"time"

	"example.com/redink/store"
)

// Service adds and removes files.
type Service struct {
	Store *store.Store
	Now   func() time.Time
	Dir   string
}
