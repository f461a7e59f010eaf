//go:build !linux && !darwin

package blob

import "syscall"

func limitUnsent(string, string, syscall.RawConn) error { return nil }
