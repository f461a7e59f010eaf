//go:build linux || darwin

package blob

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// limitUnsent keeps the system from taking megabytes at once, since their slow way out would look like silence.
func limitUnsent(_, _ string, conn syscall.RawConn) error {
	return conn.Control(func(socket uintptr) {
		_ = unix.SetsockoptInt(int(socket), unix.IPPROTO_TCP, unix.TCP_NOTSENT_LOWAT, 128<<10) // it works without, too
	})
}
