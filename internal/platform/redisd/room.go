package redisd

import (
	"fmt"
	"syscall"
)

// diskReserve is room for the writes under way, since Redis exits when it cannot append one to its file.
const diskReserve = 8 << 20

// CheckRoom fails when the disk is too full to let Redis write.
func (s *Server) CheckRoom() error {
	if !s.hasRoomFor(0) {
		return fmt.Errorf("less than %d MB is free in %s: %w", diskReserve>>20, s.dir, syscall.ENOSPC)
	}
	return nil
}

// hasRoomFor reports whether a file of that size would leave the reserve.
func (s *Server) hasRoomFor(size int64) bool {
	var disk syscall.Statfs_t
	// Some file systems tell no size at all.
	return syscall.Statfs(s.dir, &disk) != nil || disk.Blocks == 0 ||
		disk.Bavail*uint64(disk.Bsize) >= uint64(diskReserve+size)
}
