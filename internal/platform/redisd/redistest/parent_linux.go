package redistest

import "syscall"

// dieWithParent covers a test that panics or times out, which skips cleanups.
func dieWithParent() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
